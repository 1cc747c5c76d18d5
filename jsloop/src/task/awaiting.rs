//! How does `.await` come to cost exactly one microtask, as `await` does?
//!
//! A Rust future may answer "ready" at once, and may be polled again at any time: `join!` polls all
//! of its futures when any one is woken. So it is not enough that the promise has settled. An await
//! takes a ticket in the microtask queue, and is ready only when that ticket has been called.
//!
//! It keeps no waker. Its job holds the task's key, which is why a pending promise keeps no loop
//! alive.

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures_core::FusedFuture;

use super::state::Cause;
use super::{Tasks, shortcuts};
use crate::current::{self, Part};
use crate::error::Error;
use crate::memory::{Key, Ticket};
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable, Promise, Waiter};

impl<T: Clone + 'static> Future for Promise<T> {
    type Output = Result<T, Error>;

    #[inline(always)]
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
    Tasks::with(|tasks| {
        if let AwaitState::Waiting { offset, .. } = *state
            && let Some(first_ticket) = awaited.first_ticket()
            && tasks.queues.microtasks().has_called(Ticket::wrapping_add(first_ticket, offset))
        {
            *state = AwaitState::Idle { is_over: true };
            return Poll::Ready(());
        }
        shortcuts::begin_await(tasks, state, awaited, (at, waker), wait);
        Poll::Pending
    })
}

/// Attaches a reaction that resumes whoever is polling.
fn wait(tasks: &Tasks, state: &mut AwaitState, awaited: impl Awaitable, at: Caller, waker: &Waker) {
    // Polled early by the same waiter, it keeps its ticket. A new waiter needs its own.
    let earlier = state.waiter();
    let new = tasks.polled.with(|polled| match polled.filter(|polled| polled.owns(waker)) {
        Some(polled) => {
            polled.awaits_at.set(Some(at));
            let waiter = Waiter { owner: current::running(), number: polled.number };
            (earlier != Some(waiter)).then(|| {
                polled.new_awaits.update(|awaits| awaits + 1);
                (waiter, Resumes::Task(polled.task))
            })
        }
        None => tasks.keep_foreign(waker, earlier).map(|it| (it, Resumes::Foreign(it.number))),
    });
    if let Some((waiter, resumes)) = new {
        let resumption = Resumption(resumes);
        let offset = awaited.subscribe(at, move || resumption.run());
        *state = AwaitState::Waiting { waiter, offset };
    }
}

/// The job of an `await`. It is either run, or dropped by a promise that can never settle.
struct Resumption(Resumes);

#[derive(Clone, Copy)]
enum Resumes {
    Task(Key),
    /// The waker that `foreign.rs` keeps under this number.
    Foreign(NonZero<u32>),
}

impl Resumption {
    fn run(self) -> Result<(), Error> {
        let resumes = ManuallyDrop::new(self).0;
        Tasks::with(|tasks| match resumes {
            Resumes::Task(task) => tasks.resume(task, Cause::Await),
            Resumes::Foreign(number) => tasks.wake_foreign(number),
        });
        Ok(())
    }
}

impl Drop for Resumption {
    fn drop(&mut self) {
        Tasks::try_with(|tasks| match (tasks, self.0) {
            (Some(tasks), Resumes::Task(task)) => tasks.lose_await(task),
            (Some(tasks), Resumes::Foreign(number)) => drop(tasks.foreign.take(number)),
            (None, _) => {}
        });
    }
}
