//! A long flood is folded, and what comes after it is still there.

use super::*;
use crate::embed::{Position, watch};
use crate::explain::Recorder;
use crate::prelude::*;

fn short_trace(script: impl FnOnce()) -> Trace {
    let recorder = Recorder::new().limit(2000);
    recorder.record(|| quiet(Host::Node).run(script)).unwrap();
    recorder.trace()
}

fn chain(left: u32, last: impl FnOnce() + 'static) {
    match left {
        0 => last(),
        _ => queue_microtask(move || chain(left - 1, last)),
    }
}

#[test]
fn the_steps_after_a_flood_are_kept_and_the_flood_is_counted() {
    let trace = short_trace(|| {
        set_timeout(|| log!("timer"), 0);
        chain(20_000, || _ = set_immediate(|| log!("immediate")));
    });
    assert!(!trace.end.truncated && trace.steps.len() < 1200);
    let kept = trace.works.iter().filter(|work| work.label == "microtask").count();
    let folded: usize = trace.folds.iter().map(|fold| fold.callbacks).sum();
    assert!((kept + folded).abs_diff(20_000) <= 1, "{kept} + {folded}");
    assert_says(trace.sentence(run_of(&trace, "timer")), "the timers phase runs it");
    assert_says(&trace.timeline().to_string(), "are folded here");
    super::truth::assert_sentences_fit_the_boxes(&trace);
}

#[test]
fn what_a_flood_prints_is_known_and_its_queues_end_up_empty() {
    let trace = short_trace(|| {
        for n in 0..5000 {
            sleep(n % 7).then(move |()| log!("{n}"));
        }
        // These tests are part of the library, whose own lines a trace cannot tell apart.
        let elsewhere = || watch::set_position(Position { file: "last.js", line: 1, column: 1 });
        let last = move || {
            elsewhere();
            log!("last");
        };
        set_timeout(last, 50);
    });
    assert_eq!((trace.console.len(), trace.end.truncated), (5001, false));
    assert_eq!(trace.steps[run_of(&trace, "last")].ms, 50.0);
    assert_eq!(
        trace.sentence(trace.steps.len() - 1),
        "Nothing keeps the loop alive, so the program ends."
    );
    assert_eq!(trace.folds.last().unwrap().waiting, 0);
    assert_says(&trace.why(4000, 5000).unwrap_err().to_string(), "too long to keep whole");
}

#[test]
fn a_trace_that_fills_still_has_the_output_and_does_not_say_that_nothing_is_left() {
    let recorder = Recorder::new().limit(20);
    let script = || chain(50, || log!("at last"));
    recorder.record(|| quiet(Host::Node).run(script)).unwrap();
    let trace = recorder.trace();
    assert_eq!(printed(&trace), ["at last"]);
    assert_says(said_at(&trace, Action::End)[0], "The program went on, and printed 1 more line");
    assert_says(&trace.timeline().to_string(), "at last");
}
