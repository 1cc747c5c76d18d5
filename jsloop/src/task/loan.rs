//! What an async function is lent while it is being polled.
//!
//! The `Waker` in its `Context` points here, which is how an `await` learns who is awaiting.

use std::cell::Cell;

use crate::key::Key;
use crate::position::Caller;
use crate::remote::stray::Strays;
use crate::spans::{Kind, is_watched};
use crate::state::Core;
use crate::store::queue::Ticket;

use super::polling::resumption;

pub(crate) struct Loan<'a> {
    pub core: &'a Core,
    /// The only part that another thread may use.
    pub strays: Strays,
    identity: Cell<Identity>,
    /// This poll is the whole of a microtask, so the next microtask could simply be another poll.
    may_go_on: Cell<bool>,
    goes_on: Cell<bool>,
}

/// A function enters the loop's table only when something needs to find it again. One that
/// returns without waiting never does.
#[derive(Clone, Copy)]
pub(crate) enum Identity {
    CalledAt(Caller),
    Known(Key),
}

impl<'a> Loan<'a> {
    #[inline(always)]
    pub(super) fn new(core: &'a Core, identity: Identity, may_go_on: bool) -> Self {
        Loan {
            core,
            strays: Strays::default(),
            identity: Cell::new(identity),
            may_go_on: Cell::new(may_go_on),
            goes_on: Cell::new(false),
        }
    }

    #[inline(always)]
    pub fn key(&self) -> Key {
        if let Identity::Known(key) = self.identity.get() {
            return key;
        }
        let key = self.core.key_of(self.identity.get());
        self.identity.set(Identity::Known(key));
        key
    }

    /// Queues the microtask of an `await` on something that has settled, and gives its ticket.
    ///
    /// Often the queue is empty, so the very next microtask would resume this same function. Then
    /// it only takes the ticket, and [`go_on`](Self::go_on) stands in for the job. The order is the
    /// same, and the future is not put away only to be fetched again.
    #[inline(always)]
    pub fn queue_resumption(&self, key: Key, at: Caller) -> Ticket {
        let core = self.core;
        let ticket = core.microtasks.next_ticket();
        // A watched job has a span to open, so it must really run.
        if core.microtasks.is_empty()
            && self.may_go_on.get()
            && !is_watched()
            && core.watchdog.count_job_early(at)
        {
            core.microtasks.keep_first_place();
            self.goes_on.set(true);
        } else {
            core.push_microtask(Kind::Await, at, resumption(key));
        }
        ticket
    }

    /// Calls the ticket that the last poll kept, and says whether there was one.
    #[inline(always)]
    pub(super) fn go_on(&self) -> bool {
        let goes_on = self.goes_on.get();
        if goes_on {
            self.goes_on.set(false);
            self.core.microtasks.call_next();
        }
        goes_on
    }

    /// The waker has been cloned, so later polls should be given that clone.
    pub(super) fn stop_going_on(&self) {
        self.may_go_on.set(false);
    }

    /// Gives the function's key, if it has one by now.
    #[inline(always)]
    pub(super) fn end(self) -> Identity {
        match self.strays.into_inner() {
            None => self.identity.get(),
            Some(stray) => Identity::Known(self.core.adopt_stray(self.identity.get(), stray)),
        }
    }
}
