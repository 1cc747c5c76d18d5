//! What a promise offers to `.await`. `task/awaiting.rs` is the `await` itself.

use std::num::NonZero;

use super::cell::PromiseCell;
use super::reactions::Reactions;
use super::{Promise, trace};
use crate::current::Part;
use crate::error::Error;
use crate::job::Job;
use crate::key::LoopId;
use crate::memory::Ticket;
use crate::position::Caller;
use crate::spans::Kind;

/// How far the `await` on one handle has come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AwaitState {
    Idle {
        is_over: bool,
    },
    /// The ticket of its microtask comes `offset` after the promise's first.
    Waiting {
        waiter: Waiter,
        offset: u64,
    },
}

impl AwaitState {
    pub const NOT_STARTED: AwaitState = AwaitState::Idle { is_over: false };
    pub const OVER: AwaitState = AwaitState::Idle { is_over: true };
}

/// Who an `await` will resume, by the number that its loop has given it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Waiter {
    pub owner: LoopId,
    pub number: NonZero<u32>,
}

/// A promise, as an `await` sees it.
pub(crate) struct Awaited<'a, T>(&'a PromiseCell<T>);

impl<T> Promise<T> {
    pub(crate) fn split_for_await(&mut self) -> (Awaited<'_, T>, &mut AwaitState) {
        (Awaited(&self.cell), &mut self.awaiting)
    }

    pub(crate) fn is_await_over(&self) -> bool {
        self.awaiting == AwaitState::OVER
    }
}

impl<T> Awaited<'_, T> {
    /// The ticket of the first reaction that it queued, once it has settled.
    pub fn first_ticket(&self) -> Option<Ticket> {
        self.0.first_ticket()
    }

    /// Has `resume` queued once the promise has settled, and gives its ticket's offset.
    pub fn subscribe(&self, at: Caller, resume: Job) -> u64 {
        let on = trace::key(self.0);
        Reactions::with(|all| self.0.subscribe(all, all.make(Kind::Await, at, resume, (on, 0))))
    }

    /// For a promise that has settled.
    pub fn clone_result(&self) -> Result<T, Error>
    where
        T: Clone,
    {
        self.0.clone_result()
    }
}

/// Queues `resume` at once, as a promise that has settled would, and gives its ticket.
pub(crate) fn await_plain_value(at: Caller, resume: Job) -> Ticket {
    Reactions::with(|all| all.queue(all.make(Kind::Await, at, resume, (0, 0))))
}
