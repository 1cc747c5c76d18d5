//! First in, first out: the nextTick queue and the microtask queue.

use std::cell::Cell;

use crate::job::Job;
use crate::memory::Ring;
use crate::memory::spare::Recycled;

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
    pub fn push(&self, job: Job) -> Ticket {
        self.issue(|ticket| self.fill(ticket, job))
    }

    /// Takes a ticket without leaving a job. Nothing behind it can be popped until its holder uses
    /// [`fill`](Self::fill) or [`call_next`](Self::call_next).
    #[inline(always)]
    pub fn keep_place(&self) -> Ticket {
        self.issue(drop)
    }

    #[inline(always)]
    fn issue(&self, with_ticket: impl FnOnce(Ticket)) -> Ticket {
        let ticket = self.issued.get();
        let is_last_place = (ticket - self.called.get()) as usize == self.ring.len() - 1;
        with_ticket(ticket);
        self.issued.set(ticket + 1);
        if is_last_place {
            self.double();
        }
        ticket
    }

    #[inline(always)]
    pub fn fill(&self, ticket: Ticket, job: Job) {
        self.ring.put(ticket, job);
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Job> {
        let job = self.ring.take(self.called.get())?;
        self.call_next();
        Some(job)
    }

    #[inline(always)]
    pub fn call_next(&self) {
        self.called.update(|called| called + 1);
    }

    #[inline(always)]
    pub fn is_next(&self, ticket: Ticket) -> bool {
        ticket == self.called.get()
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
        self.ring.replace(Vec::from([None])).into()
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        drop(self.take_slots());
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;

    #[test]
    fn jobs_and_kept_places_stay_in_order_wherever_the_ring_has_wrapped_when_it_grows() {
        for already_run in 0..70 {
            let (queue, next) = (Queue::new(), Rc::new(Cell::new(0)));
            let job = |ticket| {
                let next = Rc::clone(&next);
                Job::new(move || {
                    assert_eq!(next.replace(ticket + 1), ticket);
                    Ok(())
                })
            };
            for ticket in 0..already_run {
                queue.push(job(ticket));
                queue.pop().unwrap().run().unwrap();
            }
            let kept = queue.keep_place();
            (1..70).for_each(|_| _ = queue.push(job(queue.next_ticket())));
            assert!(queue.pop().is_none());
            queue.fill(kept, job(kept));
            std::iter::from_fn(|| queue.pop()).for_each(|job| job.run().unwrap());
            assert_eq!(next.get(), already_run + 70);
        }
    }
}
