//! `enter`, `turn`, `advance` and `block_on`, on both clocks.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use futures::channel::oneshot;
use jsloop::prelude::*;
use jsloop::{EventLoop, embed, process};

use crate::support::{Counter, browser, capture, node, printed_by};

fn log_time(name: &str) {
    log!("{name} {}", now().as_millis());
}

#[test]
fn advance_runs_what_falls_due_on_the_way_and_nothing_later() {
    for (event_loop, printed) in [node(), browser()] {
        let outer = || {
            log_time("outer");
            set_timeout(|| log_time("inner"), 15);
            queue_microtask(|| log_time("microtask"));
        };
        event_loop
            .enter(|| _ = (set_timeout(outer, 10), set_timeout(|| log_time("last"), 26)))
            .unwrap();
        event_loop.advance(9).unwrap();
        assert_eq!(printed.take(), "");
        event_loop.advance(16).unwrap();
        assert_eq!(printed.take(), "outer 10, microtask 10, inner 25");
        assert_eq!(event_loop.now(), Duration::from_millis(25));
        event_loop.advance(0.5).unwrap();
        assert_eq!(printed.take(), "");
        event_loop.advance(Duration::from_secs(1)).unwrap();
        assert_eq!(printed.take(), "last 26");
        assert_eq!(event_loop.now(), Duration::from_micros(1_025_500));
    }
}

#[test]
fn advance_runs_unreferenced_timers_and_immediates_at_its_horizon() {
    let (event_loop, printed) = node();
    let timer = || _ = set_immediate(|| _ = set_immediate(|| log_time("immediate")));
    event_loop.enter(|| _ = set_timeout(timer, 10).unref()).unwrap();
    assert!(!event_loop.is_alive());
    event_loop.advance(10).unwrap();
    assert_eq!(printed.take(), "immediate 10");
}

#[test]
fn advance_returns_from_an_endless_chain_of_immediates() {
    fn again() {
        set_immediate(again);
    }
    let (event_loop, printed) = node();
    event_loop.enter(|| (again(), set_timeout(|| log_time("timer"), 3)).0).unwrap();
    event_loop.advance(5).unwrap();
    assert_eq!((&*printed.take(), event_loop.now()), ("timer 3", Duration::from_millis(5)));
}

#[test]
fn a_simulated_year_costs_only_its_callbacks() {
    let day = Duration::from_secs(24 * 3600);
    let ((event_loop, _), days) = (node(), Counter::default());
    let counted = days.clone();
    event_loop.enter(|| _ = set_interval(move || counted.add(), day)).unwrap();
    event_loop.advance(day * 365).unwrap();
    assert_eq!((days.get(), event_loop.now()), (365, day * 365));
}

#[test]
fn a_turn_is_one_pass_over_the_phases() {
    let (event_loop, printed) = node();
    let script = || {
        set_timeout(|| log_time("overdue"), 1);
        set_timeout(|| log_time("later"), 50);
        set_immediate(|| (log!("first"), set_immediate(|| log!("second"))).0);
        queue_microtask(|| log!("microtask"));
        block_for(5);
    };
    event_loop.enter(script).unwrap();
    for expected in ["microtask, overdue 5, first", "second", "later 50", ""] {
        event_loop.turn().unwrap();
        assert_eq!(printed.take(), expected);
    }
}

#[test]
fn a_real_timer_is_never_early() {
    let (event_loop, _) = capture(EventLoop::builder());
    let fired = Counter::default();
    let script = || {
        for n in 0..200 {
            let (delay, start, fired) =
                (Duration::from_millis(1 + n % 7), Instant::now(), fired.clone());
            set_timeout(move || (assert!(start.elapsed() >= delay), fired.add()).1, delay);
            block_for(0.02);
        }
    };
    event_loop.enter(script).unwrap();
    let before = event_loop.now();
    event_loop.advance(7).unwrap();
    assert_eq!(fired.get(), 200);
    assert!(event_loop.now() >= before + Duration::from_millis(7));
}

#[test]
fn frames_keep_to_sixty_a_second_and_missed_ones_are_dropped() {
    fn frame(left: u32) {
        log_time("frame");
        block_for(if left == 3 { 40 } else { 0 });
        if left > 1 {
            request_animation_frame(move || frame(left - 1));
        }
    }
    let (event_loop, printed) = browser();
    let script = || {
        request_animation_frame(|| frame(4));
        cancel_animation_frame(request_animation_frame(|| log!("never")));
    };
    event_loop.run(script).unwrap();
    assert_eq!(printed.take(), "frame 16, frame 33, frame 83, frame 100");
}

#[test]
fn block_on_stops_after_the_drain_and_leaves_the_rest() {
    let (event_loop, printed) = node();
    let borrowed = RefCell::new(vec![1]);
    let work = async {
        let slept = sleep(10);
        set_timeout(|| log!("same list"), 10);
        slept.await.unwrap();
        queue_microtask(|| next_tick(|| log!("drain")));
        borrowed.borrow_mut().push(2);
        borrowed.borrow().len()
    };
    assert_eq!(event_loop.block_on(work).unwrap(), 2);
    assert_eq!(printed.take(), "drain");
    event_loop.advance(0).unwrap();
    assert_eq!(printed.take(), "same list");
}

