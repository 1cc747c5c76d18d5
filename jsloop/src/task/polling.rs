//! Starting a task, polling it, and putting it away until there is a reason to poll it again.

use std::cell::Cell;
use std::num::NonZero;
use std::panic::Location;
use std::pin::Pin;
use std::ptr;
use std::task::{Context, Poll, Waker};

use super::state::{Cause, Task};
use super::{Tasks, shortcuts};
use crate::memory::{BoxedFuture, Key, Pinned};
use crate::position::Caller;

/// One poll in progress. An `await` finds it through [`Tasks::polled`], and notes itself here.
pub(super) struct Polled {
    pub task: Key,
    pub number: NonZero<u32>,
    pub new_awaits: Cell<i32>,
    pub awaits_at: Cell<Option<Caller>>,
    #[cfg_attr(jsloop_plain, expect(dead_code))]
    pub shortcut: shortcuts::NextInLine,
    waker: *const Waker,
}

impl Polled {
    pub fn new(task: Key, number: NonZero<u32>, cause: Cause, waker: &Waker) -> Polled {
        let (new_awaits, awaits_at) = Default::default();
        let shortcut = shortcuts::NextInLine::new(cause);
        Polled { task, number, new_awaits, awaits_at, shortcut, waker }
    }

    /// Whether this is the very waker that the poll was given, and not a combinator's own.
    pub fn owns(&self, waker: &Waker) -> bool {
        ptr::eq(self.waker, waker)
    }
}

impl Tasks {
    /// Makes `future` a task, and polls it for the first time. `name` is for the trace.
    pub fn start(
        &self,
        name: &'static str,
        at: Caller,
        future: impl Future<Output = ()> + 'static,
    ) -> Key {
        // A future may not move once it has been polled, so it is boxed even if it never waits.
        let future = Pinned::new(future);
        let number = self.next_number();
        let task = self.table.borrow_mut().insert(Task::new(number, at));
        self.trace_spawn(task, name);
        self.poll(task, number, Cause::Spawn, future);
        task
    }

    /// Polls a task again, unless it has finished meanwhile.
    pub(super) fn resume(&self, key: Key, cause: Cause) {
        let begin = |task: &mut Task| Some((task.number, task.begin_poll(cause)?));
        let begun = self.table.borrow_mut().get_mut(key).and_then(begin);
        if let Some((number, future)) = begun {
            self.poll(key, number, cause, future);
        }
    }

    /// The only function that polls a task's future.
    fn poll<F>(&self, task: Key, number: NonZero<u32>, cause: Cause, mut future: F)
    where
        F: Future<Output = ()> + Unpin + Into<BoxedFuture>,
    {
        let span = self.trace_poll(task);
        let waker = shortcuts::waker_for(self, task);
        let polled = Polled::new(task, number, cause, &waker);
        let if_it_panics = RemoveOnDrop(self, task);

        let poll = || Pin::new(&mut future).poll(&mut Context::from_waker(&waker));
        let answer =
            self.polled.set(&polled, || shortcuts::while_next_in_line(self, &polled, poll));

        std::mem::forget(if_it_panics);
        drop(waker);
        span.end(answer.is_ready());
        match answer {
            Poll::Ready(()) => self.finish(task, future),
            Poll::Pending => self.suspend(&polled, future),
        }
    }

    /// `Pending` says that a wake or an `await` is arranged, so until then the loop does nothing.
    #[inline(always)]
    pub(super) fn suspend(&self, polled: &Polled, future: impl Into<BoxedFuture>) {
        let mut table = self.table.borrow_mut();
        // If the task was removed while it ran, its future is dropped on the way out.
        let Some(task) = table.get_mut(polled.task) else { return };
        task.suspend(future.into(), polled.new_awaits.get(), polled.awaits_at.get());
        if task.awaits_in_vain() {
            drop(table);
            self.free_if_stuck(polled.task);
        }
    }

    /// Takes a task out of the table, so that its key finds nothing afterwards.
    fn finish<F>(&self, task: Key, future: F) {
        let removed = self.table.borrow_mut().remove(task);
        if removed.is_some() {
            self.wakers.forget(task);
        }
        // A future's destructor may spawn or wake, so it runs only after the table is released.
        drop((removed, future));
    }

    /// Ends a task that has not finished, and drops its future.
    pub fn remove(&self, task: Key) {
        self.finish(task, ());
    }

    /// The line that started the task which is being polled.
    pub(super) fn polled_from(&self) -> Caller {
        self.polled.with(|polled| polled.map_or(Location::caller(), |it| self.started_at(it.task)))
    }

    pub fn started_at(&self, task: Key) -> Caller {
        self.table.borrow().get(task).map_or(Location::caller(), |task| task.started_at)
    }

    pub fn keys(&self) -> Vec<Key> {
        self.table.borrow().keys()
    }
}

/// Ends a task whose poll has panicked, in case the caller catches the panic and goes on.
pub(super) struct RemoveOnDrop<'a>(pub &'a Tasks, pub Key);

impl Drop for RemoveOnDrop<'_> {
    fn drop(&mut self) {
        self.0.remove(self.1);
    }
}
