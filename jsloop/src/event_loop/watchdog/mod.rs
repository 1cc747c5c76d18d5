//! Four ways to hang in silence, and what jsloop says about each.
//!
//! `starvation.rs` has the endless drain, and `suspended.rs` the async function that nothing will
//! resume. Here are the waker that nobody uses, and the interval that runs for ever on the virtual
//! clock.
//!
//! The checks change no order and need no subscriber. They go by real time on either clock. A test
//! has stricter ones too, in `testing/hangs.rs`.

mod starvation;
mod suspended;

use std::cell::Cell;
use std::panic::Location;
use std::rc::Rc;
use std::time::Duration;

pub(super) use self::starvation::DrainWatch;
pub(super) use self::suspended::{PENDING, UNSETTLED, list};
use super::testing::{Test, Testing};
use super::{Break, Core, Flow};
use crate::clock::{Nanos, nanos};
use crate::error::Error;
use crate::task::{AwaitLines, WaitsFor};

/// A loop that only held wakers have kept alive for this long is reported.
const IDLE_WAKERS: Duration = Duration::from_secs(10);

/// When a hang is an error, and not just a warning.
#[derive(Default)]
pub(super) struct Limits {
    pub starvation: Option<Duration>,
    pub simulation: Option<Duration>,
    pub fails_on_idle_wakers: bool,
    pub test: Option<Rc<Test>>,
    pub patience: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Watchdog {
    limits: Limits,
    testing: Option<Box<Testing>>,
    warned_of_starvation: Cell<bool>,
    warned_of_idle_wakers: Cell<bool>,
    idle_since: Cell<Option<Nanos>>,
}

impl Watchdog {
    pub fn new(mut limits: Limits) -> Watchdog {
        let testing = limits.test.take().map(|test| Box::new(Testing::new(test, limits.patience)));
        Watchdog { limits, testing, ..Watchdog::default() }
    }

    #[inline]
    pub fn testing(&self) -> Option<&Testing> {
        self.testing.as_deref()
    }

    /// Another thread has shown a sign of life.
    pub fn note_mail(&self) {
        self.idle_since.set(None);
    }
}

impl Core {
    /// Called before each jump of the virtual clock.
    #[inline]
    pub(crate) fn watch_simulation(&self) -> Flow {
        // A test has just read the clock, which is a good part of what a jump costs.
        let now =
            || self.watchdog.testing().map_or_else(|| self.time.real_now(), Testing::reviewed_at);
        let is_over = |&limit: &Duration| now() >= nanos(limit);
        let Some(limit) = self.watchdog.limits.simulation.filter(is_over) else { return Ok(()) };
        let at = self.spans.position(self.timers.last_caller().unwrap_or(Location::caller()));
        let report = format!(
            "after {limit:?} of real time, timers are still keeping the loop alive. The last was \
             set at {at}. If it is an interval, clear it or unref it."
        );
        Err(self.give_up(at, report))
    }

    /// Called before each sleep. Gives the longest that the loop may sleep before it asks again.
    pub(crate) fn watch_idle_wakers(&self) -> Result<Option<Nanos>, Break> {
        let watchdog = &self.watchdog;
        if watchdog.testing.is_some() {
            return self.watch_test();
        }
        if self.has_pending_work() || self.awaits_a_socket() || watchdog.warned_of_idle_wakers.get()
        {
            watchdog.idle_since.set(None);
            return Ok(None);
        }
        let now = self.time.real_now();
        let since = watchdog.idle_since.get().unwrap_or(now);
        watchdog.idle_since.set(Some(since));
        if let Some(left @ 1..) = nanos(IDLE_WAKERS).checked_sub(now - since) {
            return Ok(Some(left));
        }
        watchdog.warned_of_idle_wakers.set(true);
        let mut held = self.tasks.suspended();
        held.retain(|&(_, waits_for), _| waits_for == WaitsFor::Wake);
        let report = format!(
            "for {IDLE_WAKERS:?} the loop has had nothing to do but wait for a waker that somebody \
             holds. It may be stuck:{}",
            list(&held, UNSETTLED, &AwaitLines::new())
        );
        if watchdog.limits.fails_on_idle_wakers {
            let first = held.keys().next().map_or(Location::caller().into(), |&(at, _)| at);
            return Err(self.halt(Error::at(first, report)));
        }
        self.output.report(&format!("jsloop: {report}"));
        Ok(None)
    }
}

/// "1 timer", "2 timers", "2 jobs in the other queue".
fn count(n: usize, what: &str) -> String {
    match (n, what.split_once(" in ")) {
        (1, _) => format!("1 {what}"),
        (_, Some((noun, queue))) => format!("{n} {noun}s in {queue}"),
        (_, None) => format!("{n} {what}s"),
    }
}
