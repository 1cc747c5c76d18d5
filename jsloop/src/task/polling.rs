//! Starting a task, polling it, and putting it away until there is a reason to poll it again.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use super::state::{Cause, Rest, Task};
use super::{Tasks, shortcuts};
use crate::memory::{Key, Pinned};
use crate::position::Caller;

impl Tasks {
    /// Makes `future` a task, and polls it for the first time. `name` is for the trace.
    pub fn start(
        &self,
        name: &'static str,
        at: Caller,
        future: Pinned<impl Future<Output = ()> + 'static>,
    ) -> Key {
        self.launch(self.add(at), name, future)
    }

    /// Enters a new task in the table.
    pub(super) fn add(&self, at: Caller) -> &Task {
        let task = self.table.occupy();
        task.start(self.next_id(), at);
        task
    }

    /// Gives a new task its future, and its first poll.
    pub(super) fn launch(
        &self,
        task: &Task,
        name: &'static str,
        future: Pinned<impl Future<Output = ()> + 'static>,
    ) -> Key {
        let key = task.key.get();
        self.trace_spawn(task, name);
        self.run(task, future);
        key
    }

    /// Polls a task again, unless it has finished meanwhile.
    pub(super) fn resume(&self, key: Key, cause: Cause) {
        let Some(task) = self.table.get(key) else { return };
        if let Some(rest) = task.begin_poll(cause) {
            rest.call(self, task);
        }
    }

    /// Polls a task once, and then ends it or puts it away.
    fn run<F: Future<Output = ()> + 'static>(&self, task: &Task, mut future: Pinned<F>) {
        let span = self.trace_poll(task);
        let answer = self.poll(task, future.as_mut());
        span.end(answer.is_ready());
        match answer {
            Poll::Ready(()) => self.forget(task),
            Poll::Pending => self.suspend(task, future),
        }
    }

    /// The only function that polls a task.
    pub(super) fn poll<F: Future>(&self, task: &Task, mut future: Pin<&mut F>) -> Poll<F::Output> {
        let if_it_panics = ForgetOnDrop(self, task);
        let answer = shortcuts::with_waker(self, task, |waker| {
            let mut context = Context::from_waker(waker);
            shortcuts::while_next_in_line(self, task, || future.as_mut().poll(&mut context))
        });
        std::mem::forget(if_it_panics);
        answer
    }

    /// `Pending` says that a wake or an `await` is arranged, so until then the loop does nothing.
    pub(super) fn suspend(&self, task: &Task, future: Pinned<impl Future<Output = ()> + 'static>) {
        if task.is_cancelled() {
            return self.forget(task);
        }
        // What is left of a task is to `run` it again.
        task.suspend(Rest::new(|tasks, task| tasks.run(task, future)));
        if task.awaits_in_vain() {
            self.free_unless_waker_is_held(task);
        }
    }

    /// Ends a task that has not finished. Its future is dropped now or, if it is being polled, when
    /// that poll returns.
    pub fn remove(&self, key: Key) {
        drop(self.cancel(key));
    }

    /// As [`remove`](Self::remove), but the caller drops the rest, and with it the future.
    pub(super) fn cancel(&self, key: Key) -> Option<Rest> {
        let task = self.table.get(key)?;
        task.cancel().inspect(|_| self.forget(task))
    }

    /// Takes a task out of the table, so that its key finds nothing afterwards. Its future is
    /// dropped only after this, because a destructor may wake it.
    pub(super) fn forget(&self, task: &Task) {
        self.wakers.forget(task.key.get());
        self.table.vacate(task);
    }

    /// The line that started the task which is being polled.
    pub(super) fn polled_from(&self) -> Caller {
        shortcuts::with_polled(self, |task| {
            task.map_or(Location::caller(), |it| it.started_at.get())
        })
    }

    pub fn started_at(&self, task: Key) -> Caller {
        self.table.get(task).map_or(Location::caller(), |task| task.started_at.get())
    }

    pub fn keys(&self) -> Vec<Key> {
        self.table.iter().filter(|task| !task.is_cancelled()).map(|task| task.key.get()).collect()
    }
}

/// Ends a task whose poll has panicked, in case the caller catches the panic and goes on.
struct ForgetOnDrop<'a>(&'a Tasks, &'a Task);

impl Drop for ForgetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.forget(self.1);
    }
}
