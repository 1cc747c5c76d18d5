//! The macrotasks that wait only for their turn: the poll phase's, or a browser's task queue.
//!
//! The HTML standard calls a macrotask simply a *task*. In Rust that word means a spawned future.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::clock::{Nanos, Time};
use crate::job::Job;
use crate::memory::Key;
use crate::position::Caller;
use crate::spans::{Kind, Spans};

/// Timers and requests stay in their own tables until they run, so that they can still be cleared.
pub(crate) enum Macrotask {
    Timer(Key),
    Request(Key),
    Job(Job),
}

/// When a macrotask became ready. A browser has other queues beside this one, and among equally
/// urgent macrotasks it runs the first to arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Arrival {
    time: Nanos,
    count: u64,
}

impl Arrival {
    /// Ahead of whatever arrives at `time` or later.
    pub fn at(time: Nanos) -> Arrival {
        Arrival { time, count: 0 }
    }
}

/// One loop's ready macrotasks.
pub(crate) struct Macrotasks {
    ready: RefCell<VecDeque<(Arrival, Macrotask)>>,
    arrivals: Cell<u64>,
    /// Only a frame arrives by the clock, so until one is wanted the clock is not read.
    clock: OnceCell<Rc<Time>>,
    spans: Rc<Spans>,
}

impl Macrotasks {
    pub fn new(spans: Rc<Spans>) -> Macrotasks {
        Macrotasks {
            ready: RefCell::default(),
            arrivals: Cell::new(0),
            clock: OnceCell::new(),
            spans,
        }
    }

    /// From now on, arrivals can be compared with [`Arrival::at`] a time.
    pub fn time_arrivals(&self, clock: &Rc<Time>) {
        self.clock.get_or_init(|| Rc::clone(clock));
    }

    /// The arrival of something that becomes ready now.
    #[inline]
    pub fn arrive(&self) -> Arrival {
        self.arrivals.update(|count| count + 1);
        Arrival {
            time: self.clock.get().map_or(0, |clock| clock.now()),
            count: self.arrivals.get(),
        }
    }

    /// When the oldest macrotask arrived.
    pub fn first_arrival(&self) -> Option<Arrival> {
        self.ready.borrow().front().map(|(arrival, _)| *arrival)
    }

    /// Queues a macrotask that the trace already knows.
    #[inline]
    pub fn push(&self, macrotask: Macrotask) {
        self.ready.borrow_mut().push_back((self.arrive(), macrotask));
    }

    /// Queues a new job that has nothing to wait for.
    pub fn push_job(&self, kind: Kind, at: Caller, job: Job) {
        self.push(Macrotask::Job(self.spans.ready(kind, at, job)));
    }

    /// Takes the macrotask whose turn it is.
    #[inline]
    pub fn pop(&self) -> Option<Macrotask> {
        self.ready.borrow_mut().pop_front().map(|(_, macrotask)| macrotask)
    }

    /// Keeps setting and clearing a timer from filling the queue with dead ones.
    #[inline]
    pub fn forget_timer(&self, key: Key) {
        let is_this_one =
            |last: &mut _| matches!(last, (_, Macrotask::Timer(last)) if *last == key);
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
