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
use super::cell::PromiseCell;
use crate::error::Error;
use crate::event_loop::{Core, with_current};
use crate::job::Callback;
use crate::memory::loan_of;
use crate::position::Caller;
use crate::queues::queue::Ticket;
use crate::spans::Kind;
use crate::task::loan::Loan;
use crate::task::polling::resumption;
use crate::task::waking::resumption_through;

/// What can be awaited: a promise, or `null`.
pub(crate) trait Awaited {
    /// Known once it has settled.
    fn first_ticket(&self) -> Option<Ticket>;

    /// Has `resume` queued once it has settled, and gives its ticket, counted from the first.
    fn subscribe(&self, core: &Core, kind: Kind, at: Caller, resume: impl Callback) -> u64;

    /// The same, to resume the async function that is being polled.
    fn subscribe_function(&self, loan: &Loan<'_>, at: Caller) -> u64;
}

/// One `await` in progress.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Await {
    /// Who will be resumed: an async function's serial number, or a foreign waker's address.
    waiter: u64,
    place: u64,
}

const NOBODY: u64 = 0;
/// Set in an address, to tell it from a serial number and from [`NOBODY`].
const FOREIGN: u64 = 1 << 63;

impl Await {
    pub const NOT_STARTED: Await = Await { waiter: NOBODY, place: 0 };
    pub const OVER: Await = Await { waiter: NOBODY, place: 1 };

    #[inline(always)]
    #[track_caller]
    pub fn poll(&mut self, awaited: &impl Awaited, at: Caller, waker: &Waker) -> Poll<()> {
        with_current(
            #[inline(always)]
            |core| self.poll_on(core, awaited, at, waker),
        )
    }

    #[inline(always)]
    fn poll_on(
        &mut self,
        core: &Core,
        awaited: &impl Awaited,
        at: Caller,
        waker: &Waker,
    ) -> Poll<()> {
        let is_called = |first: Ticket| core.microtasks.has_called(first.wrapping_add(self.place));
        if self.waiter == NOBODY {
            if let Some(loan) = loan_of(waker, core) {
                *self = Await { place: awaited.subscribe_function(loan, at), waiter: loan.serial };
                return Poll::Pending;
            }
        } else if awaited.first_ticket().is_some_and(is_called) {
            *self = Await::OVER;
            return Poll::Ready(());
        }
        self.wait(core, awaited, at, waker);
        Poll::Pending
    }

    /// Polled early by the same waiter, it keeps its ticket. A new waiter needs its own.
    #[inline(never)]
    fn wait(&mut self, core: &Core, awaited: &impl Awaited, at: Caller, waker: &Waker) {
        core.tasks.awaits_at.set(Some(at));
        let function = core.owner_of_waker(waker);
        let waiter = function.map_or(waker.data().addr() as u64 | FOREIGN, |key| key.serial);
        if waiter != self.waiter {
            let place = match function {
                Some(key) => awaited.subscribe(core, Kind::Await, at, resumption(key)),
                None => awaited.subscribe(core, Kind::Await, at, resumption_through(waker.clone())),
            };
            *self = Await { waiter, place };
        }
    }
}

impl<T: Clone + 'static> Future for Promise<T> {
    type Output = Result<T, Error>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let Promise { cell, awaiting } = self.get_mut();
        let cell: &PromiseCell<T> = cell;
        awaiting.poll(cell, Location::caller(), context.waker()).map(|()| cell.result())
    }
}

impl<T: Clone + 'static> FusedFuture for Promise<T> {
    fn is_terminated(&self) -> bool {
        self.awaiting == Await::OVER
    }
}
