//! What is dropped when, and what a destructor or a callback may do meanwhile.

use std::cell::Cell;
use std::rc::Rc;

use futures::channel::oneshot;
use jsloop::prelude::*;
use jsloop::{embed, process};

use crate::support::{Counter, OnDrop, browser, node, on_drop, panic_of, printed_by};

/// Leaves a guard in every place where work can wait, and says how many.
fn leave_everywhere(guard: &dyn Fn() -> OnDrop) -> u64 {
    let callback = || {
        let guard = guard();
        move || _ = &guard
    };
    let hold = |promise: &Promise<()>| {
        let guard = guard();
        promise.then(move |()| drop(guard));
    };
    next_tick(callback());
    queue_microtask(callback());
    set_timeout(callback(), 10);
    set_interval(callback(), 10);
    set_immediate(callback());
    process::on_exit(callback());
    embed::request("read", embed::Latency::Turns(3), callback());
    embed::post_message(1, "message", callback());
    hold(&sleep(10));
    let on_message = callback();
    std::mem::forget(jsloop::channel(move |(): ()| on_message()));

    // Cycles, which reference counts alone would never free.
    let (promise, resolver) = Promise::with_resolvers();
    hold(&promise);
    let held = guard();
    promise.then(move |()| drop((resolver, held)));
    let ((send, receive), held) = (oneshot::channel::<()>(), guard());
    spawn(async move {
        let _held = (send, held);
        let _ = receive.await;
    });
    13
}

#[test]
fn an_uncaught_error_leaves_work_that_the_loop_drops_once() {
    let ((event_loop, _), dropped, mut left) = (node(), Counter::default(), 0);
    let result = event_loop.enter(|| {
        left = leave_everywhere(&|| dropped.guard());
        Err(Error::new("stop"))
    });
    assert_eq!(result.unwrap_err().message(), "stop");
    assert_eq!(dropped.get(), 0);
    drop(event_loop);
    assert_eq!(dropped.get(), left);
}

#[test]
fn a_panic_drops_pending_work_and_frees_the_thread() {
    let ((event_loop, _), dropped, mut left) = (node(), Counter::default(), 0);
    let message = panic_of(|| {
        event_loop.run(|| {
            next_tick(|| _ = spawn(async { panic!("a bug") }).catch(|_| log!("never")));
            left = leave_everywhere(&|| dropped.guard());
        })
    });
    assert_eq!((&*message, dropped.get()), ("a bug", left));
    assert!(event_loop.turn().unwrap_err().message().contains("panic"));
    assert_eq!(printed_by(|| _ = set_timeout(|| log!("again"), 0)), "again");
}

#[test]
fn destructors_may_schedule_anything_while_the_loop_is_dropped() {
    let ((event_loop, _), dropped, mut left) = (node(), Counter::default(), 0);
    let schedules_more = || {
        let dropped = dropped.clone();
        on_drop(move || _ = leave_everywhere(&|| dropped.guard()))
    };
    let _ = event_loop.enter(|| {
        left = leave_everywhere(&schedules_more);
        Err(Error::new("stop"))
    });
    drop(event_loop);
    assert_eq!(dropped.get(), left * left);
}

#[test]
fn destructors_may_schedule_and_clear_when_their_work_is_cleared() {
    let busy = |name: &'static str| {
        let guard = on_drop(move || {
            clear_timeout(set_timeout(|| log!("never"), 5));
            clear_immediate(set_immediate(|| log!("never")));
            Promise::resolve(()).then(move |()| log!("{name}"));
        });
        move || _ = &guard
    };
    let printed = printed_by(|| {
        clear_timeout(set_timeout(busy("timeout"), 5));
        clear_interval(set_interval(busy("interval"), 5));
        clear_immediate(set_immediate(busy("immediate")));
        process::on_exit(busy("hook")).remove();
        let (promise, resolver) = Promise::<()>::with_resolvers();
        promise.finally(busy("reaction"));
        drop(resolver);
    });
    assert_eq!(printed, "timeout, interval, immediate, hook, reaction");
}

#[test]
fn an_interval_may_clear_itself_and_reuse_its_slot() {
    for (event_loop, printed) in [node(), browser()] {
        let own = Rc::new(Cell::new(None));
        let (seen, guard) = (Rc::clone(&own), on_drop(|| _ = set_timeout(|| log!("dropped"), 20)));
        let run = move || {
            let _ = &guard;
            clear_interval(seen.get().unwrap());
            set_timeout(|| log!("next"), 10);
            clear_interval(seen.get().unwrap());
        };
        event_loop.run(|| own.set(Some(set_interval(run, 10)))).unwrap();
        assert_eq!(printed.take(), "next, dropped");
    }
}

