//! What a task tells those who watch. Nothing here affects order.

use std::sync::Arc;
use std::task::Waker;

use super::Tasks;
use super::waker::TaskWaker;
use crate::current::{self, Part};
use crate::memory::{Key, ObservedWake, observed_waker};
use crate::position::Caller;
use crate::spans::{Polling, Spans, may_be_watched};

/// `Waker::from`. While somebody watches, it also reports each clone, since the line that clones a
/// waker is the line at which the task waits.
pub(super) fn into_waker(waker: Arc<TaskWaker>) -> Waker {
    if may_be_watched() { observed_waker(waker) } else { waker.into() }
}

impl ObservedWake for TaskWaker {
    fn was_cloned(&self) {
        if current::running() == self.owner {
            let emit = |spans: &Spans, number, _| spans.waker_cloned(number);
            Tasks::with(|tasks| tasks.tell(self.task.get(), emit));
        }
    }
}

impl Tasks {
    #[inline(always)]
    pub(super) fn trace_spawn(&self, task: Key, name: &'static str) {
        self.tell(task, move |spans, number, at| spans.spawn(number, name, at));
    }

    #[inline(always)]
    pub(super) fn trace_poll(&self, task: Key) -> Polling<'_> {
        self.tell(task, Spans::poll)
    }

    #[inline(always)]
    pub(super) fn trace_wake(&self, task: Key) {
        self.tell(task, |spans, number, _| spans.wake(number));
    }

    #[inline(always)]
    fn tell<'a, R: Default>(
        &'a self,
        task: Key,
        emit: impl FnOnce(&'a Spans, u32, Caller) -> R,
    ) -> R {
        if may_be_watched() { self.look_up_and_tell(task, emit) } else { R::default() }
    }

    #[cold]
    #[inline(never)]
    fn look_up_and_tell<'a, R: Default>(
        &'a self,
        task: Key,
        emit: impl FnOnce(&'a Spans, u32, Caller) -> R,
    ) -> R {
        let found = self.table.borrow().get(task).map(|task| (task.number, task.started_at));
        found.map_or_else(R::default, |(number, at)| emit(&self.spans, number.get(), at))
    }
}
