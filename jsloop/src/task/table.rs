//! The async functions that have started and not finished.
//!
//! Rust calls a future that an executor drives a *task*. That is not JavaScript's task, the
//! callback of a timer or of I/O, so this crate says *async function* wherever both could be meant.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::key::{Key, LoopId, first_serial};
use crate::memory::BoxedFuture;
use crate::memory::table::{Blank, Table};
use crate::position::Caller;
use crate::task::waker::{Held, WakeHandle};

pub(crate) struct AsyncFunction {
    /// `None` while it is being polled.
    pub future: Option<BoxedFuture>,
    pub started_at: Option<Caller>,
    /// The `.await` on a promise where it last stopped.
    pub awaits_at: Option<Caller>,
}

impl Blank for AsyncFunction {
    const BLANK: Self = AsyncFunction { future: None, started_at: None, awaits_at: None };
}

/// What is known of a function whose waker has been used. Most only await promises.
#[derive(Default)]
pub(crate) struct Waking {
    pub handle: Option<Arc<WakeHandle>>,
    /// As far as the loop has heard, somebody holds a clone of its waker.
    pub is_held: bool,
    /// A wake has queued a microtask for it, so a second wake need not.
    pub is_woken: bool,
}

pub(crate) struct Tasks {
    pub table: RefCell<Table<AsyncFunction>>,
    last_serial: Cell<u64>,
    /// By slot, and only as long as it has had to be.
    pub waking: RefCell<Vec<Waking>>,
    /// How many wakers are held.
    pub held: Cell<usize>,
    /// While a function is polled with the waker that it holds: that waker's address, and its key.
    pub polled: Cell<Option<(*const (), Key)>>,
    /// Where the function that is being polled has stopped, until it is put away.
    pub awaits_at: Cell<Option<Caller>>,
    /// While set, a wake is noted here for the running microtask to act on, and queues nothing.
    pub woken_now: RefCell<Option<Vec<Key>>>,
}

impl Tasks {
    pub fn new(owner: LoopId) -> Self {
        Tasks {
            table: RefCell::new(Table::new(owner)),
            last_serial: Cell::new(first_serial(owner)),
            waking: RefCell::default(),
            held: Cell::new(0),
            polled: Cell::new(None),
            awaits_at: Cell::new(None),
            woken_now: RefCell::new(None),
        }
    }

    #[inline(always)]
    pub fn next_serial(&self) -> u64 {
        self.last_serial.update(|serial| serial + 1);
        self.last_serial.get()
    }

    /// So that no poll inherits the `await` at which another stopped.
    #[inline(always)]
    pub fn begin_poll(&self) {
        self.awaits_at.set(None);
    }

    /// `None` if the function has finished.
    #[inline]
    pub fn with_waking<R>(&self, key: Key, action: impl FnOnce(&mut Waking) -> R) -> Option<R> {
        self.table.borrow_mut().get_mut(key)?;
        let (mut waking, slot) = (self.waking.borrow_mut(), key.slot as usize);
        if slot >= waking.len() {
            waking.resize_with(slot + 1, Waking::default);
        }
        Some(action(&mut waking[slot]))
    }

    #[inline(always)]
    pub fn held_waker(&self, key: Key) -> Option<Held> {
        let waking = self.waking.borrow();
        waking.get(key.slot as usize).filter(|waking| waking.is_held)?.handle.clone().map(Held::new)
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.waking.borrow().get(key.slot as usize).is_some_and(|waking| waking.is_held)
    }

    /// Keeps the count of held wakers in step.
    #[inline]
    pub fn set_held(&self, waking: &mut Waking, is_held: bool) {
        let was_held = std::mem::replace(&mut waking.is_held, is_held);
        self.held.update(|held| held + usize::from(is_held) - usize::from(was_held));
    }
}