#[test]
fn a_value_may_use_its_own_promise_while_it_is_cloned() {
    struct Curious(Rc<Cell<Option<Promise<Curious>>>>);
    impl Clone for Curious {
        fn clone(&self) -> Curious {
            self.0.take().inspect(|own| _ = own.then(|_| log!("from the clone")));
            Curious(Rc::clone(&self.0))
        }
    }
    let printed = printed_by(|| {
        let own = Rc::new(Cell::new(None));
        let promise = Promise::resolve(Curious(Rc::clone(&own)));
        promise.then(|_| log!("first"));
        own.set(Some(promise));
    });
    assert_eq!(printed, "first, from the clone");
}

#[test]
fn a_finished_function_is_dropped_at_once_while_its_promise_lives() {
    let dropped = Counter::default();
    let guard = dropped.guard();
    jsloop::block_on(async {
        let promise = spawn(std::future::poll_fn(move |_| std::task::Poll::Ready(_ = &guard)));
        assert_eq!(dropped.get(), 1);
        promise.await.unwrap();
    })
    .unwrap();
}

/// An `await` keeps a place in the microtask queue, and the poll may end without coming back to it.
#[test]
fn a_poll_that_ends_badly_in_mid_await_holds_up_nothing_behind_it() {
    let started = || async { assert!(futures::poll!(null()).is_pending()) };
    let printed = printed_by(|| {
        panic_of(|| {
            spawn(async move {
                started().await;
                panic!("a bug")
            })
        });
        queue_microtask(|| log!("after a caught panic"));
        spawn(started());
        queue_microtask(|| log!("after a return"));
    });
    assert_eq!(printed, "after a caught panic, after a return");

    let ((event_loop, _), dropped) = (node(), Counter::default());
    let (guard, counted) = (dropped.guard(), dropped.clone());
    let exits = async move {
        null().await;
        started().await;
        let needs_a_loop = on_drop(move || queue_microtask(move || drop(guard)));
        queue_microtask(move || (counted.add(), drop(needs_a_loop)).0);
        process::exit(0)
    };
    event_loop.run(|| spawn(exits)).unwrap();
    drop(event_loop);
    assert_eq!(dropped.get(), 1);
}

#[test]
fn a_promise_is_abandoned_only_when_its_last_resolver_goes_and_the_first_call_wins() {
    let dropped = Counter::default();
    let printed = printed_by(|| {
        let ((promise, resolver), guard) = (Promise::<()>::with_resolvers(), dropped.guard());
        promise.then(move |()| drop(guard));
        let clone = resolver.clone();
        drop(resolver);
        assert_eq!(dropped.get(), 0);
        drop(clone);
        assert_eq!(dropped.get(), 1);

        let (promise, resolver) = Promise::with_resolvers();
        let early = resolver.clone();
        resolver.adopt(Promise::resolve("first"));
        early.resolve("second");
        resolver.clone().resolve("third");
        promise.then(|winner| log!("{winner}"));
    });
    assert_eq!(printed, "first");
}

#[test]
fn a_function_that_awaits_an_abandoned_promise_is_freed_at_once_and_still_reported() {
    let dropped = Counter::default();
    let waits_for = |promise: Promise<()>| {
        let guard = dropped.guard();
        spawn(async move { (promise.await, drop(guard)).0 })
    };
    let printed = printed_by(|| {
        waits_for(Promise::new(|_resolver| ()));
        assert_eq!(dropped.get(), 1);

        let (promise, resolver) = Promise::with_resolvers();
        waits_for(waits_for(promise));
        assert_eq!(dropped.get(), 1);
        drop(resolver);
        assert_eq!(dropped.get(), 3);
    });
    assert!(
        printed.contains("3 started at") && printed.contains("nobody settled, awaited at"),
        "{printed}"
    );
}

#[test]
fn a_function_is_not_freed_while_anything_else_can_resume_it() {
    let never = || Promise::<()>::new(|_resolver| ());
    let printed = printed_by(|| {
        let (send, receive) = oneshot::channel();
        set_timeout(move || _ = send.send(()), 10);
        spawn(async move {
            futures::future::select(never(), sleep(5)).await;
            futures::future::select(null(), never()).await;
            futures::future::select(receive, never()).await;
            log!("done");
        });
    });
    assert_eq!(printed, "done");
}
