//! How does `.await` come to cost exactly one microtask, as `await` does?
//!
//! A Rust future may answer "ready" at once, and may be polled again at any time: `join!` polls all
//! of its futures when any one is woken. So it is not enough that the promise has settled. An await
//! takes a ticket in the microtask queue, and is ready only when that ticket has been called.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use futures_core::FusedFuture;

use super::Promise;
use crate::error::Error;
use crate::raw::Job;
use crate::spans::Kind;
use crate::state::{Core, current};
use crate::store::queue::Ticket;

/// One `await` in progress.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Await {
    /// Who will be resumed: see [`Core::identify`].
    waiter: u64,
    /// Its ticket, counted from the promise's first.
    place: u64,
}

impl Await {
    pub const NOT_STARTED: Await = Await { waiter: 0, place: 0 };
    pub const OVER: Await = Await { waiter: 0, place: 1 };

    /// `first` is the promise's first ticket, once it has settled. `subscribe` has a job queued
    /// then, and gives its place.
    #[inline]
    pub fn poll(
        &mut self,
        core: &Core,
        waker: &Waker,
        first: Option<Ticket>,
        subscribe: impl FnOnce(Job) -> u64,
    ) -> Poll<()> {
        let is_called = |first: Ticket| core.microtasks.has_called(first.wrapping_add(self.place));
        if self.waiter != 0 && first.is_some_and(is_called) {
            *self = Await::OVER;
            return Poll::Ready(());
        }
        // Polled early by the same waiter, it keeps its ticket. A new waiter needs its own.
        let waiter = core.identify(waker);
        if waiter != self.waiter {
            *self = Await { waiter, place: subscribe(core.resumption(waker)) };
        }
        Poll::Pending
    }
}

impl<T: Clone + 'static> Future for Promise<T> {
    type Output = Result<T, Error>;

    #[inline]
    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let (core, at) = (current(), Location::caller());
        let Promise { cell, awaiting } = self.get_mut();
        core.tasks.awaits_at.set(Some(at));
        let subscribe = |job| cell.subscribe(&core, Kind::Await, at, job);
        awaiting
            .poll(&core, context.waker(), cell.first_ticket(), subscribe)
            .map(|()| cell.result())
    }
}

impl<T: Clone + 'static> FusedFuture for Promise<T> {
    fn is_terminated(&self) -> bool {
        self.awaiting == Await::OVER
    }
}
