//! What a promise offers to `.await`. `task/awaiting.rs` is the `await` itself.

use std::num::NonZero;

use super::cell::PromiseCell;
use super::reactions::Reactions;
use super::{Promise, trace};
use crate::current::{self, Part};
use crate::job::Callback;
use crate::memory::Ticket;
use crate::position::Caller;
use crate::spans::Kind;

/// How far the `await` on one handle has come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct AwaitState {
    /// `None` before it starts and after it is over.
    pub waiter: Option<Waiter>,
    /// How far the ticket of its microtask comes after the promise's first.
    pub offset: u64,
}

impl AwaitState {
    pub const NOT_STARTED: AwaitState = AwaitState { waiter: None, offset: 0 };
    pub const OVER: AwaitState = AwaitState { waiter: None, offset: 1 };
}

/// Who an `await` will resume: a loop's id, and a number that the loop has given out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Waiter(NonZero<u64>);

impl Waiter {
    /// One of the running loop's.
    pub fn numbered(number: NonZero<u32>) -> Waiter {
        Waiter(NonZero::<u64>::from(number) | u64::from(current::running()) << 32)
    }
}

/// What can be awaited: a promise, or a plain value.
pub(crate) trait Awaitable: Copy {
    /// The ticket of the first reaction that it queued, once it has settled.
    fn first_ticket(self) -> Option<Ticket>;

    #[cfg_attr(jsloop_plain, expect(dead_code, reason = "only a shortcut asks"))]
    fn is_rejected(self) -> bool;

    /// Has `resume` queued once it has settled, and says how far its ticket comes after the first.
    fn subscribe(self, at: Caller, resume: impl Callback) -> u64;
}

impl<T> Promise<T> {
    pub(crate) fn split_for_await(&mut self) -> (&PromiseCell<T>, &mut AwaitState) {
        (&self.cell, &mut self.awaiting)
    }

    pub(crate) fn is_await_over(&self) -> bool {
        self.awaiting == AwaitState::OVER
    }
}

impl<T> Awaitable for &PromiseCell<T> {
    fn first_ticket(self) -> Option<Ticket> {
        PromiseCell::first_ticket(self)
    }

    fn is_rejected(self) -> bool {
        matches!(self.peek(), Some(Err(_)))
    }

    fn subscribe(self, at: Caller, resume: impl Callback) -> u64 {
        let promises = (trace::key(self), 0);
        Reactions::with(|all| {
            PromiseCell::subscribe(self, all, all.make(Kind::Await, at, resume, promises))
        })
    }
}

/// `await` wraps a plain value in a promise that is fulfilled already. This stands for that promise.
#[derive(Clone, Copy)]
pub(crate) struct PlainValue;

impl Awaitable for PlainValue {
    fn first_ticket(self) -> Option<Ticket> {
        Some(0)
    }

    fn is_rejected(self) -> bool {
        false
    }

    fn subscribe(self, at: Caller, resume: impl Callback) -> u64 {
        Reactions::with(|all| all.queue(all.make(Kind::Await, at, resume, (0, 0))))
    }
}
