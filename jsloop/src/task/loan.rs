//! What an async function is lent while it is being polled, and where it is put afterwards.
//!
//! The `Waker` in its `Context` points here, which is how an `await` learns who is awaiting.
//!
//! | It stops at | So it waits |
//! |---|---|
//! | one `await`, of something that has settled | in the microtask queue itself, in a place that was kept for it |
//! | anything else | in the loop's table, where a promise or a waker can find it by its key |

use std::cell::Cell;
use std::sync::Arc;

use super::polling::{continuation, resumption};
use crate::event_loop::Core;
use crate::job::Job;
use crate::key::Key;
use crate::memory::BoxedFuture;
use crate::position::Caller;
use crate::queues::queue::Ticket;
use crate::spans::{Kind, may_be_watched};
use crate::task::stray::{Stray, Strays};

pub(crate) struct Loan<'a> {
    pub core: &'a Core,
    /// The only part that another thread may use.
    pub strays: Strays,
    /// Tells the function from all others.
    pub serial: u64,
    home: Cell<Home>,
    /// The place in the microtask queue that is being kept for it, or [`NO_PLACE`].
    place: Cell<Ticket>,
    /// This poll is all that its microtask does, so the next microtask could be just another poll.
    pub(super) may_go_on: Cell<bool>,
}

#[derive(Clone, Copy)]
pub(super) enum Home {
    Slot(u32),
    /// Nothing has needed the function's key yet. One that returns without waiting never has one.
    NotYet {
        started_at: Caller,
    },
}

const NO_PLACE: Ticket = Ticket::MAX;

impl<'a> Loan<'a> {
    /// For the first poll, which is part of the caller and so cannot go on into a microtask.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn for_call(core: &'a Core, serial: u64, started_at: Caller) -> Self {
        Loan::new(core, serial, Home::NotYet { started_at }, false)
    }

    #[inline(always)]
    pub(super) fn new(core: &'a Core, serial: u64, home: Home, may_go_on: bool) -> Self {
        Loan {
            core,
            strays: Strays::default(),
            serial,
            home: Cell::new(home),
            place: Cell::new(NO_PLACE),
            may_go_on: Cell::new(may_go_on),
        }
    }

    #[inline(always)]
    pub fn key(&self) -> Key {
        let slot = match self.home.get() {
            Home::Slot(slot) => slot,
            Home::NotYet { started_at } => {
                let slot = self.core.add_function(self.serial, started_at);
                self.home.set(Home::Slot(slot));
                slot
            }
        };
        Key { slot, serial: self.serial }
    }

    /// Queues the microtask of an `await` on something that has settled, and gives its ticket.
    #[inline(always)]
    pub fn queue_resumption(&self, at: Caller) -> Ticket {
        // Only one place is kept, and none while a trace wants to see each job being queued.
        if self.place.get() != NO_PLACE || may_be_watched() {
            return self.queue_by_key(at);
        }
        self.core.watchdog.last_caller.set(Some(at));
        self.place.set(self.core.microtasks.keep_place());
        self.place.get()
    }

    #[inline(never)]
    fn queue_by_key(&self, at: Caller) -> Ticket {
        self.core.push_microtask(Kind::Await, at, resumption(self.key()))
    }

    /// Often the place that was kept is the very next microtask. Polling again at once then changes
    /// no order, and saves putting the function away only to fetch it again.
    #[inline(always)]
    pub(super) fn go_on(&self) -> bool {
        let Core { microtasks, watchdog, .. } = self.core;
        let goes_on = microtasks.is_next(self.place.get())
            && self.may_go_on.get()
            && watchdog.count_job_early();
        if goes_on {
            self.place.set(NO_PLACE);
            microtasks.call_next();
        }
        goes_on
    }

    /// Ends the loan of a function that is not done.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put_away(&mut self, future: BoxedFuture) {
        self.connect_stray();
        let (core, place) = (self.core, self.place.replace(NO_PLACE));
        match self.home.get() {
            Home::NotYet { started_at } if place != NO_PLACE => {
                core.microtasks.fill(place, Job::new(continuation(future, started_at)));
            }
            _ => {
                let key = self.key();
                core.suspend(key, future);
                if place != NO_PLACE {
                    core.microtasks.fill(place, Job::new(resumption(key)));
                }
            }
        }
    }

    /// Ends the loan of a function that is done. A stray waker is left with nothing to wake.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(&mut self) {
        if let Home::Slot(slot) = self.home.get() {
            self.core.remove_function(Key { slot, serial: self.serial });
        }
    }

    #[inline(always)]
    fn connect_stray(&mut self) {
        if let Some(stray) = self.strays.take() {
            stray.connect(self.core.hold_waker(self.key()));
        }
    }
}

/// A function that finishes or panics may leave its place empty, which would stop the queue.
impl Drop for Loan<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        #[inline(never)]
        fn tidy(core: &Core, place: Ticket, _stray: Option<Arc<Stray>>) {
            if place != NO_PLACE {
                core.microtasks.fill(place, Job::new(|| Ok(())));
            }
        }
        match (self.place.get(), self.strays.take()) {
            (NO_PLACE, None) => {}
            (place, stray) => tidy(self.core, place, stray),
        }
    }
}
