//! How does `.await` come to cost exactly one microtask, as `await` does?
//!
//! A Rust future may answer "ready" at once, and may be polled again at any time: `join!` polls all
//! of its futures when any one is woken. So it is not enough that the promise has settled. An await
//! takes a ticket in the microtask queue, and is ready only when that ticket has been called.
//!
//! It keeps no waker. Its job holds the task's key, which is why a pending promise keeps no loop
//! alive.

use std::mem::ManuallyDrop;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures_core::FusedFuture;

use super::Tasks;
use super::state::Cause;
use crate::current::{self, Part};
use crate::error::Error;
use crate::job::Job;
use crate::memory::{Key, Ticket};
use crate::position::Caller;
use crate::promise::{AwaitState, Promise, Waiter};

impl<T: Clone + 'static> Future for Promise<T> {
    type Output = Result<T, Error>;

    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let (at, waker) = (Location::caller(), context.waker());
        let (promise, state) = self.get_mut().split_for_await();
        let (first_ticket, subscribe) = (promise.first_ticket(), |job| promise.subscribe(at, job));
        Tasks::with(|tasks| poll_await(tasks, state, first_ticket, at, waker, subscribe))
            .map(|()| promise.clone_result())
    }
}

impl<T: Clone + 'static> FusedFuture for Promise<T> {
    fn is_terminated(&self) -> bool {
        self.is_await_over()
    }
}

/// `first_ticket` is known once the promise has settled. `subscribe` has a job queued then, and
/// says how far that job's ticket comes after the first.
pub(super) fn poll_await(
    tasks: &Tasks,
    state: &mut AwaitState,
    first_ticket: Option<Ticket>,
    at: Caller,
    waker: &Waker,
    subscribe: impl FnOnce(Job) -> u64,
) -> Poll<()> {
    if let AwaitState::Waiting { waiter, offset } = *state {
        let is_called =
            |first: Ticket| tasks.queues.microtasks().has_called(first.wrapping_add(offset));
        if first_ticket.is_some_and(is_called) {
            *state = AwaitState::OVER;
            return Poll::Ready(());
        }
        // Polled early by the same waiter, it keeps its ticket. A new waiter needs its own.
        if tasks.still_awaits(waiter, waker, at) {
            return Poll::Pending;
        }
    }
    let (waiter, resume) = match tasks.task_behind(waker) {
        Some(task) => tasks.begin_await(task, at),
        None => tasks.begin_foreign_await(waker),
    };
    *state = AwaitState::Waiting { waiter, offset: subscribe(resume) };
    Poll::Pending
}

impl Tasks {
    /// Gives the task's name as a waiter, and the job that will resume it.
    fn begin_await(&self, key: Key, at: Caller) -> (Waiter, Job) {
        let task = &mut self.table.borrow_mut()[key.slot];
        task.add_await();
        task.awaits_at = Some(at);
        let resumption = Resumption(key);
        let waiter = Waiter { owner: current::running(), number: task.number };
        (waiter, Job::new(move || resumption.run()))
    }

    /// Whether `waker` belongs to `waiter`.
    fn still_awaits(&self, waiter: Waiter, waker: &Waker, at: Caller) -> bool {
        let Some(key) = self.task_behind(waker) else { return self.foreign.is(waiter, waker) };
        let task = &mut self.table.borrow_mut()[key.slot];
        task.awaits_at = Some(at);
        waiter == Waiter { owner: current::running(), number: task.number }
    }
}

/// The job of an `await`. It is either run, or dropped by a promise that can never settle.
struct Resumption(Key);

impl Resumption {
    fn run(self) -> Result<(), Error> {
        let task = ManuallyDrop::new(self).0;
        Tasks::with(|tasks| tasks.resume(task, Cause::Await));
        Ok(())
    }
}

impl Drop for Resumption {
    fn drop(&mut self) {
        Tasks::try_with(|tasks| tasks.map(|tasks| tasks.lose_await(self.0)));
    }
}
