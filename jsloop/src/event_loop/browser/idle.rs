//! When is a browser idle?
//!
//! When no macrotask is ready, and the frame that the page has asked for has been drawn. An *idle
//! period* then begins, for the callbacks that are waiting. Later ones wait for the next period, so
//! a callback that asks for another cannot keep the thread busy.

use std::cell::Cell;

use super::{Browser, Rank};
use crate::clock::{MILLISECOND, Nanos, Note};
use crate::event_loop::Core;

/// Input that comes during an idle period waits no longer than this.
const LONGEST_PERIOD: Nanos = 50 * MILLISECOND;

/// The latest idle period.
#[derive(Default)]
pub(super) struct IdlePeriod {
    end: Cell<Nanos>,
    is_running_a_callback: Cell<bool>,
}

impl IdlePeriod {
    /// A posted macrotask of this rank is about to run.
    pub fn note_running(&self, rank: Rank) {
        self.is_running_a_callback.set(rank == Rank::Idle);
    }

    /// The end of the period, unless the running callback came by its timeout instead.
    pub fn end_for_callback(&self) -> Option<Nanos> {
        self.is_running_a_callback.get().then(|| self.end.get())
    }
}

impl Browser {
    /// The earliest start of the next idle period, if a callback waits for one and no frame must
    /// come first.
    pub(super) fn next_idle_period(&self) -> Option<Nanos> {
        self.posted.borrow().first_for_idle_time()?;
        (!self.frames.is_first_of_a_series()).then(|| self.idle_period.end.get())
    }
}

impl Core {
    pub(super) fn start_idle_period_if_idle(&self) {
        let browser = &self.browser;
        let is_wanted = match self.first_macrotask() {
            // A callback for which the last period had no time left.
            Some((rank, _)) => rank == Rank::Idle,
            None => browser.next_idle_period().is_some(),
        };
        if is_wanted {
            self.time.note(Note::Read);
        }
        if !is_wanted || self.time.now() < browser.idle_period.end.get() {
            return;
        }
        let now = self.time.now();
        let next_work = [browser.frames.due(), self.timers.wake_time(now)].into_iter().flatten();
        browser.idle_period.end.set(next_work.fold(now.saturating_add(LONGEST_PERIOD), Nanos::min));
        self.time.note_deadline(browser.idle_period.end.get());
        let mut posted = browser.posted.borrow_mut();
        while let Some(serial) = posted.first_for_idle_time() {
            self.spans.due(posted.make_ready(serial, self.macrotasks.arrive()));
        }
    }
}
