//! Mistakes panic at the caller's line and say what to do, and loops keep out of each other's way.

use std::cell::Cell;
use std::sync::Once;

use jsloop::prelude::*;
use jsloop::process;

use crate::support::{browser, node, panic_of};

thread_local!(static PANICKED_HERE: Cell<bool> = const { Cell::new(false) });

#[track_caller]
fn check<R>(says: &str, mistake: impl FnOnce() -> R) {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANICKED_HERE.set(panic.location().unwrap().file() == file!());
            usual(panic);
        }));
    });
    let message = panic_of(mistake);
    assert!(message.contains(says), "{message}");
    assert!(PANICKED_HERE.take(), "it should name the caller's line: {message}");
}

#[test]
fn scheduling_needs_a_loop() {
    let says = "no event loop is running";
    check(says, || next_tick(|| ()));
    check(says, || queue_microtask(|| ()));
    check(says, || set_timeout(|| (), 0));
    check(says, || set_interval(|| (), 0));
    check(says, || set_immediate(|| ()));
    check(says, || Promise::resolve(1).then(|n| n));
    check(says, || Promise::all([Promise::resolve(1)]));
    check(says, || spawn(async {}));
    check(says, || sleep(1));
    check(says, || now().is_zero());
    check(says, || jsloop::spawn_blocking(|| ()));
    check(says, || jsloop::fs::read("file"));
    check(says, || jsloop::channel(|(): ()| ()));
    check(says, || process::on_unhandled_rejection(|_| ()));
}

#[test]
fn loops_do_not_nest() {
    check("already running", || jsloop::run(|| jsloop::run(|| ())));
    check("already running", || jsloop::block_on(async { jsloop::block_on(async {}) }));
    let (event_loop, _) = node();
    check("already running", || event_loop.enter(|| event_loop.turn()));
}

#[test]
fn each_host_has_only_its_own_functions() {
    check("no `next_tick`", || browser().0.run(|| next_tick(|| ())));
    check("no `set_immediate`", || browser().0.run(|| _ = set_immediate(|| ())));
    check("no `unref`", || browser().0.run(|| _ = set_timeout(|| (), 0).unref()));
    check("no `on_exit`", || browser().0.run(|| _ = process::on_exit(|| ())));
    check("use the browser host", || node().0.run(|| _ = request_animation_frame(|| ())));
}

#[test]
fn a_handle_never_touches_another_loops_work() {
    let ((first, from_first), (second, from_second)) = (node(), node());
    let work = |name: &'static str| {
        let (promise, resolver) = Promise::with_resolvers();
        promise.then(move |()| log!("{name} then"));
        (
            set_timeout(move || log!("{name} timer"), 5),
            set_immediate(move || log!("{name} immediate")),
            resolver,
        )
    };
    let mut handles = None;
    first.enter(|| handles = Some(work("first"))).unwrap();
    let (timer, immediate, resolver) = handles.unwrap();
    let misuse = || {
        work("second");
        clear_timeout(timer.unref());
        clear_immediate(immediate);
        resolver.resolve(());
    };
    second.run(misuse).unwrap();
    assert_eq!(from_second.take(), "second immediate, second timer");
    first.advance(10).unwrap();
    assert_eq!(from_first.take(), "first then");

    drop(first);
    second.run(misuse).unwrap();
    assert_eq!(from_second.take(), "second immediate, second timer");
    clear_timeout(timer.refresh());
}

#[test]
fn a_pending_promise_serves_one_loop_at_a_time() {
    let (promise, resolver) = Promise::with_resolvers();
    let (first, _) = node();
    first.enter(|| promise.then(|()| log!("first"))).unwrap();
    let message = panic_of(|| node().0.enter(|| promise.then(|()| ())));
    assert!(
        message.contains(concat!("already waiting for the promise used at ", file!())),
        "{message}"
    );
    drop(first);
    let (second, printed) = node();
    second.enter(|| (promise.then(|()| log!("second")), resolver.resolve(())).1).unwrap();
    assert_eq!(printed.take(), "second");
}

#[test]
fn a_handle_refuses_to_be_used_on_another_thread_while_its_loop_lives() {
    let ((event_loop, _), mut handles) = (node(), None);
    event_loop.enter(|| handles = Some((set_timeout(|| (), 5), set_immediate(|| ())))).unwrap();
    let (timer, immediate) = handles.unwrap();
    let elsewhere = move || {
        check("on another thread", || clear_timeout(timer));
        check("on another thread", || clear_interval(timer));
        check("on another thread", || timer.unref());
        check("on another thread", || clear_immediate(immediate));
    };
    std::thread::spawn(elsewhere).join().unwrap();
    drop(event_loop);
    std::thread::spawn(move || clear_timeout(timer)).join().unwrap();
}

#[test]
fn an_output_sink_may_log() {
    let heard = std::rc::Rc::new(Cell::new(0));
    let counted = std::rc::Rc::clone(&heard);
    let sink = move |_, text: &str| (counted.set(counted.get() + 1), log!("heard {text}")).1;
    jsloop::EventLoop::builder().output(sink).build().run(|| (log!("a"), log!("b")).1).unwrap();
    assert_eq!(heard.get(), 2);
}

#[test]
fn a_wrong_name_is_a_standard_error() {
    let error: Box<dyn std::error::Error> = "deno".parse::<jsloop::Host>().unwrap_err().into();
    assert_eq!(error.to_string(), r#"there is no host "deno": use node, esm or browser"#);
}
