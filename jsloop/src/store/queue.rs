//! First in, first out: the nextTick queue and the microtask queue.

use std::cell::Cell;

use super::spare::Recycled;
use crate::raw::{Job, Ring};

/// A job's place in line, as at a shop counter. Its turn has come when the queue calls that number.
pub(crate) type Ticket = u64;

/// A ring whose length is a power of two, so a ticket's last bits say where its job lies.
///
/// It grows as soon as it is full, and not when the next job comes. So a job goes from registers
/// straight to its place, and is never set down on the stack while room is made.
pub(crate) struct Queue {
    ring: Ring,
    issued: Cell<Ticket>,
    called: Cell<Ticket>,
}

impl Queue {
    pub fn new() -> Queue {
        Queue { ring: Ring::new(), issued: Cell::new(0), called: Cell::new(0) }
    }

    #[inline(always)]
    pub fn push(&self, job: Job) {
        let ticket = self.issued.get();
        let is_last_place = (ticket - self.called.get()) as usize == self.ring.len() - 1;
        self.ring.put(ticket, job);
        self.issued.set(ticket + 1);
        if is_last_place {
            self.double();
        }
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Job> {
        let job = self.ring.take(self.called.get())?;
        self.call_next();
        Some(job)
    }

    /// Takes the first ticket of an empty queue without leaving a job. Nothing behind it can be
    /// popped until whoever holds it uses [`call_next`](Self::call_next).
    #[inline(always)]
    pub fn keep_first_place(&self) {
        debug_assert!(self.is_empty());
        self.issued.update(|issued| issued + 1);
    }

    #[inline(always)]
    pub fn call_next(&self) {
        self.called.update(|called| called + 1);
    }

    /// As [`pop`](Self::pop), for a loop that may have been stopped while a place was kept.
    pub fn pop_regardless(&self) -> Option<Job> {
        self.pop().or_else(|| {
            (!self.is_empty()).then(|| self.call_next())?;
            self.pop()
        })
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
    /// That bit flips where the ring wraps round, so they are all on one side of the first job.
    #[cold]
    #[inline(never)]
    fn double(&self) {
        let mut slots = self.take_slots();
        let (half, first) = (slots.len(), self.called.get() as usize);
        slots.grow_to(half * 2);
        let moving = if first & half == 0 { 0..first % half } else { first % half..half };
        let (old, new) = slots.split_at_mut(half);
        old[moving.clone()].swap_with_slice(&mut new[moving]);
        self.ring.replace(slots.into());
    }

    fn take_slots(&self) -> Recycled<Option<Job>> {
        self.ring.replace(Vec::from([None, None])).into()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        drop(self.take_slots());
    }
}
