//! Runs a loop, watched as the environment asks, and shows what it asked to see.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anstream::{AutoStream, ColorChoice};
use tracing::Level;
use tracing::level_filters::STATIC_MAX_LEVEL;

use super::interrupt::{LastWords, before_ctrl_c};
use super::model::Trace;
use super::narration::COMPILED_OUT;
use super::recording::{Recorder, subscriber};
use super::views::LastMoments;
pub(crate) use super::wishes::Run;
use super::wishes::{View, Wishes};
use super::words::number;

/// A test is recorded this far in case it fails.
const TEST_STEPS: usize = 10_000;

pub(crate) struct Observed<R> {
    pub value: R,
    /// Whether the view could be written, and the question answered.
    pub shown: Result<(), String>,
    pub evidence: Evidence,
}

/// With no variable set, and unless it is a test, this only calls `work`.
///
/// # Errors
///
/// Before `work` is called, if a variable is wrong.
pub(crate) fn observe<R>(run: Run, work: impl FnOnce() -> R) -> Result<Observed<R>, String> {
    let unshown = |value, recorder| Observed { value, shown: Ok(()), evidence: Evidence(recorder) };
    // Whoever is recording already has plans of their own for this loop.
    if run == Run::Call && subscriber::is_recorded() {
        return Ok(unshown(work(), None));
    }
    let wishes = Wishes::from_environment(run)?;
    let is_asked = wishes.need_a_trace() || wishes.logs;
    if STATIC_MAX_LEVEL < Level::TRACE && is_asked {
        say(&format!("jsloop: {COMPILED_OUT}\n"));
    }
    if STATIC_MAX_LEVEL < Level::TRACE || !(is_asked || run == Run::Test) {
        return Ok(unshown(work(), None));
    }
    let recorder = if wishes.logs { Recorder::new().log_live() } else { Recorder::new() };
    if wishes.need_a_trace() {
        return Ok(explain(recorder, Audience::new(wishes, run), work));
    }
    let recorder = recorder.limit(if run == Run::Test { TEST_STEPS } else { 0 }).in_case();
    Ok(unshown(recorder.record(work), Some(recorder)))
}

fn explain<R>(
    recorder: Recorder,
    audience: Arc<Audience>,
    work: impl FnOnce() -> R,
) -> Observed<R> {
    // A program that fills the trace may never end, so its view is not put off until then.
    let early = Arc::clone(&audience);
    let recorder = recorder.when_full(move |trace| _ = early.show_view(&trace));

    let (interrupted, so_far) = (Arc::clone(&audience), recorder.clone());
    let last_words: Arc<LastWords> = Arc::new(move || {
        if let Err(problem) = interrupted.show_all(&so_far) {
            say(&format!("jsloop: {problem}\n"));
        }
    });
    before_ctrl_c(&last_words);

    let result = panic::catch_unwind(AssertUnwindSafe(|| recorder.record(work)));
    let shown = audience.show_all(&recorder);
    let value = result.unwrap_or_else(|panic| panic::resume_unwind(panic));
    Observed { value, shown, evidence: Evidence(Some(recorder)) }
}

/// Whoever asked. Each thing is shown once, by the first to have a trace for it.
struct Audience {
    wishes: Mutex<Wishes>,
    /// The test's name, since its view is among those of others.
    heading: String,
}

impl Audience {
    fn new(wishes: Wishes, run: Run) -> Arc<Audience> {
        let heading = run.name().map_or("\n".into(), |name| format!("\n---- {name} ----\n"));
        Arc::new(Audience { wishes: Mutex::new(wishes), heading })
    }

    fn wishes(&self) -> MutexGuard<'_, Wishes> {
        self.wishes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show_all(&self, recorder: &Recorder) -> Result<(), String> {
        if !self.wishes().need_a_trace() {
            return Ok(());
        }
        let trace = recorder.trace();
        self.show_view(&trace).and(self.answer(&trace))
    }

    fn show_view(&self, trace: &Trace) -> Result<(), String> {
        let mut wishes = self.wishes();
        match &wishes.view {
            Some(View::Timeline) => say(&format!("{}{:#}", self.heading, trace.timeline())),
            Some(View::File(file)) => say(&format!("jsloop: {}\n", file.write(trace)?)),
            None => {}
        }
        wishes.view = None;
        Ok(())
    }

    fn answer(&self, trace: &Trace) -> Result<(), String> {
        let Some([a, b]) = self.wishes().why.take() else { return Ok(()) };
        let why = trace.why_text(&a, &b).map_err(|error| {
            format!("JSLOOP_WHY: {error} (only what `log!` prints can be asked about)")
        })?;
        say(&format!("{}{:#}", self.heading, why.display(trace)));
        Ok(())
    }
}

/// Unlike `eprint!`, this is not held back by `cargo test`. A reader that has gone away is no reason
/// to fail the program.
fn say(text: &str) {
    _ = anstream::stderr().write_all(text.as_bytes());
}

/// What was recorded of a test.
pub(crate) struct Evidence(Option<Recorder>);

impl Evidence {
    /// What to print when the test has failed, given the loop's list of suspended async functions.
    pub fn report(&self, functions: &str) -> String {
        let waiting = match functions {
            "" => String::new(),
            _ => format!("Still waiting:{functions}\n"),
        };
        let Some(recorder) = &self.0 else { return waiting };
        match recorder.full_after() {
            Some(steps) => format!(
                "There is no timeline: the test gave up its recording after {} steps, to run at full \
                 speed.\nJSLOOP_EXPLAIN=1 shows how it began.\n{waiting}",
                number(steps)
            ),
            None => for_stderr(LastMoments { trace: &recorder.trace(), functions }),
        }
    }
}

fn for_stderr(view: impl Display) -> String {
    match AutoStream::choice(&io::stderr()) {
        ColorChoice::Never => format!("{view}"),
        _ => format!("{view:#}"),
    }
}
