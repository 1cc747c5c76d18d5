//! What a task tells those who watch. Nothing here affects order.

use std::sync::Arc;
use std::task::Waker;

use super::Tasks;
use super::state::Task;
use super::waker::TaskWaker;
use crate::current::{self, Part};
use crate::memory::{ObservedWake, observed_waker};
use crate::position::Caller;
use crate::spans::{Polling, Spans, may_be_watched, out_of_line};

/// `Waker::from`. While somebody watches or probes, it also reports each clone, since the line that
/// clones a waker is the line at which the task waits.
pub(super) fn into_waker(waker: Arc<TaskWaker>) -> Waker {
    let is_probing = Tasks::try_with(|tasks| tasks.is_some_and(|tasks| tasks.probe.is_on()));
    if may_be_watched() || is_probing { observed_waker(waker) } else { waker.into() }
}

impl ObservedWake for TaskWaker {
    fn was_cloned(&self) {
        if current::running() == self.owner {
            Tasks::with(|tasks| {
                tasks.trace_wait();
                let task = tasks.table.get(self.task.get());
                task.inspect(|task| tasks.spans.waker_cloned(task.id.get().number()));
            });
        }
    }
}

impl Tasks {
    /// A future begins to wait, or goes on waiting.
    pub(super) fn trace_wait(&self) {
        self.probe.note_backtrace();
    }

    #[inline(always)]
    pub(super) fn trace_spawn(&self, task: &Task, name: &'static str) {
        self.tell(task, move |spans, number, at| spans.spawn(number, name, at));
    }

    #[inline(always)]
    pub(super) fn trace_poll(&self, task: &Task) -> Polling<'_> {
        self.tell(task, Spans::poll)
    }

    #[inline(always)]
    pub(super) fn trace_wake(&self, task: &Task) {
        self.tell(task, |spans, number, _| spans.wake(number));
    }

    #[inline(always)]
    fn tell<'a, R: Default>(
        &'a self,
        task: &Task,
        emit: impl FnOnce(&'a Spans, u32, Caller) -> R,
    ) -> R {
        if !may_be_watched() {
            return R::default();
        }
        out_of_line(move || emit(&self.spans, task.id.get().number(), task.started_at.get()))
    }
}
