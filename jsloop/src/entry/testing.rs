//! `#[jsloop::test]`: a script that fails where a program would fail or hang.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::rc::Rc;

use super::script::{Script, run};
use super::{Run, observe};
use crate::error::{Error, panic_message};
use crate::event_loop::builder::Builder;
use crate::event_loop::recovery::uncaught_message;
use crate::event_loop::testing::Test;
use crate::output::{printable, warn};
use crate::position::Caller;

/// Runs a test, and panics if it fails.
#[track_caller]
pub fn test(builder: Builder, script: Script) {
    if let Err(failure) = explained(builder, script, Location::caller()) {
        failure.raise();
    }
}

/// Runs a test's body once, and prints what led up to a failure.
pub(super) fn explained(builder: Builder, script: Script, at: Caller) -> Result<(), Failure> {
    let test = Test::new(Rc::clone(&script.body), true);
    let observed = observe(Run::Test, || run_test(&test, builder, script, at))
        .unwrap_or_else(|problem| panic!("jsloop: {}", printable(&problem)));
    if let Err(problem) = observed.shown {
        warn(&problem);
    }
    observed.value.inspect_err(|_| {
        eprint!("\n{}", observed.evidence.report(test.waiters.get().map_or("", String::as_str)));
        if let Some(at) = test.outrun.get() {
            eprintln!(
                "\nThe virtual clock jumped ahead while an async function ({at}) waited for a waker.\n\
                 If another thread had that waker, as with `futures-timer` or a thread's oneshot, then \
                 a timeout\nmay have won only because of the jump. Use `#[jsloop::test(clock = \
                 \"real\")]`, or else\n`spawn_blocking` or `jsloop::channel`, for which the clock always \
                 waits."
            );
        }
    })
}

/// Runs a test's body once, under a test's limits, and records nothing.
#[cfg(feature = "explain")]
pub(super) fn attempt(builder: Builder, script: Script, at: Caller) -> Result<(), Failure> {
    run_test(&Test::new(Rc::clone(&script.body), false), builder, script, at)
}

fn run_test(test: &Rc<Test>, builder: Builder, script: Script, at: Caller) -> Result<(), Failure> {
    let run = || run(builder.for_test(Rc::clone(test)).build(), script, at);
    let report = catch_unwind(AssertUnwindSafe(run)).map_err(Failure::Panicked)?;
    // These fail a test even where a hook or a browser carries on, and a hang may be their doing.
    if let Some(error) = report.returned.and_then(Result::err).or(test.uncaught.get().cloned()) {
        let as_reported = report.result.err().filter(|_| test.hang.get().is_none());
        return Err(Failure::Threw(as_reported.unwrap_or(error)));
    }
    match test.hang.get() {
        Some(why) => Err(Failure::Stuck(why.clone())),
        None => report.result.map_err(Failure::Threw),
    }
}

/// Why a test failed.
pub(super) enum Failure {
    /// What it panicked with. The panic hook has seen it already.
    Panicked(Box<dyn Any + Send>),
    /// A throw or a rejection that nobody handled, or the `Err` that the body returned.
    Threw(Error),
    /// It would never have ended, for this reason.
    Stuck(String),
}

impl Failure {
    /// Fails the test that is running.
    #[track_caller]
    pub fn raise(self) -> ! {
        match self {
            Failure::Panicked(payload) => resume_unwind(payload),
            failure => panic!("{failure}"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Panicked(payload) => out.write_str(panic_message(&**payload)),
            Failure::Threw(error) => out.write_str(&uncaught_message(error)),
            Failure::Stuck(why) => out.write_str(why),
        }
    }
}
