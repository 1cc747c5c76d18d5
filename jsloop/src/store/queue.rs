//! First in, first out: the nextTick queue and the microtask queue.

use std::cell::Cell;

use super::spare::Recycled;
use crate::raw::{Job, Ring};

/// A job's place in line, as at a shop counter. Its turn has come when the queue calls that number.
pub(crate) type Ticket = u64;

/// A ring whose length is a power of two, so a ticket's last bits say where its job lies.
pub(crate) struct Queue {
    ring: Ring,
    issued: Cell<Ticket>,
    called: Cell<Ticket>,
}

impl Queue {
    pub fn new() -> Queue {
        Queue { ring: Ring::new(), issued: Cell::new(0), called: Cell::new(0) }
    }

    /// The job is made only once its place is ready, so that it is written there and never copied.
    #[inline(always)]
    pub fn push(&self, job: impl FnOnce() -> Job) {
        self.make_room();
        self.put(job());
    }

    /// Takes the job, if there is one, straight from where it has been waiting.
    #[inline(always)]
    pub fn push_from(&self, place: &mut Option<Job>) {
        self.make_room();
        if let Some(job) = place.take() {
            self.put(job);
        }
    }

    #[inline(always)]
    fn make_room(&self) {
        if self.len() == self.ring.len() {
            self.double();
        }
    }

    #[inline(always)]
    fn put(&self, job: Job) {
        self.ring.put(self.issued.replace(self.issued.get() + 1), job);
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Job> {
        let job = self.ring.take(self.called.get())?;
        self.called.update(|called| called + 1);
        Some(job)
    }

    /// The ticket that the next job will get.
    #[inline(always)]
    pub fn next_ticket(&self) -> Ticket {
        self.issued.get()
    }

    #[inline(always)]
    pub fn is_next(&self, ticket: Ticket) -> bool {
        ticket == self.called.get()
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
    fn double(&self) {
        let mut slots = self.take_slots();
        let half = slots.len();
        slots.grow_to(half * 2);
        for ticket in (self.called.get()..self.issued.get()).map(|ticket| ticket as usize) {
            if ticket & half != 0 {
                slots.swap(ticket & (half - 1), ticket & (half * 2 - 1));
            }
        }
        self.ring.replace(slots.into());
    }

    fn take_slots(&self) -> Recycled<Option<Job>> {
        self.ring.replace(Vec::from([None])).into()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        drop(self.take_slots());
    }
}
