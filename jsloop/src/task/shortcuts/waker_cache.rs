//! Keeps a few wakers between polls.
//!
//! **It skips** making a waker for each poll and dropping it afterwards: one allocation and about
//! eight atomic operations. A waker that nobody has cloned is simply pointed at the next task.
//!
//! **The order cannot change**, because a waker is pointed elsewhere only while the cache holds the
//! only references to it. A cached waker could make the loop believe that somebody may still wake
//! its task, so the cache lets go before the loop asks that.
//!
//! **It gains** a factor of about four on an `await` or a wake.

use std::cell::Cell;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};
use std::task::Waker;

use crate::memory::Key;
use crate::os;
use crate::task::Tasks;
use crate::task::trace::into_waker;
use crate::task::waker::TaskWaker;

/// Enough for a few tasks that take turns, and for calls nested this deep.
const ENTRIES: usize = 16;

/// A task's entry is found by its slot. It is empty while it is lent out.
#[derive(Default)]
pub struct WakerCache([Cell<Option<Box<Entry>>>; ENTRIES]);

pub(super) struct Entry {
    task: Key,
    waker: Waker,
    /// What `waker` points to. These are the cache's two references.
    inner: Arc<TaskWaker>,
    /// Somebody has cloned it, so `Wakers` remembers it as this task's.
    is_remembered: bool,
}

/// A waker that goes back to the cache when the poll is over.
pub struct Lent<'a> {
    tasks: &'a Tasks,
    entry: Option<Box<Entry>>,
}

#[inline(always)]
pub fn waker_for(tasks: &Tasks, task: Key) -> Lent<'_> {
    let entry = match tasks.waker_cache.entry(task).take() {
        Some(entry) if entry.task == task => entry,
        Some(mut entry) if !entry.is_remembered && !tasks.wakers.knows(task) => {
            entry.point_at(task);
            entry
        }
        other => replace(tasks, task, other),
    };
    Lent { tasks, entry: Some(entry) }
}

#[cold]
#[inline(never)]
fn replace(tasks: &Tasks, task: Key, other: Option<Box<Entry>>) -> Box<Entry> {
    drop(other);
    Box::new(Entry::new(tasks, task))
}

/// From now on, only a waker that somebody else holds counts as held.
pub fn drop_cached_wakers(tasks: &Tasks) {
    for entry in &tasks.waker_cache.0 {
        entry.set(entry.take().filter(|entry| !entry.is_remembered));
    }
}

impl WakerCache {
    #[inline(always)]
    fn entry(&self, task: Key) -> &Cell<Option<Box<Entry>>> {
        &self.0[task.slot() as usize % ENTRIES]
    }
}

impl Entry {
    pub fn new(tasks: &Tasks, task: Key) -> Entry {
        let is_remembered = tasks.wakers.knows(task);
        let inner =
            if is_remembered { tasks.wakers.get_or_make(task) } else { tasks.wakers.make(task) };
        Entry { task, waker: into_waker(Arc::clone(&inner)), inner, is_remembered }
    }

    #[inline(always)]
    pub fn task(&self) -> Key {
        self.task
    }

    #[inline(always)]
    pub fn waker(&self) -> &Waker {
        &self.waker
    }

    /// Whether somebody else holds a clone.
    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        os::owners(&self.inner) > 2
    }

    /// Puts it in the cache after a poll.
    #[inline(always)]
    pub fn give_back(mut self: Box<Self>, tasks: &Tasks) {
        if self.is_shared() && !self.is_remembered {
            self.remember(tasks);
        }
        tasks.waker_cache.entry(self.task).set(Some(self));
    }

    #[inline(always)]
    pub fn point_at(&mut self, task: Key) {
        // Another thread may have had a clone during the last poll. This orders its use before ours.
        fence(Ordering::Acquire);
        self.task = task;
        self.inner.task.set(task);
    }

    #[cold]
    #[inline(never)]
    fn remember(&mut self, tasks: &Tasks) {
        self.is_remembered = true;
        // After a panic, the task has been removed already.
        if tasks.table.borrow().get(self.task).is_some() {
            tasks.wakers.remember(&self.inner);
        }
    }
}

impl Deref for Lent<'_> {
    type Target = Waker;

    #[inline(always)]
    fn deref(&self) -> &Waker {
        &self.entry.as_ref().expect("it is taken only by `drop`").waker
    }
}

impl Drop for Lent<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(entry) = self.entry.take() {
            entry.give_back(self.tasks);
        }
    }
}
