//! Programs in the style of bug reports, which mix several rules.

use std::cell::RefCell;

use super::*;

#[test]
fn microtasks_hold_back_an_overdue_timer() {
    fn lap(laps: Rc<Cell<u32>>) {
        block_for(3);
        laps.set(laps.get() + 1);
        log!("lap {}", laps.get());
        if laps.get() == 2 {
            Promise::resolve(()).then(|()| log!("a reaction cuts in"));
        }
        if laps.get() < 5 {
            queue_microtask(|| lap(laps));
        }
    }
    check("report-microtasks-hold-back-timer", || {
        let laps = Rc::new(Cell::new(0));
        let seen = Rc::clone(&laps);
        set_timeout(move || log!("timer sees {} laps", seen.get()), 1);
        queue_microtask(|| lap(laps));
        log!("off they go");
    });
}

#[test]
fn the_module_kind_flips_only_the_top_level() {
    fn contest(place: &'static str) {
        queue_microtask(move || log!("{place}: microtask"));
        next_tick(move || log!("{place}: tick"));
        spawn(async move {
            null().await;
            log!("{place}: await");
        });
    }
    check("report-module-kind-flips-ticks", || {
        contest("top");
        let timer = || {
            contest("timer");
            set_immediate(|| contest("immediate"));
        };
        set_timeout(timer, 5);
    });
}

#[test]
fn rejections_are_reported_after_each_callback() {
    check("report-rejections-reported-per-callback", || {
        process::on_unhandled_rejection(|error| {
            log!("unhandled {error}");
            let again = error.clone();
            queue_microtask(move || log!("microtask after {error}"));
            next_tick(move || log!("tick after {}", again.message()));
        });
        process::on_rejection_handled(|_| log!("handled late"));
        let leak = hoisted();
        set_immediate(|| {
            leak.get_or_init(|| rejected("leak"));
            rejected("crack");
            let dent = rejected("dent");
            queue_microtask(move || _ = dent.catch(|e| log!("in time for {e}")));
        });
        set_immediate(|| {
            log!("second immediate");
            leak.get().unwrap().catch(|error| log!("finally caught {error}"));
        });
        set_immediate(|| log!("third immediate"));
    });
}

#[test]
fn forwarding_a_promise_is_slower_than_awaiting_it() {
    #[jsloop::async_fn]
    async fn forwarded(stock: Promise<&'static str>) -> Promise<&'static str> {
        stock
    }
    check("report-return-promise-costs-more", || {
        let stock = Promise::resolve("flour");
        let deliver = |name, courier: Promise<_>| courier.then(move |v| log!("{name} brings {v}"));
        deliver("forwarded", forwarded(stock.clone()));
        deliver("unwrapped", spawn(stock.clone()));
        deliver("direct", spawn(async { "flour" }));
        deliver("plain", stock);
        spawn(async {
            for turn in 1..=4 {
                null().await;
                log!("-- turn {turn}");
            }
        });
    });
}

#[test]
fn shutdown_listeners_may_await() {
    check("report-shutdown-listeners-await", || {
        let drafts = Rc::new(Cell::new(2));
        process::on_before_exit(move || {
            let drafts = Rc::clone(&drafts);
            spawn(async move {
                log!("beforeExit {} drafts {}", process::exit_code(), drafts.get());
                null().await;
                if drafts.get() > 0 {
                    set_timeout(
                        move || log!("saved draft {}", drafts.replace(drafts.get() - 1)),
                        2,
                    );
                }
            });
        });
        process::on_exit(|| {
            spawn(async {
                log!("exit {}", process::exit_code());
                set_timeout(|| log!("timer after exit"), 0);
                next_tick(|| log!("tick after exit"));
                null().await;
                log!("await after exit");
            });
        });
        log!("editor closed");
    });
}

#[test]
fn a_woken_sleeper_sets_its_next_timer_before_later_ones_fire() {
    #[jsloop::async_fn]
    async fn train(name: &'static str, legs: &'static [(&'static str, u32)]) -> &'static str {
        for (stop, ms) in legs {
            sleep(*ms).await.unwrap();
            log!("{name} reaches {stop}");
            queue_microtask(move || log!("{name} opens doors"));
        }
        name
    }
    check("report-sleepers-interleave", || {
        Promise::all([
            train("local", &[("Mill", 20), ("Ford", 20), ("Port", 260)]),
            train("express", &[("Mill", 20), ("Port", 150)]),
        ])
        .then(|names| log!("all in: {}", names.join(", ")));
    });
}

#[test]
fn a_tick_batches_what_microtasks_add() {
    type Basket = Rc<RefCell<Vec<&'static str>>>;
    fn add(basket: Basket, fruit: &'static str) {
        basket.borrow_mut().push(fruit);
        if basket.borrow().len() == 1 {
            next_tick(move || log!("shipped {}", basket.take().join("+")));
        }
    }
    #[jsloop::async_fn]
    async fn picker(basket: Basket, fruit: &'static str, waits: u32) {
        for _ in 0..waits {
            null().await;
        }
        add(basket, fruit);
    }
    check("report-tick-waits-for-microtasks", || {
        let basket = Basket::default();
        picker(basket.clone(), "fig", 1);
        picker(basket.clone(), "plum", 3);
        picker(basket.clone(), "pear", 2);
        set_immediate(move || {
            add(basket.clone(), "lime");
            picker(basket, "kiwi", 1);
        });
    });
}

#[test]
fn timers_fire_by_deadline() {
    check("report-timers-by-deadline", || {
        for (dish, ms) in [("bread", 150), ("toast", 50), ("pie", 100), ("egg", 50), ("tea", 0)] {
            set_timeout(move || log!("{dish} is ready"), ms);
            log!("started {dish}");
        }
        let var = Rc::new(Cell::new(0));
        while var.get() < 2 {
            let i = Rc::clone(&var);
            set_timeout(move || log!("var i is {}", i.get()), 100);
            var.set(var.get() + 1);
        }
        for j in 0..2 {
            set_timeout(move || log!("let j is {j}"), 50);
        }
    });
}
