//! The async functions that have started and not finished.
//!
//! Rust calls a future that an executor drives a *task*. That is not JavaScript's task, the
//! callback of a timer or of I/O, so this crate says *async function* wherever both could be meant.

use std::cell::{Cell, RefCell};
use std::sync::Weak;

use super::table::{Key, LoopId, Table};
use crate::position::Caller;
use crate::raw::BoxedFuture;
use crate::remote::waker::{Lent, WakeHandle};

pub(crate) struct AsyncFunction {
    /// `None` while it is being polled.
    pub future: Option<BoxedFuture>,
    pub started_at: Caller,
    /// The `.await` on a promise where it last stopped.
    pub awaits_at: Option<Caller>,
    /// Its waker, while somebody holds a clone.
    pub held_waker: Option<Weak<WakeHandle>>,
    /// A wake has queued a microtask for it, so a second wake need not.
    pub is_woken: bool,
}

/// The async function that is being polled, and the address of the waker that it was given.
#[derive(Clone, Copy)]
pub(crate) struct Polled {
    pub key: Key,
    pub waker: *const (),
}

pub(crate) struct Tasks {
    pub table: RefCell<Table<AsyncFunction>>,
    pub polled: Cell<Polled>,
    pub awaits_at: Cell<Option<Caller>>,
    /// How many have a `held_waker`.
    pub held: Cell<usize>,
    /// Wakers that nobody has cloned, ready to be lent to the next poll.
    pub spare_wakers: Cell<Option<Box<Lent>>>,
    /// While set, a wake is noted here for the running microtask to act on, and queues nothing.
    pub woken_now: RefCell<Option<Vec<Key>>>,
}

impl Tasks {
    pub fn new(owner: LoopId) -> Self {
        Tasks {
            table: RefCell::new(Table::new(owner)),
            polled: Cell::new(Polled { key: Key { slot: 0, serial: 0 }, waker: std::ptr::null() }),
            awaits_at: Cell::new(None),
            held: Cell::new(0),
            spare_wakers: Cell::new(None),
            woken_now: RefCell::new(None),
        }
    }
}
