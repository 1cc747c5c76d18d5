//! What a promise offers to `.await`. `task/awaiting.rs` is the `await` itself.

use super::cell::PromiseCell;
use super::for_shortcuts::ForShortcuts;
use super::reactions::{Reaction, Reactions};
use super::{Promise, trace};
use crate::current::Part;
use crate::job::Callback;
use crate::key::{LoopId, first_serial};
use crate::memory::Ticket;
use crate::position::Caller;
use crate::spans::Kind;

/// How far the `await` on one handle has come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct AwaitState {
    /// Nobody, before it starts and after it is over.
    pub waiter: Waiter,
    /// How far the ticket of its microtask comes after the promise's first.
    pub offset: u64,
}

impl AwaitState {
    pub const NOT_STARTED: AwaitState = AwaitState { waiter: Waiter::NOBODY, offset: 0 };
    pub const OVER: AwaitState = AwaitState { waiter: Waiter::NOBODY, offset: 1 };

    pub fn has_begun(&self) -> bool {
        self.waiter != Waiter::NOBODY
    }

    /// The ticket of its microtask, once that has been queued.
    pub fn ticket(&self, awaited: impl Awaitable) -> Option<Ticket> {
        if !self.has_begun() {
            return None;
        }
        Some(awaited.first_ticket()?.wrapping_add(self.offset))
    }
}

/// Who an `await` will resume. It is a serial number, so no two loops give out the same one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Waiter(u64);

impl Waiter {
    /// No loop gives this one out.
    pub const NOBODY: Waiter = Waiter(0);

    pub fn before_first(owner: LoopId) -> Waiter {
        Waiter(first_serial(owner))
    }

    pub fn next(self) -> Waiter {
        Waiter(self.0 + 1)
    }

    /// Counts from 1 in each loop.
    pub fn number(self) -> u32 {
        self.0 as u32
    }
}

/// What can be awaited: a promise, or a plain value.
pub(crate) trait Awaitable: Copy + ForShortcuts {
    /// The ticket of the first reaction that it queued, once it has settled.
    fn first_ticket(self) -> Option<Ticket>;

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

    fn subscribe(self, at: Caller, resume: impl Callback) -> u64 {
        let (reaction, promises) = (Reaction::new(Kind::Await, at, resume), (trace::key(self), 0));
        Reactions::with(|all| PromiseCell::subscribe(self, all, all.note(reaction, promises)))
    }
}

/// `await` wraps a plain value in a promise that is fulfilled already. This stands for that promise.
#[derive(Clone, Copy)]
pub(crate) struct PlainValue;

impl Awaitable for PlainValue {
    fn first_ticket(self) -> Option<Ticket> {
        Some(0)
    }

    fn subscribe(self, at: Caller, resume: impl Callback) -> u64 {
        Reactions::with(|all| all.queue(all.note(Reaction::new(Kind::Await, at, resume), (0, 0))))
    }
}
