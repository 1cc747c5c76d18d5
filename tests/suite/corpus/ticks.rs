use super::*;

#[test]
fn after_an_await_microtasks_precede_ticks() {
    check("tick-after-await", || {
        spawn(async {
            sleep(20).await.unwrap();
            next_tick(|| log!("tick"));
            Promise::resolve(()).then(|()| log!("then"));
            null().await;
            log!("resumed 1");
            Promise::new(|resolver| next_tick(move || resolver.resolve(()))).await.unwrap();
            log!("resumed 2");
        });
    });
}

#[test]
fn the_drain_alternates_until_both_queues_are_empty() {
    fn ping(n: u32) {
        log!("tick {n}");
        if n < 3 {
            Promise::resolve(()).then(move |()| pong(n));
        }
    }
    fn pong(n: u32) {
        log!("microtask {n}");
        next_tick(move || ping(n + 1));
    }
    check("tick-alternation", || {
        set_immediate(|| log!("immediate"));
        next_tick(|| ping(1));
    });
}

#[test]
fn in_callbacks_ticks_precede_microtasks() {
    fn queue_both(place: &'static str) {
        Promise::resolve(()).then(move |()| log!("{place} microtask"));
        next_tick(move || log!("{place} tick"));
    }
    check("tick-inside-callbacks", || {
        let timer = || {
            queue_both("timer");
            set_immediate(|| queue_both("immediate"));
        };
        set_timeout(timer, 0);
    });
}

#[test]
fn a_tick_from_a_microtask_waits_for_every_microtask() {
    check("tick-inside-microtask", || {
        set_immediate(|| {
            queue_microtask(|| {
                log!("microtask 1");
                next_tick(|| log!("tick"));
                queue_microtask(|| log!("microtask 3"));
            });
            queue_microtask(|| log!("microtask 2"));
        });
    });
}

#[test]
fn a_tick_from_a_tick_precedes_every_microtask() {
    check("tick-inside-tick", || {
        set_immediate(|| {
            queue_microtask(|| log!("microtask"));
            next_tick(|| {
                log!("tick 1");
                queue_microtask(|| log!("microtask from tick"));
                next_tick(|| log!("tick 3"));
            });
            next_tick(|| log!("tick 2"));
        });
    });
}

#[test]
fn ticks_have_no_depth_limit() {
    fn again(count: Rc<Cell<u32>>) {
        if count.get() == 0 {
            let seen = Rc::clone(&count);
            queue_microtask(move || log!("microtask sees {}", seen.get()));
        }
        count.set(count.get() + 1);
        if count.get() < 3000 {
            next_tick(|| again(count));
        }
    }
    check("tick-starves-the-loop", || {
        let count = Rc::new(Cell::new(0));
        let seen = Rc::clone(&count);
        set_timeout(move || log!("timer sees {}", seen.get()), 0);
        next_tick(|| again(count));
    });
}

#[test]
fn a_module_runs_its_microtasks_before_its_ticks() {
    check("tick-top-level", || {
        set_timeout(|| log!("timer"), 0);
        Promise::resolve(()).then(|()| log!("then 1")).then(|()| log!("then 2"));
        next_tick(|| log!("tick"));
        queue_microtask(|| log!("microtask"));
        log!("end");
    });
}