#[test]
fn block_on_says_why_it_has_no_answer() {
    let rejected = jsloop::block_on(async { drop(Promise::<()>::reject(Error::new("boom"))) });
    assert!(rejected.as_ref().is_err_and(Error::is_rejection), "{rejected:?}");
    let exited = jsloop::block_on(async { process::exit(3) });
    assert_eq!(exited.unwrap_err().message(), "the event loop has exited with code 3");

    let (event_loop, _) = node();
    let (promise, resolver) = Promise::with_resolvers();
    let stuck = event_loop.block_on(promise.clone()).unwrap_err();
    assert!(stuck.message().starts_with("the future can never finish"), "{stuck}");
    resolver.resolve(7);
    assert_eq!(event_loop.block_on(promise).unwrap().unwrap(), 7);
}

#[test]
fn a_test_may_wake_a_function_between_turns() {
    let (event_loop, printed) = node();
    let (send, receive) = oneshot::channel::<u32>();
    event_loop.enter(|| spawn(async { log!("got {}", receive.await.unwrap()) })).unwrap();
    assert!(event_loop.is_alive());
    send.send(7).unwrap();
    event_loop.advance(0).unwrap();
    assert_eq!(printed.take(), "got 7");
    assert!(!event_loop.is_alive());
}

#[test]
fn the_virtual_clock_waits_for_real_work() {
    let printed = printed_by(|| {
        let timeout = set_timeout(|| log!("timed out"), 60_000);
        jsloop::spawn_blocking(|| std::thread::sleep(Duration::from_millis(20))).then(move |()| {
            log!("done");
            clear_timeout(timeout);
            sleep(3_600_000).then(|()| log!("an hour later"));
        });
    });
    assert_eq!(printed, "done, an hour later");
}

#[test]
fn a_cancelled_request_lets_the_loop_sleep() {
    let (event_loop, printed) = node();
    let script = || {
        embed::request("read", embed::Latency::Turns(2), || log!("never")).cancel();
        set_timeout(|| log_time("timer"), 50)
    };
    event_loop.enter(script).unwrap();
    (0..2).for_each(|_| event_loop.turn().unwrap());
    assert_eq!(printed.take(), "timer 50");
}

#[test]
fn exit_ends_the_loop_and_not_the_process() {
    let (event_loop, printed) = node();
    let held = Rc::new(());
    let in_function = Rc::clone(&held);
    let script = || {
        process::on_exit(|| log!("exit {}", process::exit_code()));
        spawn(async move {
            let _held = in_function;
            null().await;
            process::exit(4)
        });
        queue_microtask(|| log!("never"));
    };
    event_loop.run(script).unwrap();
    assert_eq!((&*printed.take(), event_loop.exit_code()), ("exit 4", 4));
    assert_eq!(Rc::strong_count(&held), 1);
    assert!(event_loop.turn().is_err());
}

#[test]
fn timers_still_work_after_an_endless_advance() {
    let (event_loop, printed) = node();
    event_loop.advance(f64::INFINITY).unwrap();
    event_loop.run(|| (block_for(Duration::MAX), set_timeout(|| log!("timer"), 5)).1).unwrap();
    assert_eq!(printed.take(), "timer");
}

#[test]
#[cfg(feature = "net")]
fn the_virtual_clock_jumps_again_once_a_socket_is_given_up() {
    let (event_loop, _) = node();
    let wait = async {
        let listener = jsloop::net::TcpListener::bind("127.0.0.1:0").unwrap();
        futures::future::select(Box::pin(listener.accept()), sleep(10)).await;
        sleep(3_600_000).await
    };
    event_loop.block_on(wait).unwrap().unwrap();
    assert_eq!(event_loop.now().as_secs(), 3600);
}

#[test]
#[cfg(feature = "net")]
fn connecting_waits_until_the_socket_is_writable() {
    let connect = async {
        let listener = jsloop::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let mut connecting = Box::pin(jsloop::net::TcpStream::connect(listener.local_addr()?));
        assert!(futures::poll!(&mut connecting).is_pending());
        connecting.await
    };
    jsloop::block_on(connect).unwrap().unwrap();
}

/// The order is libuv's: `uv_run` closes handles after the check phase, newest first.
#[test]
fn close_callbacks_come_between_immediates_and_timers() {
    let printed = printed_by(|| {
        set_immediate(|| {
            set_timeout(|| log!("timer"), 1);
            embed::queue_close_callback("a", || embed::queue_close_callback("c", || log!("c")));
            embed::queue_close_callback("b", || queue_microtask(|| log!("b")));
            block_for(2);
        });
        set_immediate(|| log!("immediate"));
    });
    assert_eq!(printed, "immediate, b, timer, c");
}

/// As Node 24 prints it. Each throw abandons a drain, so the ticks count the drains.
#[test]
fn ticks_that_throw_under_a_hook_run_one_in_each_drain() {
    fn throw_nine() {
        process::on_uncaught_exception(|error| log!("{error}"));
        (1..=9).for_each(|n| next_tick(move || Err(Error::new(n))));
        set_immediate(|| log!("immediate"));
    }
    assert_eq!(printed_by(throw_nine), "1, 2, 3, 4, 5, immediate, 6, 7, 8, 9");
    assert_eq!(
        printed_by(|| _ = set_timeout(throw_nine, 30)),
        "1, 2, immediate, 3, 4, 5, 6, 7, 8, 9"
    );
}
