//! A first-in first-out queue of jobs that numbers them.

use std::cell::{Cell, UnsafeCell};

use super::job::Job;
use super::spare;

/// A job's number in its queue, as at a shop counter. Its turn has come when that number is called.
pub(crate) type Ticket = u64;

/// An array that is used in a circle, so the last bits of a ticket say where its job lies.
///
/// The invariants: the circle is the first `mask + 1` slots, which is a power of two, so a masked
/// ticket is in bounds; it is never full; every slot without a waiting job is `None`; and no method calls unknown code while it borrows the array.
pub(crate) struct Ring<R: 'static> {
    slots: UnsafeCell<Vec<Option<Job<R>>>>,
    mask: Cell<usize>,
    issued: Cell<Ticket>,
    called: Cell<Ticket>,
}

impl<R> Default for Ring<R> {
    fn default() -> Self {
        let slots = vec![None, None];
        Ring { slots: slots.into(), mask: 1.into(), issued: 0.into(), called: 0.into() }
    }
}

impl<R> Ring<R> {
    /// The array grows after the job is in it, and not before. So the job goes from registers
    /// straight to its slot, and is never set down on the stack while room is made.
    #[inline(always)]
    pub fn push(&self, job: Job<R>) -> Ticket {
        let ticket = self.issued.get();
        let is_last_slot = self.len() == self.mask.get();
        // SAFETY: the slot is valid and empty, and nobody else is using it.
        unsafe { self.slot(ticket).write(Some(job)) };
        self.issued.set(ticket + 1);
        if is_last_slot {
            std::hint::cold_path();
            return self.double();
        }
        ticket
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Job<R>> {
        let ticket = self.called.get();
        // SAFETY: the slot is valid, and nobody else is using it.
        let job = Job::take(unsafe { &mut *self.slot(ticket) })?;
        self.called.set(ticket + 1);
        Some(job)
    }

    /// Gives out a ticket with no job, from a queue that is empty. Nothing behind it can be popped
    /// until [`call_bare_ticket`](Self::call_bare_ticket).
    #[cfg(not(jsloop_plain))]
    #[inline(always)]
    pub fn issue_bare_ticket(&self) -> Ticket {
        assert!(self.is_empty());
        self.issued.replace(self.issued.get() + 1)
    }

    #[cfg(not(jsloop_plain))]
    #[inline(always)]
    pub fn call_bare_ticket(&self) {
        self.called.update(|called| called + 1);
    }

    /// The ticket that the next job will get.
    #[inline(always)]
    pub fn next_ticket(&self) -> Ticket {
        self.issued.get()
    }

    /// Whether the job with this ticket has left the queue.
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

    #[inline(always)]
    fn slot(&self, ticket: Ticket) -> *mut Option<Job<R>> {
        // SAFETY: the borrow ends here, and the masked ticket is in bounds.
        unsafe { (*self.slots.get()).as_mut_ptr().add(ticket as usize & self.mask.get()) }
    }

    /// One more bit of each ticket counts now, so the jobs in which it is set move to the new half.
    /// That bit flips where the ring wraps round, so they are all on one side of the first job.
    /// It gives the last ticket, so that `push` need not save that.
    #[cold]
    #[inline(never)]
    fn double(&self) -> Ticket {
        // SAFETY: nobody else is using the array, and the borrow ends with this call.
        let slots = unsafe { &mut *self.slots.get() };
        let (half, first) = (self.mask.get() + 1, self.called.get() as usize);
        if half == spare::LARGE
            && let Some(mut spare) = spare::take()
        {
            spare[..half].swap_with_slice(slots);
            *slots = spare;
        }
        if slots.len() == half {
            slots.resize_with(half * 2, || None);
        }
        let moving = if first & half == 0 { 0..first % half } else { first % half..half };
        let (old, new) = slots.split_at_mut(half);
        old[moving.clone()].swap_with_slice(&mut new[moving]);
        self.mask.set(half * 2 - 1);
        self.issued.get() - 1
    }
}

/// A large array is left for the next ring as it is, since its empty slots need no filling.
impl<R> Drop for Ring<R> {
    fn drop(&mut self) {
        if self.is_empty() && self.mask.get() >= spare::LARGE {
            spare::keep_the_larger(std::mem::take(self.slots.get_mut()));
        }
    }
}
