//! The `Waker` with which a future says "poll me again", and what a wake does.
//!
//! A waker may go to any thread and the task may not, so the waker holds only the task's key. On the
//! loop's thread a wake queues a microtask. Anywhere else it goes to the loop's mailbox first.
//!
//! The loop stays alive while somebody holds a waker, since a wake can then still come. It keeps
//! only a weak reference itself, so when the last clone is dropped, `Drop` tells it to stop waiting.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::task::Wake;

use super::state::Cause;
use super::{Tasks, shortcuts};
use crate::current::{self, Part};
use crate::key::LoopId;
use crate::mailbox::{Address, Message};
use crate::memory::{AtomicKey, Key};
use crate::os::{AtomicBool, Weak, downgrade};
use crate::spans::Kind;

pub(super) struct TaskWaker {
    pub task: AtomicKey,
    pub owner: LoopId,
    mailbox: Arc<Address>,
    /// A wake is in the mailbox, so another would add nothing.
    is_in_mailbox: AtomicBool,
}

impl Wake for TaskWaker {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if current::running() == self.owner {
            if self.is_in_mailbox.load(Relaxed) {
                // A swap, so that the poll sees all that the other threads did before they woke.
                self.is_in_mailbox.swap(false, AcqRel);
            }
            Tasks::with(|tasks| tasks.wake(self.task.get()));
        } else if !self.is_in_mailbox.swap(true, AcqRel) {
            // The loop will wake this clone on its own thread, which takes the branch above.
            self.mailbox.post(Message::Wake(self.task.get(), Arc::clone(self).into()));
        }
    }
}

impl Drop for TaskWaker {
    fn drop(&mut self) {
        if current::running() == self.owner {
            Tasks::with(|tasks| tasks.waker_was_dropped(self.task.get()));
        } else {
            self.mailbox.post(Message::WakerDropped(self.task.get()));
        }
    }
}

impl Tasks {
    /// Queues one microtask to poll the task, however often it is woken before then.
    fn wake(&self, key: Key) {
        if self.foreign.intercept(key) {
            return;
        }
        let Some(task) = self.table.get(key).filter(|task| task.wake()) else { return };
        self.trace_wake(task);
        self.queues.push_microtask(Kind::Wake, task.started_at.get(), move || {
            Tasks::with(|tasks| tasks.resume(key, Cause::Wake));
            Ok(())
        });
    }

    /// The news may be old: the task can have finished, or have been given a new waker, since.
    pub fn waker_was_dropped(&self, task: Key) {
        if self.table.get(task).is_some() && !self.wakers.has_owners(task) {
            self.wakers.forget(task);
        }
    }

    /// Whether a wake can still come for any task.
    pub fn is_any_waker_held(&self) -> bool {
        self.wakers.count.get() > 0 && {
            shortcuts::drop_cached_wakers(self);
            self.wakers.count.get() > 0
        }
    }
}

/// The wakers that unfinished tasks have been given, until the loop hears that they were dropped.
pub(super) struct Wakers {
    /// Indexed as the table of tasks is.
    by_slot: RefCell<Vec<Option<Weak<TaskWaker>>>>,
    count: Cell<usize>,
    mailbox: Arc<Address>,
}

impl Wakers {
    pub fn new(mailbox: Arc<Address>) -> Wakers {
        Wakers { by_slot: RefCell::default(), count: Cell::new(0), mailbox }
    }

    /// The waker for a poll. While a clone of the last one lives, the task gets that one again, so
    /// that a future which asks `will_wake` need not replace what it holds.
    pub fn get_or_make(&self, task: Key) -> Arc<TaskWaker> {
        self.with_entry(task, Weak::upgrade).flatten().unwrap_or_else(|| {
            let waker = self.make(task);
            self.remember(&waker);
            waker
        })
    }

    pub fn make(&self, task: Key) -> Arc<TaskWaker> {
        Arc::new(TaskWaker {
            task: AtomicKey::new(task),
            owner: current::running(),
            mailbox: Arc::clone(&self.mailbox),
            is_in_mailbox: AtomicBool::new(false),
        })
    }

    pub fn remember(&self, waker: &Arc<TaskWaker>) {
        let (mut by_slot, slot) = (self.by_slot.borrow_mut(), waker.task.get().slot() as usize);
        if slot >= by_slot.len() {
            by_slot.resize_with(slot + 1, || None);
        }
        if by_slot[slot].replace(downgrade(waker)).is_none() {
            self.count.update(|count| count + 1);
        }
    }

    /// A finished task's waker keeps nothing alive, whoever holds it.
    pub fn forget(&self, task: Key) {
        if self.count.get() > 0 {
            self.remove(task);
        }
    }

    #[cold]
    fn remove(&self, task: Key) {
        if self.by_slot.borrow_mut().get_mut(task.slot() as usize).and_then(Option::take).is_some()
        {
            self.count.update(|count| count - 1);
        }
    }

    pub fn knows(&self, task: Key) -> bool {
        self.count.get() > 0 && self.with_entry(task, |_| ()).is_some()
    }

    fn has_owners(&self, task: Key) -> bool {
        self.with_entry(task, Weak::strong_count).is_some_and(|owners| owners > 0)
    }

    fn with_entry<R>(&self, task: Key, action: impl FnOnce(&Weak<TaskWaker>) -> R) -> Option<R> {
        self.by_slot.borrow().get(task.slot() as usize)?.as_ref().map(action)
    }
}
