//! `#[jsloop::test]`: a script that fails where a program would fail or hang.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::time::Duration;

use super::script::{Script, run};
use crate::error::Error;
use crate::event_loop::builder::Builder;
use crate::event_loop::recovery::uncaught_message;
use crate::position::Caller;

/// Long enough for any honest drain in a debug build on a busy machine.
const TEST_STARVATION_LIMIT: Duration = Duration::from_secs(20);
/// Tens of millions of timers fit in this, even in a debug build.
const TEST_SIMULATION_LIMIT: Duration = Duration::from_secs(60);

/// Runs a test, and panics if it fails.
#[track_caller]
pub fn test(builder: Builder, script: Script) {
    if let Err(failure) = explained(builder, script, Location::caller()) {
        failure.raise();
    }
}

/// Runs a test's body once, and prints what led up to a failure.
pub(super) fn explained(builder: Builder, script: Script, at: Caller) -> Result<(), Failure> {
    attempt(builder, script, at)
}

/// Runs a test's body once, under a test's limits, and records nothing.
pub(super) fn attempt(builder: Builder, script: Script, at: Caller) -> Result<(), Failure> {
    let builder = builder
        .starvation_limit(TEST_STARVATION_LIMIT)
        .simulation_limit(TEST_SIMULATION_LIMIT)
        .fail_on_idle_wakers();
    let report = catch_unwind(AssertUnwindSafe(|| run(builder.build(), script, at)))
        .map_err(Failure::Panicked)?;
    // A test that returns `Err` has failed, even where a hook or a browser would carry on.
    report.result.and(report.returned.unwrap_or(Ok(()))).map_err(Failure::Threw)?;
    if report.is_unfinished {
        let why = "the async test never finished: nothing was left to resume it";
        return Err(Failure::Stuck(why.into()));
    }
    Ok(())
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
            Failure::Panicked(payload) => {
                let formatted = payload.downcast_ref::<String>().map(String::as_str);
                out.write_str(formatted.or(payload.downcast_ref().copied()).unwrap_or("a panic"))
            }
            Failure::Threw(error) => out.write_str(&uncaught_message(error)),
            Failure::Stuck(why) => out.write_str(why),
        }
    }
}
