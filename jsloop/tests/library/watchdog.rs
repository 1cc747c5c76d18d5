//! What is said instead of hanging in silence.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use futures::channel::oneshot;
use jsloop::prelude::*;
use jsloop::scheduler::{self, Priority};
use jsloop::{Host, Stream};

use crate::support::{capture, node, printed_by, simulated};

const HERE: &str = concat!(file!(), ":");

fn starves(script: fn(), line: u32) {
    let (event_loop, _) = capture(simulated().starvation_limit(Duration::from_millis(20)));
    let error = event_loop.run(|| (set_timeout(|| (), 0), script()).1).unwrap_err();
    assert!(error.message().contains(&format!("{HERE}{line} keeps queueing")), "{error}");
    assert!(error.message().contains("Kept waiting: 1 timer."), "{error}");
    assert_eq!(event_loop.exit_code(), 1);
}

#[test]
fn a_starved_page_tells_its_frames_from_its_scheduled_tasks() {
    fn again() {
        queue_microtask(again);
    }
    let page = simulated().host(Host::Browser).starvation_limit(Duration::from_millis(20));
    let starved = page.build().run(|| {
        request_animation_frame(|| ());
        scheduler::post_task(Priority::Background, || ());
        scheduler::request_idle_callback(|_| (), None);
        again();
    });
    let error = starved.unwrap_err();
    assert!(error.message().contains("waiting: 1 animation frame, 2 scheduled tasks."), "{error}");
}

#[test]
#[rustfmt::skip]
fn every_endless_chain_is_named_by_its_line() {
    starves(|| { fn again() { queue_microtask(again) } again() }, line!());
    starves(|| { fn again() { next_tick(again) } again() }, line!());
    starves(|| { fn again() { Promise::resolve(()).then(|()| again()); } again() }, line!());
    starves(|| { spawn(async { loop { null().await } }); }, line!());
    starves(|| { spawn(async { loop { let _ = Promise::resolve(1).await; } }); }, line!());
}

#[test]
fn by_default_starvation_is_reported_once_and_changes_no_order() {
    let (warnings, fired) = (Rc::new(Cell::new(0)), Rc::new(Cell::new(false)));
    let (counted, seen, timer) = (Rc::clone(&warnings), Rc::clone(&warnings), Rc::clone(&fired));
    let count = move |stream, text: &str| {
        assert!(stream == Stream::Stderr && text.starts_with("jsloop: starvation"), "{text}");
        counted.update(|n| n + 1);
    };
    let chain = async move {
        while seen.get() == 0 {
            null().await;
        }
        for _ in 0..10_000 {
            null().await;
        }
        assert!(!fired.get());
    };
    let script = || (set_timeout(move || timer.set(true), 0), spawn(chain)).1;
    simulated().output(count).build().run(script).unwrap();
    assert_eq!(warnings.get(), 1);
}

#[test]
#[rustfmt::skip]
fn a_stuck_function_is_named_and_the_exit_code_stays() {
    let (event_loop, printed) = node();
    let line = line!() + 1;
    event_loop.run(|| for _ in 0..3 { spawn(async {
        Promise::<()>::race([]).await
    }); }).unwrap();
    let expected = format!(
        "jsloop: the loop ran out of work with 3 async functions still suspended:,   3 started at \
         {HERE}{line}, waiting for a promise that nobody settled, awaited at {HERE}{}", line + 1
    );
    assert_eq!((printed.take(), event_loop.exit_code()), (expected, 0));
    assert!(printed_by(|| drop(spawn(std::future::pending::<()>()))).ends_with("kept no waker"));
}

#[test]
fn a_waker_that_nobody_uses_fails_the_loop_in_the_end() {
    let (event_loop, _) = capture(simulated().fail_on_idle_wakers());
    let (_send, receive) = oneshot::channel::<()>();
    let error = event_loop.run(|| spawn(async { _ = receive.await })).unwrap_err();
    assert!(error.message().contains(&format!("1 started at {HERE}")), "{error}");
}

#[test]
fn a_stuck_report_names_no_line_of_a_library() {
    let never = || Promise::<()>::race([]);
    let error = jsloop::block_on(async { futures::future::join_all([never()]).await }).unwrap_err();
    assert!(error.message().ends_with("a promise that nobody settled"), "{error}");
}

#[test]
fn a_long_queue_is_not_blamed_for_growing() {
    let (event_loop, _) = capture(simulated().starvation_limit(Duration::from_millis(5)));
    let slow = || std::thread::sleep(Duration::from_millis(1));
    let error = event_loop.run(|| (0..1000).for_each(|_| queue_microtask(slow))).unwrap_err();
    assert!(error.message().contains("queued the last of those still waiting"), "{error}");
}

#[test]
fn a_forgotten_interval_is_named() {
    let (event_loop, _) = capture(simulated().simulation_limit(Duration::from_millis(20)));
    let (result, line) = (event_loop.run(|| set_interval(|| (), 1000)), line!());
    let error = result.unwrap_err();
    assert!(error.message().contains(&format!("set at {HERE}{line}.")), "{error}");
}

#[test]
fn a_stuck_function_is_not_blamed_on_an_await_that_is_over_or_is_anothers() {
    let give_up = || async { assert!(futures::poll!(Promise::<()>::race([])).is_pending()) };
    let after_its_own = printed_by(|| {
        spawn(async move {
            null().await;
            give_up().await;
            null().await;
            std::future::pending::<()>().await;
        });
    });
    assert!(after_its_own.ends_with("kept no waker"), "{after_its_own}");
    let after_its_callers = printed_by(|| {
        spawn(async move {
            give_up().await;
            spawn(std::future::pending::<()>());
        });
    });
    assert!(after_its_callers.ends_with("kept no waker"), "{after_its_callers}");
}
