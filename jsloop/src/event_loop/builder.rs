//! The choices that are made before a loop exists.

use std::fmt;
use std::time::Duration;

use super::Core;
use super::driving::EventLoop;
use super::watchdog::Limits;
use crate::clock::{Clock, Jitter, Moment, Time};
use crate::completion::Completion;
use crate::error::Error;
use crate::host::Host;
use crate::output::{Output, Stream};

/// Sets up an [`EventLoop`]. By default it is Node's, on the real clock.
#[derive(Default)]
#[must_use = "call `build`"]
pub struct Builder {
    host: Host,
    clock: Clock,
    output: Output,
    jitter: Option<Jitter>,
    limits: Limits,
}

impl EventLoop {
    /// Starts setting up a loop.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Builder {
    /// Whose order to keep.
    pub fn host(self, host: Host) -> Builder {
        Builder { host, ..self }
    }

    /// Where time comes from.
    pub fn clock(self, clock: Clock) -> Builder {
        Builder { clock, ..self }
    }

    /// Sends what [`log!`](crate::log) prints, and jsloop's own warnings, to `sink`. Each piece of
    /// text comes with its newline. Whatever `sink` itself logs goes to the real stdout.
    pub fn output(self, sink: impl FnMut(Stream, &str) + 'static) -> Builder {
        Builder { output: Output::to(Box::new(sink)), ..self }
    }

    /// Ends the loop with an error once a single drain has lasted `limit` of real time. Without
    /// this, a drain that lasts a second is reported on stderr and goes on.
    pub fn starvation_limit(self, limit: Duration) -> Builder {
        Builder { limits: Limits { starvation: Some(limit), ..self.limits }, ..self }
    }

    /// Ends the loop with an error once nothing but held wakers has kept it alive, with nothing to
    /// do, for ten seconds. Without this, that is reported on stderr and it goes on waiting.
    pub fn fail_on_idle_wakers(self) -> Builder {
        Builder { limits: Limits { fails_on_idle_wakers: true, ..self.limits }, ..self }
    }

    /// Ends the loop with an error if its virtual clock is still jumping from timer to timer `limit`
    /// of real time after it was built, as it does for ever when an interval is never cleared.
    pub fn simulation_limit(self, limit: Duration) -> Builder {
        Builder { limits: Limits { simulation: Some(limit), ..self.limits }, ..self }
    }

    /// Makes the virtual clock as unsteady as a real machine. `delay` is asked at each [`Moment`]
    /// where timing could change the order, and answers how late to be. The real clock ignores it.
    pub fn jitter(self, delay: impl FnMut(Moment) -> u32 + 'static) -> Builder {
        Builder { jitter: Some(Box::new(delay)), ..self }
    }

    /// Makes the loop, and starts its clock.
    pub fn build(self) -> EventLoop {
        let time = Time::new(self.clock, self.jitter);
        EventLoop::new(Core::new(self.host, time, self.output, self.limits))
    }
}

impl fmt::Debug for Builder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut builder = out.debug_struct("Builder");
        builder.field("host", &self.host).field("clock", &self.clock).finish_non_exhaustive()
    }
}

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
/// # Errors
/// The uncaught error or unhandled rejection that ended the loop.
///
/// # Panics
/// If a callback does, or if a loop is already running on this thread.
#[track_caller]
pub fn run<R: Completion>(script: impl FnOnce() -> R) -> Result<(), Error> {
    Builder::default().build().run(script)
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
/// As for [`EventLoop::block_on`].
#[track_caller]
pub fn block_on<F: Future>(future: F) -> Result<F::Output, Error> {
    Builder::default().build().block_on(future)
}
