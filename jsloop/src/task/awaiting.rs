//! How does `.await` come to cost exactly one microtask, as `await` does?
//!
//! A Rust future may answer "ready" at once, and may be polled again at any time: `join!` polls all
//! of its futures when any one is woken. So it is not enough that the promise has settled. An await
//! takes a ticket in the microtask queue, and is ready only when that ticket has been called.
//!
//! It keeps no waker. Its job holds the task's key, which is why a pending promise keeps no loop
//! alive.
//!
//! It gives a clone of the value, even to the last handle. `poll` cannot tell `promise.await`, which
//! drops the handle, from `(&mut promise).await`, after which the value may be read again.

use std::mem::ManuallyDrop;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures_core::FusedFuture;

use super::state::Cause;
use super::{Tasks, shortcuts};
use crate::current::Part;
use crate::error::Error;
use crate::job::Callback;
use crate::memory::Key;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable, Promise};
use crate::queues::microtasks::JobQueues;

impl<T: Clone + 'static> Future for Promise<T> {
    type Output = Result<T, Error>;

    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let (promise, state) = self.get_mut().split_for_await();
        poll_await(state, promise, Location::caller(), context.waker())
            .map(|()| promise.clone_result())
    }
}

impl<T: Clone + 'static> FusedFuture for Promise<T> {
    fn is_terminated(&self) -> bool {
        self.is_await_over()
    }
}

#[track_caller]
pub(super) fn poll_await(
    state: &mut AwaitState,
    awaited: impl Awaitable,
    at: Caller,
    waker: &Waker,
) -> Poll<()> {
    if let Some(ticket) = state.ticket(awaited)
        && JobQueues::with(|queues| queues.microtasks().has_called(ticket))
    {
        *state = AwaitState::OVER;
        return Poll::Ready(());
    }
    shortcuts::wait(state, awaited, at, waker, wait);
    Poll::Pending
}

/// Attaches a reaction that resumes whoever is polling.
fn wait(tasks: &Tasks, state: &mut AwaitState, awaited: impl Awaitable, at: Caller, waker: &Waker) {
    tasks.trace_wait();
    shortcuts::with_polled(tasks, |task| {
        let Some(task) = task.filter(|_| shortcuts::has_lent(tasks, waker)) else {
            return tasks.wait_with_foreign_waker(state, awaited, at, waker);
        };
        task.awaits_at.set(Some(at));
        // Polled early by the same task, it keeps its ticket. A new waiter needs its own.
        if state.waiter != task.id.get() {
            state.waiter = task.id.get();
            task.add_await();
            state.offset = awaited.subscribe(at, Resumption::job(task.key.get()));
        }
    });
}

/// The job of an `await`. It is either run, or dropped by a promise that can never settle.
pub(super) struct Resumption(Key);

impl Resumption {
    pub fn job(task: Key) -> impl Callback {
        let resumption = Resumption(task);
        || resumption.run()
    }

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
