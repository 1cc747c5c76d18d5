//! First in, first out: the nextTick queue and the microtask queue.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use crate::raw::Job;

/// A job's place in line, as at a shop counter. Its turn has come when the queue calls that number.
pub(crate) type Ticket = u64;

#[derive(Default)]
pub(crate) struct Queue {
    jobs: RefCell<VecDeque<Job>>,
    called: Cell<Ticket>,
}

impl Queue {
    #[inline]
    pub fn push(&self, job: Job) {
        self.jobs.borrow_mut().push_back(job);
    }

    #[inline]
    pub fn pop(&self) -> Option<Job> {
        let job = self.jobs.borrow_mut().pop_front()?;
        self.called.set(self.called.get() + 1);
        Some(job)
    }

    /// The ticket that the next job will get.
    #[inline]
    pub fn next_ticket(&self) -> Ticket {
        self.called.get() + self.len() as Ticket + 1
    }

    #[inline]
    pub fn has_called(&self, ticket: Ticket) -> bool {
        self.called.get() >= ticket
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.jobs.borrow().len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
