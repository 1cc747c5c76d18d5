//! `run` and `block_on`: Node's loop, with nothing to set up.

use std::panic::Location;

use super::{Run, observe};
use crate::completion::Completion;
use crate::error::Error;
use crate::event_loop::builder::Builder;
use crate::event_loop::driving::require_no_loop;
use crate::output::warn;
use crate::position::Caller;

/// Runs `script`, then Node's loop on the real clock until nothing keeps it alive.
///
/// ```
/// use jsloop::prelude::*;
///
/// let result = jsloop::run(|| {
///     set_timeout(|| Err(Error::new("boom")), 1);
/// });
/// assert_eq!(result.unwrap_err().message(), "boom");
/// ```
///
/// `JSLOOP_EXPLAIN`, `JSLOOP_WHY` and `RUST_LOG` work here and in [`block_on`].
///
/// # Errors
/// The uncaught error or unhandled rejection that ended the loop, or a bad value in one of those
/// variables.
///
/// # Panics
/// If a callback does, or if a loop is already running on this thread.
#[track_caller]
pub fn run<R: Completion>(script: impl FnOnce() -> R) -> Result<(), Error> {
    let at = Location::caller();
    observed(at, || Builder::default().build().run_at(at, || script().into_result()))
}

/// Runs Node's loop on the real clock until `future` is done. The future may borrow.
///
/// ```
/// let names = vec!["Ada", "Grace"];
/// let count = jsloop::block_on(async {
///     jsloop::null().await;
///     names.len()
/// });
/// assert_eq!(count.unwrap(), 2);
/// ```
///
/// # Errors
/// As for [`EventLoop::block_on`](crate::EventLoop::block_on).
#[track_caller]
pub fn block_on<F: Future>(future: F) -> Result<F::Output, Error> {
    let at = Location::caller();
    observed(at, || Builder::default().build().block_on_at(at, future))
}

#[track_caller]
fn observed<T>(at: Caller, run: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    // Inside the closure, this would not panic at the caller's line.
    require_no_loop();
    let observed = observe(Run::Call, run).map_err(|problem| Error::at(at.into(), problem))?;
    // A view that could not be written is no reason to lose what the loop worked out.
    if let Err(problem) = observed.shown {
        warn(&problem);
    }
    observed.value
}
