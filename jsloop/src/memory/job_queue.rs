//! A first-in first-out queue of jobs that numbers them.
//!
//! The jobs lie in a row in one array, and the row creeps along it as they come and go. When it
//! reaches the end it is moved back to the start, so that neither end ever has to wrap round.

use std::cell::Cell;
use std::iter::from_fn;
use std::mem::MaybeUninit;
use std::ptr;

use super::job::Job;
use super::spare;

/// A job's number in its queue, as at a shop counter. Its turn has come when that number is called.
pub(crate) type Ticket = u64;

/// How far apart two tickets in a row are. It lets a ticket be made from an address by one addition.
pub(crate) const TICKET_STEP: u64 = size_of::<Slot<()>>() as u64;

/// Few, so that a small loop is quick to build.
const FIRST_SLOTS: usize = 16;
/// Making room costs as much as a few jobs, so a busy queue soon gets this many.
const USUAL_SLOTS: usize = 256;

type Slot<R> = MaybeUninit<Job<R>>;

/// The invariants: `front <= back < end` all point into the capacity of `array`, whose length stays 0;
/// the slots from `front` to `back` hold jobs, which the queue owns; and no method but `drop` calls
/// unknown code.
pub(crate) struct JobQueue<R: 'static> {
    front: Cell<*mut Slot<R>>,
    back: Cell<*mut Slot<R>>,
    end: Cell<*mut Slot<R>>,
    /// A slot's ticket is its address plus this.
    to_ticket: Cell<u64>,
    /// The same, except that it lags while a bare ticket waits to be called.
    to_called: Cell<u64>,
    array: Cell<Vec<Slot<R>>>,
}

impl<R> Default for JobQueue<R> {
    fn default() -> Self {
        let mut array = Vec::<Slot<R>>::with_capacity(FIRST_SLOTS);
        let start = array.as_mut_ptr();
        let to_ticket = (start.addr() as u64).wrapping_neg();
        JobQueue {
            front: start.into(),
            back: start.into(),
            end: start.wrapping_add(FIRST_SLOTS).into(),
            to_ticket: to_ticket.into(),
            to_called: to_ticket.into(),
            array: array.into(),
        }
    }
}

impl<R> JobQueue<R> {
    /// Room is made after the job is in the array, and not before. So the job goes from registers
    /// straight to its slot, and is never set down on the stack meanwhile.
    #[inline(always)]
    pub fn push(&self, job: Job<R>) -> Ticket {
        let (slot, end, ticket) = (self.back.get(), self.end.get(), self.next_ticket());
        // SAFETY: the slot is in the array, and holds nothing.
        unsafe { slot.cast::<Job<R>>().write(job) };
        self.back.set(slot.wrapping_add(1));
        if slot.wrapping_add(1) == end {
            std::hint::cold_path();
            return self.make_room();
        }
        ticket
    }

    #[inline(always)]
    pub fn pop(&self) -> Option<Job<R>> {
        if self.is_empty() {
            return None;
        }
        let slot = self.front.replace(self.front.get().wrapping_add(1));
        // SAFETY: the slot holds a job, and has just left the row.
        Some(unsafe { (*slot).assume_init_ref().read() })
    }

    /// Gives out the next ticket with no job, from a queue that is empty. The queue is then not
    /// [ready](Self::is_ready) until that is called, so that no later job goes first.
    #[cfg(not(jsloop_plain))]
    #[inline(always)]
    pub fn issue_bare_ticket(&self) {
        self.to_ticket.update(|offset| offset.wrapping_add(TICKET_STEP));
    }

    #[cfg(not(jsloop_plain))]
    #[inline(always)]
    pub fn call_bare_ticket(&self) {
        self.to_called.update(|offset| offset.wrapping_add(TICKET_STEP));
    }

    /// The ticket that the next job will get. The first is 0.
    #[inline(always)]
    pub fn next_ticket(&self) -> Ticket {
        self.to_ticket.get().wrapping_add(self.back.get().addr() as u64)
    }

    /// Whether the job with this ticket has left the queue.
    #[inline(always)]
    pub fn has_called(&self, ticket: Ticket) -> bool {
        ticket < self.to_called.get().wrapping_add(self.front.get().addr() as u64)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.back.get().addr() - self.front.get().addr()) / size_of::<Slot<R>>()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.front.get() == self.back.get()
    }

    /// Whether it has a job, and no bare ticket comes before that.
    #[inline(always)]
    pub fn is_ready(&self) -> bool {
        !self.is_empty() && self.to_called == self.to_ticket
    }

    /// A row that has left as many slots behind as it fills goes back to the start. It then uses only
    /// the first part of a large array, and so stays in the cache. Any other row gets more array.
    /// The answer is the last ticket, so that `push` need not save that.
    #[cold]
    #[inline(never)]
    fn make_room(&self) -> Ticket {
        // A panic would leave the queue with no room, so a size that `Vec` may refuse is not tried.
        if self.len() > isize::MAX as usize / size_of::<Slot<R>>() / 8 {
            std::process::abort();
        }
        let (len, old_front, mut array) = (self.len(), self.front.get(), self.array.take());
        let mut behind = (old_front.addr() - array.as_ptr().addr()) / size_of::<Slot<R>>();
        if behind >= len {
            // SAFETY: both rows are in the array.
            unsafe { ptr::copy(old_front, array.as_mut_ptr(), len) };
            behind = 0;
        }
        let slots = USUAL_SLOTS.max(behind + len * 2);
        if slots > array.capacity() {
            // SAFETY: a `Slot` needs no value. The length makes the row move with the array.
            unsafe { array.set_len(behind + len) };
            spare::reserve(&mut array, slots - behind - len);
            array.clear();
        }
        let start = array.as_mut_ptr();
        self.front.set(start.wrapping_add(behind));
        self.back.set(start.wrapping_add(behind + len));
        self.end.set(start.wrapping_add(slots));
        let moved_back = (old_front.addr() as u64).wrapping_sub(self.front.get().addr() as u64);
        self.to_ticket.update(|offset| offset.wrapping_add(moved_back));
        self.to_called.update(|offset| offset.wrapping_add(moved_back));
        self.array.set(array);
        self.next_ticket() - TICKET_STEP
    }
}

impl<R> Drop for JobQueue<R> {
    fn drop(&mut self) {
        from_fn(|| self.pop()).for_each(drop);
        spare::keep_if_large(self.array.take());
    }
}
