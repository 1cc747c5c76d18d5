//! The microtask queue, and Node's nextTick queue beside it. `event_loop/drain.rs` empties both.

use std::cell::Cell;
use std::panic::Location;
use std::rc::Rc;

use crate::completion::Completion;
use crate::current::{Part, part};
use crate::host::Host;
use crate::job::{Callback, JobQueue};
use crate::memory::Ticket;
use crate::position::Caller;
use crate::spans::{Kind, Spans};

/// `process.nextTick`: runs `callback` as soon as the running code returns, ahead of microtasks.
/// From inside a microtask, though, it waits until the microtask queue is empty.
///
/// ```
/// use jsloop::prelude::*;
///
/// jsloop::run(|| {
///     queue_microtask(|| log!("second"));
///     next_tick(|| log!("first"));
/// })
/// .unwrap();
/// ```
///
/// # Panics
/// If no loop is running, or on the browser host.
#[track_caller]
pub fn next_tick<R: Completion>(callback: impl FnOnce() -> R + 'static) {
    JobQueues::with(|queues| queues.host).require_process("next_tick", "use `queue_microtask`");
    let at = Location::caller();
    JobQueues::with(|queues| queues.push_tick(at, move || callback().into_result()));
}

/// `queueMicrotask`: runs `callback` in this drain, in line with promise reactions.
///
/// # Panics
/// If no loop is running.
#[track_caller]
pub fn queue_microtask<R: Completion>(callback: impl FnOnce() -> R + 'static) {
    let (at, callback) = (Location::caller(), move || callback().into_result());
    JobQueues::with(|queues| queues.push_microtask(Kind::Microtask, at, callback));
}

/// One loop's two queues of jobs.
pub(crate) struct JobQueues {
    ticks: JobQueue,
    microtasks: JobQueue,
    /// The line that last asked for a job. An endless drain is blamed on it.
    last_caller: Cell<Option<Caller>>,
    /// How many more jobs may run before the watchdog looks at the clock.
    until_check: Cell<u32>,
    /// A promise was settled while this loop was not running.
    owes_drain: Cell<bool>,
    host: Host,
    spans: Rc<Spans>,
}

part!(JobQueues);

impl JobQueues {
    pub fn new(host: Host, spans: Rc<Spans>) -> JobQueues {
        let (ticks, microtasks) = Default::default();
        JobQueues {
            ticks,
            microtasks,
            last_caller: Cell::new(None),
            until_check: Cell::new(0),
            owes_drain: Cell::new(false),
            host,
            spans,
        }
    }

    pub fn push_tick(&self, at: Caller, callback: impl Callback) {
        self.note_caller(at);
        self.spans.push_to(&self.ticks, Kind::Tick, at, callback);
    }

    pub fn push_microtask(&self, kind: Kind, at: Caller, callback: impl Callback) -> Ticket {
        self.note_caller(at);
        self.spans.push_to(&self.microtasks, kind, at, callback)
    }

    pub fn ticks(&self) -> &JobQueue {
        &self.ticks
    }

    pub fn microtasks(&self) -> &JobQueue {
        &self.microtasks
    }

    pub fn note_caller(&self, at: Caller) {
        self.last_caller.set(Some(at));
    }

    /// Somebody has acted on this loop while it was not running, and may have queued jobs.
    pub fn note_visit(&self) {
        self.owes_drain.set(!self.microtasks.is_empty() || !self.ticks.is_empty());
    }

    pub fn take_owed_drain(&self) -> bool {
        self.owes_drain.take()
    }

    pub fn check_after(&self, jobs: u32) {
        self.until_check.set(jobs);
    }

    /// Counts a job that has run, and says whether it is time for the watchdog's check.
    pub fn count_job(&self) -> bool {
        self.until_check.update(|left| left - 1);
        self.until_check.get() == 0
    }

    /// Counts a job that the drain will not see, unless the check would be due after it.
    #[cfg(not(jsloop_plain))]
    pub fn count_job_early(&self) -> bool {
        let is_due = self.count_job();
        if is_due {
            std::hint::cold_path();
            self.check_after(1);
        }
        !is_due
    }

    pub fn last_caller(&self) -> Option<Caller> {
        self.last_caller.get()
    }
}
