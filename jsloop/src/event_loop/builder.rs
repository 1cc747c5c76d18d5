//! The choices that are made before a loop exists.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use super::Core;
use super::driving::EventLoop;
use super::testing::Test;
use super::watchdog::Limits;
use crate::clock::{Clock, Jitter, Moment, Time};
use crate::host::Host;
use crate::output::{Output, Stream};

/// Long enough for any honest drain in a debug build on a busy machine.
const TEST_STARVATION_LIMIT: Duration = Duration::from_secs(20);
/// Tens of millions of timers fit in this, even in a debug build.
const TEST_SIMULATION_LIMIT: Duration = Duration::from_secs(60);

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

    /// How long a test may look as if it hangs, in place of three seconds.
    #[doc(hidden)]
    pub fn patience(self, patience: Duration) -> Builder {
        Builder { limits: Limits { patience: Some(patience), ..self.limits }, ..self }
    }

    /// Makes each kind of hang an error.
    pub(crate) fn for_test(self, test: Rc<Test>) -> Builder {
        let starvation = self.limits.starvation.or(Some(TEST_STARVATION_LIMIT));
        let simulation = self.limits.simulation.or(Some(TEST_SIMULATION_LIMIT));
        Builder {
            limits: Limits { starvation, simulation, test: Some(test), ..self.limits },
            ..self
        }
    }

    /// Makes the virtual clock as unsteady as a real machine. `delay` is asked at each [`Moment`]
    /// where timing could change the order, and answers how late to be. The real clock ignores it.
    pub fn jitter(self, delay: impl FnMut(Moment) -> u32 + 'static) -> Builder {
        self.steered_by(Box::new(delay))
    }

    pub(crate) fn steered_by(self, jitter: Jitter) -> Builder {
        Builder { jitter: Some(jitter), ..self }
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
