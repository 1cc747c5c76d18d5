//! The lines of a Rust program. A trace leaves out the library's own files, so this is tested here.

use std::backtrace::Backtrace;
use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use jsloop::explain::{Action, Kind, record};
use jsloop::{Clock, EventLoop, set_timeout, spawn};

#[test]
#[cfg(debug_assertions)]
fn a_task_waits_where_its_waker_is_kept_and_a_wake_lights_its_own_line() {
    if !Backtrace::force_capture().to_string().contains("rust_lines.rs") {
        return eprintln!("skipped: this build has no debug information");
    }
    let script = || {
        let (slot, mut is_first_poll) = (Rc::new(Cell::new(None::<Waker>)), true);
        let kept = slot.clone();
        spawn(poll_fn(move |context| {
            if !std::mem::take(&mut is_first_poll) {
                return Poll::Ready(());
            }
            kept.set(Some(context.waker().clone())); // It waits here.
            Poll::Pending
        }));
        let wake = move || {
            slot.take().unwrap().wake(); // It is woken here.
        };
        set_timeout(wake, 5);
    };
    let (_, trace) = record(|| EventLoop::builder().clock(Clock::Virtual).build().run(script));

    let source = trace.sources[0].text.as_deref().unwrap();
    let line = |at: Option<jsloop::explain::At>| {
        source.lines().nth(at.unwrap().line as usize - 1).unwrap()
    };
    let poll = trace.works.iter().find(|work| work.kind == Kind::Wake).unwrap();
    let wake = trace.steps.iter().find(|step| step.action == Action::Wake).unwrap();
    assert!(line(poll.at).ends_with("waits here."), "{}", line(poll.at));
    assert!(line(wake.at).ends_with("woken here."), "{}", line(wake.at));
}
