//! Keeps wakers between polls.
//!
//! **It skips** making a waker for each poll and dropping it afterwards: one allocation and about
//! eight atomic operations. A waker that nobody has cloned is simply pointed at the next task. One
//! that has been cloned is kept for a while, in case its task is polled again soon.
//!
//! **The order cannot change**, because a waker is pointed elsewhere only while the cache holds the
//! only references to it. A kept waker could make the loop believe that somebody may still wake its
//! task, so the cache lets go before the loop asks that.
//!
//! **It gains** a factor of three to five on a call, a wake, or an `await` that leaves its poll.

use std::cell::Cell;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};
use std::task::Waker;

use crate::memory::Key;
use crate::os;
use crate::task::Tasks;
use crate::task::state::Task;
use crate::task::trace::into_waker;
use crate::task::waker::TaskWaker;

/// Enough for a few tasks that take turns.
const KEPT: usize = 16;

#[derive(Default)]
pub struct WakerCache {
    /// Those that nobody has cloned. It is a stack, since polls nest.
    spares: Cell<Option<Box<Entry>>>,
    /// Those that belong to a task for good, found by its slot.
    kept: [Cell<Option<Box<Entry>>>; KEPT],
}

struct Entry {
    waker: Waker,
    /// What `waker` points to. These are the cache's two references.
    inner: Arc<TaskWaker>,
    /// How many references it may have and still be a spare. That is 0 once it belongs to a task.
    owners_if_spare: usize,
    next_spare: Option<Box<Entry>>,
}

/// Lends `poll` a waker for the task. If `poll` panics, the waker is simply dropped.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn with_waker<R>(tasks: &Tasks, task: &Task, poll: impl FnOnce(&Waker) -> R) -> R {
    let spares = &tasks.waker_cache.spares;
    // None of the forgotten values has anything to drop, which the compiler does not always see.
    let mut entry = if task.shortcuts.has_own_waker.get()
        && let Some(own) = own_waker(tasks, task)
    {
        own
    } else {
        let mut spare = spares.take().unwrap_or_else(|| new_spare(tasks, task.key.get()));
        mem::forget(spares.replace(spare.next_spare.take()));
        // Another thread may have had a clone during the last poll. This orders its use before ours.
        fence(Ordering::Acquire);
        spare.inner.task.set(task.key.get());
        spare
    };
    let answer = poll(&entry.waker);
    if os::owners(&entry.inner) > entry.owners_if_spare {
        keep(tasks, task, entry);
    } else {
        mem::forget(mem::replace(&mut entry.next_spare, spares.take()));
        mem::forget(spares.replace(Some(entry)));
    }
    answer
}

/// `None` if every clone of it has gone meanwhile.
#[inline(never)]
fn own_waker(tasks: &Tasks, task: &Task) -> Option<Box<Entry>> {
    let key = task.key.get();
    match tasks.waker_cache.kept_for(key).take() {
        Some(kept) if kept.inner.task.get() == key => Some(kept),
        other => own_waker_if_held(tasks, task, other),
    }
}

#[inline(never)]
fn own_waker_if_held(
    tasks: &Tasks,
    task: &Task,
    evicted: Option<Box<Entry>>,
) -> Option<Box<Entry>> {
    drop(evicted);
    let is_held = tasks.wakers.knows(task.key.get());
    task.shortcuts.has_own_waker.set(is_held);
    is_held.then(|| Entry::new(tasks.wakers.get_or_make(task.key.get()), 0))
}

#[cold]
#[inline(never)]
fn new_spare(tasks: &Tasks, task: Key) -> Box<Entry> {
    Entry::new(tasks.wakers.make(task), 2)
}

#[inline(never)]
fn keep(tasks: &Tasks, task: &Task, mut entry: Box<Entry>) {
    if mem::take(&mut entry.owners_if_spare) > 0 {
        tasks.wakers.remember(&entry.inner);
        task.shortcuts.has_own_waker.set(true);
    }
    tasks.waker_cache.kept_for(task.key.get()).set(Some(entry));
}

/// From now on, only a waker that somebody else holds counts as held.
pub fn drop_cached_wakers(tasks: &Tasks) {
    tasks.waker_cache.kept.iter().for_each(|entry| entry.set(None));
}

impl WakerCache {
    fn kept_for(&self, task: Key) -> &Cell<Option<Box<Entry>>> {
        &self.kept[task.slot() as usize % KEPT]
    }
}

/// One by one, since the stack is as tall as the deepest recursion was.
impl Drop for WakerCache {
    fn drop(&mut self) {
        while let Some(mut spare) = self.spares.take() {
            self.spares.set(spare.next_spare.take());
        }
    }
}

impl Entry {
    fn new(inner: Arc<TaskWaker>, owners_if_spare: usize) -> Box<Entry> {
        let waker = into_waker(Arc::clone(&inner));
        Box::new(Entry { waker, inner, owners_if_spare, next_spare: None })
    }
}
