//! Each test runs a real program on the real loop, and reads what the views say about it.

mod environment;
mod exploring;
mod floods;
mod generated;
mod recording;
mod sentences;
mod truth;
mod verdicts;
mod views;

use super::{About, Action, Exploration, Place, Trace, Verdict, record};
use crate::{Clock, Completion, EventLoop, Host};

/// A loop on the virtual clock that prints nothing.
fn quiet(host: Host) -> EventLoop {
    EventLoop::builder().host(host).clock(Clock::Virtual).output(|_, _| {}).build()
}

fn trace_on<R: Completion>(host: Host, script: impl FnOnce() -> R) -> Trace {
    record(|| quiet(host).run(script)).1
}

fn trace<R: Completion>(script: impl FnOnce() -> R) -> Trace {
    trace_on(Host::Node, script)
}

fn printed(trace: &Trace) -> Vec<&str> {
    trace.console.iter().map(|line| line.text.as_str()).collect()
}

/// The step at which the callback began that printed this text.
fn run_of(trace: &Trace, text: &str) -> usize {
    let line = trace.console.iter().find(|line| line.text == text).expect("the text is printed");
    trace.works[trace.steps[line.step].work.unwrap()].ran.unwrap()
}

fn said_at(trace: &Trace, action: Action) -> Vec<&str> {
    let steps = (0..trace.steps.len()).filter(|&step| trace.steps[step].action == action);
    steps.map(|step| trace.sentence(step)).collect()
}

#[track_caller]
fn assert_says(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}
