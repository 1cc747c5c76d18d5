//! Limits, streams, saved traces, and living with other subscribers.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use serde_json::Value;
use tracing_subscriber::layer::{Context, Layer};

use super::*;
use crate::embed::{Position, watch};
use crate::explain::{Recorder, recording::subscriber};
use crate::prelude::*;

#[derive(Clone, Default)]
struct Pipe(Arc<Mutex<Vec<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn quiz() {
    set_timeout(|| log!("T"), 0);
    Promise::resolve(()).then(|()| ()).then(|()| log!("P"));
    log!("S");
}

#[test]
fn a_full_trace_says_so_and_the_program_goes_on() {
    let recorder = Recorder::new().limit(20);
    let mut rounds = 0;
    recorder.record(|| {
        for _ in 0..100 {
            quiet(Host::Node).run(quiz).unwrap();
            rounds += 1;
        }
    });
    let trace = recorder.trace();
    assert!(rounds == 100 && trace.end.truncated && trace.steps.len() <= 22);
    assert_eq!(trace.end.code, Some(0));
    assert_says(&trace.timeline().to_string(), "The trace is full");
}

#[test]
fn much_text_fills_a_trace_too() {
    let line = "x".repeat(100_000);
    let trace = trace(|| (0..1100).for_each(|_| log!("{line}")));
    let kept: usize = trace.console.iter().map(|line| line.text.len()).sum();
    assert!(trace.end.truncated && kept < 65 << 20);
}

#[test]
fn a_stream_that_breaks_off_anywhere_shows_the_steps_so_far() {
    let pipe = Pipe::default();
    let recorder = Recorder::new().stream_to(pipe.clone());
    recorder.record(|| quiet(Host::Node).run(quiz)).unwrap();
    let (whole, bytes) = (recorder.trace(), pipe.0.lock().unwrap().clone());
    assert_eq!(Trace::from_stream(&bytes[..]).unwrap(), whole);

    for cut in (0..bytes.len() - 2).step_by(7) {
        let part = Trace::from_stream(&bytes[..cut]).unwrap();
        assert!(printed(&whole).starts_with(&printed(&part)) && part.end.code.is_none());
        assert_eq!(Trace::from_json(&part.to_json()).unwrap(), part);
        assert_says(&part.timeline().to_string(), "The recording ends here");
    }
    assert_says(
        &Trace::from_stream(&b"{\"version\":99}\n"[..]).unwrap_err().to_string(),
        "version 99",
    );
}

#[test]
fn a_panic_is_recorded_and_passed_on() {
    let recorder = Recorder::new();
    let script = || _ = set_timeout(|| panic!("a bug"), 1);
    assert!(
        catch_unwind(AssertUnwindSafe(|| recorder.record(|| quiet(Host::Node).run(script))))
            .is_err()
    );
    let trace = recorder.trace();
    assert_says(said_at(&trace, Action::Finish)[1], "cut short");
    assert_says(said_at(&trace, Action::End)[0], "A panic");
}

#[test]
fn a_subscriber_that_the_program_installs_hears_everything_and_so_do_we() {
    let theirs = Recorder::new();
    let ours = trace(|| {
        log!("before");
        subscriber::listen(theirs.clone(), subscriber::Seat::IfFree, || log!("during"));
        quiz();
    });
    assert_eq!(printed(&ours), ["before", "during", "S", "P", "T"]);
    assert_eq!(printed(&theirs.trace()), ["during"]);
}

#[test]
fn a_subscriber_that_was_there_first_keeps_its_own_events() {
    struct Counter(Arc<Mutex<usize>>);
    impl<S: tracing::Subscriber> Layer<S> for Counter {
        fn on_event(&self, event: &tracing::Event<'_>, _: Context<'_, S>) {
            *self.0.lock().unwrap() += usize::from(event.metadata().target() == "app");
        }
    }
    let heard = Arc::default();
    let theirs = Counter(Arc::clone(&heard)).with_subscriber(subscriber::Bare::new());
    let script = || {
        tracing::info!(target: "app", "the program's own");
        quiz();
    };
    let ours = tracing::subscriber::with_default(theirs, || trace(script));
    assert_eq!((*heard.lock().unwrap(), printed(&ours)), (1, vec!["S", "P", "T"]));
}

#[test]
fn an_engine_may_say_late_what_a_job_is_and_that_its_promise_was_rejected() {
    let at = |line| Position { file: "a.js", line, column: 1 };
    let recorder = Recorder::new().source("a.js", "p.catch(f);\nreject();\nnext();");
    let script = || {
        watch::promise_made(7, watch::Maker::Call, "new Promise", at(1));
        watch::promise_named(7, "p");
        let job = watch::job(watch::Kind::Catch, "f", at(1));
        watch::waits(job, 7, 0);
        watch::statement(at(2));
        let queued = watch::mark();
        watch::statement(at(3));
        crate::embed::queue_promise_job(move || {
            watch::job_starts(queued);
            watch::job_is(job);
            watch::as_of(queued, || watch::promise_settled(7, true, "no"));
        });
    };
    recorder.record(|| quiet(Host::Node).run(script)).unwrap();
    let trace = recorder.trace();
    let settle = trace.promises[0].settled.as_ref().unwrap().step;
    assert_eq!(
        (trace.sentence(settle - 1), trace.sentence(settle + 1)),
        ("Line 2 runs.", "Line 3 runs.")
    );
    assert_says(trace.sentence(settle), "`p` is rejected with no. So `f [catch]` (line 1), which");
    super::truth::assert_sentences_fit_the_boxes(&trace);
}

#[test]
fn another_threads_loop_is_not_recorded() {
    let trace = trace(|| {
        std::thread::spawn(|| quiet(Host::Node).run(quiz)).join().unwrap().unwrap();
        log!("here");
    });
    assert_eq!(printed(&trace), ["here"]);
}

#[test]
fn a_version_1_trace_still_opens() {
    let trace = Trace::from_json(include_str!("version-1.json")).unwrap();
    assert_eq!(printed(&trace), ["script", "microtask", "immediate", "timer"]);
    assert_says(&trace.timeline().to_string(), "RACE");
    assert_says(&trace.why(1, 3).unwrap().rule, "was a microtask");
    assert_eq!(trace.verdict(2, 3).unwrap(), Verdict::Timing);

    // Nothing that was saved is lost or changed.
    fn assert_kept(saved: &Value, opened: &Value) {
        match saved {
            Value::Object(fields) => {
                fields.iter().for_each(|(key, it)| assert_kept(it, &opened[key]))
            }
            Value::Array(items) => {
                items.iter().zip(0..).for_each(|(it, n)| assert_kept(it, &opened[n]))
            }
            _ => assert_eq!(saved, opened),
        }
    }
    let mut saved: Value = serde_json::from_str(include_str!("version-1.json")).unwrap();
    saved["version"] = crate::explain::VERSION.into();
    assert_kept(&saved, &serde_json::to_value(&trace).unwrap());
}

#[test]
fn a_trace_that_cannot_be_trusted_is_refused() {
    let sound = trace(quiz);
    let refusal = |damage: fn(&mut Trace)| {
        let mut trace = sound.clone();
        damage(&mut trace);
        Trace::from_json(&trace.to_json()).unwrap_err().to_string()
    };
    assert_says(&refusal(|trace| trace.version = 3), "version 3");
    assert_says(&refusal(|trace| trace.version = 0), "not a jsloop trace");
    assert_says(&refusal(|trace| trace.sentences.clear()), "damaged");
    assert_says(&refusal(|trace| trace.works[0].cause = Some(99)), "damaged");
    assert_says(&Trace::from_json("[]").unwrap_err().to_string(), "not a jsloop trace");
}
