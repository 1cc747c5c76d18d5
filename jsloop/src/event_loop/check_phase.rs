//! The check phase. Why does an immediate that an immediate queues wait a whole turn?
//!
//! The phase fixes its batch when it starts. Were it to run until the queue was empty, as a drain
//! does, a chain of immediates would starve timers and I/O just as a chain of microtasks does.
//! That makes an immediate the way to cut long work into slices. This mirrors `processImmediate`
//! in Node 24.

use std::cell::{Cell, RefCell};
use std::panic::Location;

use super::{Core, Flow, with_owner};
use crate::completion::{Completion, ignored};
use crate::current::Part;
use crate::job::Job;
use crate::key::{LoopId, owner_of};
use crate::position::Caller;
use crate::promise::values;
use crate::queues::batch::Batches;
use crate::spans::Kind;

/// `setImmediate`: runs `callback` in the next check phase, which follows the poll phase.
///
/// ```
/// use jsloop::prelude::*;
///
/// jsloop::run(|| {
///     set_timeout(|| {
///         set_timeout(|| log!("second"), 0);
///         set_immediate(|| log!("first, when set from a timer"));
///     }, 0);
/// })
/// .unwrap();
/// ```
///
/// # Panics
/// If no loop is running, or on the browser host.
#[track_caller]
pub fn set_immediate<R: Completion>(callback: impl FnOnce() -> R + 'static) -> Immediate {
    let instead = "use `yield_to_loop` or `set_timeout`";
    Core::with(|core| core.host).require_process("set_immediate", instead);
    let at = Location::caller();
    Core::with(|core| core.push_immediate(at, Job::new(move || callback().into_result())))
}

/// `clearImmediate`. It is harmless on an immediate that has run.
#[track_caller]
pub fn clear_immediate(immediate: Immediate) {
    with_owner(owner_of(immediate.0), |core| {
        let job = core.node.immediates.batches.borrow_mut().cancel(immediate.0);
        drop(job);
    });
}

/// A handle to a queued immediate. Dropping it cancels nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Immediate(u64);

impl Immediate {
    /// Lets the loop end, or sleep, without running it. It still runs if a check phase comes.
    pub fn unref(self) -> Immediate {
        self.set_keeps_alive(false)
    }

    /// `ref()`: undoes [`unref`](Self::unref).
    pub fn reref(self) -> Immediate {
        self.set_keeps_alive(true)
    }

    /// Whether it is still queued and keeps the loop alive.
    pub fn has_ref(self) -> bool {
        with_owner(owner_of(self.0), |core| {
            core.node.immediates.batches.borrow_mut().keeps_alive(self.0)
        })
    }

    fn set_keeps_alive(self, keeps_alive: bool) -> Immediate {
        with_owner(owner_of(self.0), |core| {
            let mut immediates = core.node.immediates.batches.borrow_mut();
            immediates.set_keeps_alive(self.0, keeps_alive);
            immediates.work(self.0).inspect(|&work| core.spans.keeps_alive(work, keeps_alive));
        });
        self
    }
}

/// One loop's queued immediates.
pub(super) struct Immediates {
    batches: RefCell<Batches>,
    last_caller: Cell<Option<Caller>>,
}

impl Immediates {
    pub fn new(owner: LoopId) -> Immediates {
        Immediates { batches: RefCell::new(Batches::new(owner)), last_caller: Cell::new(None) }
    }

    pub fn any_keeps_alive(&self) -> bool {
        self.batches.borrow().any_keeps_alive()
    }

    pub fn count(&self) -> usize {
        self.batches.borrow().count()
    }

    /// The line that queued the latest, if any still keeps the loop alive.
    pub fn last_caller(&self) -> Option<Caller> {
        self.last_caller.get().filter(|_| self.any_keeps_alive())
    }

    pub fn take_all(&self) -> Vec<Job> {
        let mut batches = self.batches.borrow_mut();
        batches.start_batch();
        std::iter::from_fn(|| batches.next_in_batch()).collect()
    }
}

impl Core {
    pub(crate) fn check_phase(&self) -> Flow {
        let _phase = self.spans.phase("check");
        // There is something to drain here only after a tick has thrown.
        self.last_drain()?;
        if self.node.immediates.batches.borrow().is_empty() {
            return Ok(());
        }
        self.node.immediates.batches.borrow_mut().start_batch();
        self.restarting(|| self.run_batch())?;
        self.last_drain()
    }

    fn run_batch(&self) -> Flow {
        // Restarted after the last of a batch has thrown, Node goes straight on to the next batch.
        if self.node.immediates.batches.borrow().batch_is_over() {
            self.node.immediates.batches.borrow_mut().start_batch();
        }
        loop {
            let Some(job) = self.node.immediates.batches.borrow_mut().next_in_batch() else {
                return Ok(());
            };
            self.unwind_on_throw(job.run())?;
            if self.node.immediates.batches.borrow().batch_is_over() {
                return Ok(());
            }
            self.drain()?;
        }
    }

    pub(crate) fn push_immediate(&self, at: Caller, job: Job) -> Immediate {
        let (job, work) = self.spans.track(Kind::Immediate, at, job);
        self.spans.enqueue(work, None);
        self.node.immediates.last_caller.set(Some(at));
        Immediate(self.node.immediates.batches.borrow_mut().push(job, work))
    }
}

ignored!([] Immediate);
values!([] Immediate);
