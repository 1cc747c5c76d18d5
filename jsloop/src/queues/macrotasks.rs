//! The macrotasks that wait only for their turn: the poll phase's, or a browser's task queue.
//!
//! The HTML standard calls a macrotask simply a *task*. In Rust that word means a spawned future.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::job::Job;
use crate::key::Key;
use crate::position::Caller;
use crate::spans::{Kind, Spans};

/// Timers and requests stay in their own tables until they run, so that they can still be cleared.
pub(crate) enum Macrotask {
    Timer(Key),
    Request(Key),
    Job(Job),
}

/// One loop's ready macrotasks.
pub(crate) struct Macrotasks {
    ready: RefCell<VecDeque<Macrotask>>,
    spans: Rc<Spans>,
}

impl Macrotasks {
    pub fn new(spans: Rc<Spans>) -> Macrotasks {
        Macrotasks { ready: RefCell::default(), spans }
    }

    /// Queues a macrotask that the trace already knows.
    #[inline]
    pub fn push(&self, macrotask: Macrotask) {
        self.ready.borrow_mut().push_back(macrotask);
    }

    /// Queues a new job that has nothing to wait for.
    pub fn push_job(&self, kind: Kind, at: Caller, job: Job) {
        self.push(Macrotask::Job(self.spans.ready(kind, at, job)));
    }

    /// Takes the macrotask whose turn it is.
    #[inline]
    pub fn pop(&self) -> Option<Macrotask> {
        self.ready.borrow_mut().pop_front()
    }

    /// Keeps setting and clearing a timer from filling the queue with dead ones.
    #[inline]
    pub fn forget_timer(&self, key: Key) {
        let is_this_one = |last: &mut _| matches!(last, Macrotask::Timer(last) if *last == key);
        self.ready.borrow_mut().pop_back_if(is_this_one);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ready.borrow().len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
