//! Starting a task, polling it, and putting it away until there is a reason to poll it again.

use std::panic::Location;
use std::pin::Pin;
use std::ptr;
use std::task::{Context, Poll, Waker};

use super::state::{Cause, Task};
use super::{Tasks, shortcuts};
use crate::memory::{BoxedFuture, Key, Pinned};
use crate::position::Caller;

/// The task that is being polled, and the address of the waker that it was given.
#[derive(Clone, Copy)]
pub(super) struct Polled {
    task: Key,
    waker: *const Waker,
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
        let task = self.table.borrow_mut().insert(Task::new(self.next_number(), at));
        self.trace_spawn(task, name);
        self.poll(task, future);
        task
    }

    /// Polls a task again, unless it has finished meanwhile.
    pub(super) fn resume(&self, task: Key, cause: Cause) {
        let future = self.table.borrow_mut().get_mut(task).and_then(|task| task.begin_poll(cause));
        if let Some(future) = future {
            self.poll(task, future);
        }
    }

    /// The only place where a task's future is polled.
    fn poll(&self, task: Key, mut future: impl Future<Output = ()> + Unpin + Into<BoxedFuture>) {
        let span = self.trace_poll(task);
        let waker = shortcuts::waker_for(self, task);
        // A first poll happens inside its caller's, so the caller has to be remembered.
        let caller = self.polled.replace(Some(Polled { task, waker: ptr::from_ref(&*waker) }));
        let if_it_panics = Unwinding { tasks: self, task, caller };

        let answer = Pin::new(&mut future).poll(&mut Context::from_waker(&waker));

        std::mem::forget(if_it_panics);
        self.polled.set(caller);
        drop(waker);
        span.end(answer.is_ready());
        match answer {
            Poll::Ready(()) => self.remove(task),
            Poll::Pending => self.suspend(task, future.into()),
        }
    }

    /// `Pending` is a promise to be woken, so from here on the loop does nothing for this task.
    fn suspend(&self, key: Key, future: BoxedFuture) {
        let mut table = self.table.borrow_mut();
        // If the task was removed while it ran, its future is dropped on the way out.
        let Some(task) = table.get_mut(key) else { return };
        task.suspend(future);
        if task.awaits_in_vain() {
            drop(table);
            self.free_if_stuck(key);
        }
    }

    /// Ends a task, finished or not, and drops its future. Its key finds nothing afterwards.
    pub fn remove(&self, task: Key) {
        let removed = self.table.borrow_mut().remove(task);
        // The future's destructor may spawn or wake, so it runs only after the table is released.
        if removed.is_some() {
            self.wakers.forget(task);
        }
    }

    /// The task that is being polled, if this is the very waker that it was given.
    pub(super) fn task_behind(&self, waker: &Waker) -> Option<Key> {
        self.polled.get().filter(|polled| ptr::eq(polled.waker, waker)).map(|polled| polled.task)
    }

    /// The line that started the task which is being polled.
    pub(super) fn polled_from(&self) -> Caller {
        self.polled.get().map_or(Location::caller(), |polled| self.started_at(polled.task))
    }

    pub fn started_at(&self, task: Key) -> Caller {
        self.table.borrow().get(task).map_or(Location::caller(), |task| task.started_at)
    }

    pub fn keys(&self) -> Vec<Key> {
        self.table.borrow().keys()
    }
}

/// Ends a task whose poll has panicked, in case the caller catches the panic and goes on.
struct Unwinding<'a> {
    tasks: &'a Tasks,
    task: Key,
    caller: Option<Polled>,
}

impl Drop for Unwinding<'_> {
    fn drop(&mut self) {
        self.tasks.polled.set(self.caller);
        self.tasks.remove(self.task);
    }
}
