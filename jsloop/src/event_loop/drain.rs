//! Why does a promise beat a timer, and a tick beat a promise?
//!
//! ```js
//! setTimeout(() => console.log(3));
//! Promise.resolve().then(() => console.log(2));
//! process.nextTick(() => console.log(1));
//! ```
//!
//! Neither queue is a phase of the loop. Both are emptied after the script and after each callback,
//! before the loop takes another step. This mirrors `processTicksAndRejections` in Node 24.

use std::panic::Location;

use crate::completion::Completion;
use crate::error::Error;
use crate::event_loop::watchdog::DrainWatch;
use crate::event_loop::{Break, Core, Flow, require_node, with_current};
use crate::job::{Callback, Job};
use crate::position::{Caller, Position};
use crate::queues::queue::{Queue, Ticket};
use crate::spans::{Kind, may_be_watched};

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
#[inline]
#[track_caller]
pub fn next_tick<R: Completion>(callback: impl FnOnce() -> R + 'static) {
    require_node("next_tick", "use `queue_microtask`");
    let at = Location::caller();
    with_current(|core| core.push_tick(at, move || callback().into_result()));
}

/// `queueMicrotask`: runs `callback` in this drain, in line with promise reactions.
///
/// # Panics
/// If no loop is running.
#[inline]
#[track_caller]
pub fn queue_microtask<R: Completion>(callback: impl FnOnce() -> R + 'static) {
    let at = Location::caller();
    with_current(|core| core.push_microtask(Kind::Microtask, at, move || callback().into_result()));
}

impl Core {
    fn drain_queues(&self) -> Flow {
        let _drain = self.spans.drain();
        let mut watch = DrainWatch::new(self);
        loop {
            // Neither queue interrupts the other: each runs until it is empty, however it grows.
            self.run_ticks(&mut watch)?;
            self.run_microtasks(&mut watch)?;
            // A rejection counts as unhandled only once no job is left that could handle it.
            if self.ticks.is_empty() && !self.process_rejections()? {
                return Ok(());
            }
            watch.count_job(self)?;
        }
    }

    fn run_ticks(&self, watch: &mut DrainWatch) -> Flow {
        if self.ticks.is_empty() {
            return Ok(());
        }
        while let Some(tick) = self.ticks.pop() {
            self.unwind_on_throw(tick.run())?;
            watch.count_job(self)?;
        }
        self.spans.drained("nextTick");
        Ok(())
    }

    fn run_microtasks(&self, watch: &mut DrainWatch) -> Flow {
        if self.microtasks.is_empty() {
            return Ok(());
        }
        while let Some(microtask) = self.microtasks.pop() {
            self.carry_on_after(microtask.run())?;
            watch.count_job(self)?;
        }
        self.spans.drained("microtask");
        Ok(())
    }

    /// The drain that ends a task.
    #[inline(always)]
    pub(crate) fn drain(&self) -> Flow {
        if self.has_nothing_to_drain() {
            self.spans.empty_drain();
        } else {
            let flow = self.drain_queues();
            self.spans.close_task();
            flow?;
        }
        if self.should_stop.get() { Err(Break::Stop) } else { Ok(()) }
    }

    #[inline(always)]
    pub(crate) fn has_nothing_to_drain(&self) -> bool {
        self.ticks.is_empty() && self.microtasks.is_empty() && self.rejections.borrow().is_empty()
    }

    /// Microtasks alone, leaving ticks where they are.
    pub(crate) fn microtask_checkpoint(&self) -> Flow {
        if self.microtasks.is_empty() {
            return Ok(());
        }
        let _drain = self.spans.drain();
        self.run_microtasks(&mut DrainWatch::new(self))
    }

    /// What a host does after one listener of an event that it fired itself, before the next.
    pub(crate) fn between_listeners(&self) -> Flow {
        if self.host.drains_between_listeners() { self.drain_queues() } else { Ok(()) }
    }

    /// The script, and the first drain.
    pub(crate) fn run_script(
        &self,
        at: Position,
        script: impl FnOnce() -> Result<(), Error>,
    ) -> Flow {
        self.owes_opening_pass.set(true);
        let result = self.spans.run_now(Kind::Script, "", at, script);
        if self.host.script_is_a_microtask() && !self.has_ended() {
            result.unwrap_or_else(|error| self.fail_module(error));
            // The microtask queue is already being run, and ticks do not interrupt it.
            self.microtask_checkpoint()?;
        } else {
            self.carry_on_after(result)?;
        }
        self.last_drain()
    }

    #[inline(always)]
    pub(crate) fn push_tick(&self, at: Caller, callback: impl Callback) {
        self.push_job(&self.ticks, Kind::Tick, at, callback);
    }

    #[inline(always)]
    pub(crate) fn push_microtask(&self, kind: Kind, at: Caller, callback: impl Callback) -> Ticket {
        self.push_job(&self.microtasks, kind, at, callback)
    }

    #[inline(always)]
    fn push_job(&self, queue: &Queue, kind: Kind, at: Caller, callback: impl Callback) -> Ticket {
        self.watchdog.last_caller.set(Some(at));
        if may_be_watched() {
            self.push_watched(queue, kind, at, callback)
        } else {
            queue.push(Job::new(callback))
        }
    }

    #[cold]
    #[inline(never)]
    fn push_watched(
        &self,
        queue: &Queue,
        kind: Kind,
        at: Caller,
        callback: impl Callback,
    ) -> Ticket {
        queue.push(self.spans.queued(kind, at, Job::new(callback)))
    }
}
