//! First in, first out: the nextTick queue and the microtask queue.

use std::cell::{Cell, RefCell};

use super::arena::fill;
use super::spare::Recycled;
use crate::raw::Job;

/// A job's place in line, as at a shop counter. Its turn has come when the queue calls that number.
pub(crate) type Ticket = u64;

const SMALLEST_RING: usize = 16;

/// A ring whose length is a power of two, so a ticket's last bits say where its job lies.
#[derive(Default)]
pub(crate) struct Queue {
    ring: RefCell<Recycled<Option<Job>>>,
    issued: Cell<Ticket>,
    called: Cell<Ticket>,
}

impl Queue {
    /// The job is made only once its place is ready, so that it is written there and never copied.
    #[inline(always)]
    pub fn push(&self, job: impl FnOnce() -> Job) {
        let mut ring = self.ring.borrow_mut();
        if self.len() == ring.len() {
            self.double(&mut ring);
        }
        let (ticket, length) = (self.issued.get(), ring.len());
        fill(&mut ring[place(ticket, length)], job());
        self.issued.set(ticket + 1);
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Job> {
        if self.is_empty() {
            return None;
        }
        let mut ring = self.ring.borrow_mut();
        let (ticket, length) = (self.called.get(), ring.len());
        self.called.set(ticket + 1);
        ring[place(ticket, length)].take()
    }

    /// The ticket that the next job will get.
    #[inline(always)]
    pub fn next_ticket(&self) -> Ticket {
        self.issued.get()
    }

    #[inline(always)]
    pub fn has_called(&self, ticket: Ticket) -> bool {
        ticket < self.called.get()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.issued.get() - self.called.get()) as usize
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.issued.get() == self.called.get()
    }

    /// One more bit of each ticket counts now, so the jobs in which it is set move to the new half.
    #[cold]
    fn double(&self, ring: &mut Recycled<Option<Job>>) {
        let half = ring.len();
        ring.grow_to((half * 2).max(SMALLEST_RING));
        for ticket in self.called.get()..self.issued.get() {
            let (from, to) = (place(ticket, half), place(ticket, half * 2));
            if from != to {
                ring.swap(from, to);
            }
        }
    }
}

#[inline(always)]
fn place(ticket: Ticket, length: usize) -> usize {
    ticket as usize & length.wrapping_sub(1)
}
