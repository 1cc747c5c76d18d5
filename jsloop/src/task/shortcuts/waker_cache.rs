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
//! **It gains** a factor of four to five on a call, a wake, or an `await` that leaves its poll.

use std::cell::Cell;
use std::mem::{self, offset_of};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{Ordering, fence};
use std::task::Waker;

use crate::memory::{Key, Levels};
use crate::os;
use crate::task::Tasks;
use crate::task::state::Task;
use crate::task::trace::into_waker;
use crate::task::waker::TaskWaker;

/// Enough for a few tasks that take turns.
const KEPT: usize = 16;

#[derive(Default)]
pub struct Polls {
    /// Polls nest, so there is one for each depth.
    lenders: Levels<Lender, Task>,
    /// The wakers that belong to a task for good, found by its slot.
    kept: [Cell<Option<Cached>>; KEPT],
}

#[repr(C)] // The lent waker then lies where its lender does.
struct Lender {
    /// Between polls, a spare that nobody has cloned.
    lent: Cached,
    /// That spare, while a task's own waker is lent in its place.
    set_aside: Option<Cached>,
    /// With more references than this, the lent waker is its task's. It is 0 if that is known.
    owners_if_spare: usize,
}

#[repr(C)]
struct Cached {
    waker: Waker,
    /// What `waker` points to. These are the cache's two references.
    inner: Arc<TaskWaker>,
}

/// Lends `poll` a waker for the task.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn with_waker<R>(tasks: &Tasks, task: &Task, poll: impl FnOnce(&Waker) -> R) -> R {
    let (key, has_own_waker) = (task.key.get(), task.shortcuts.has_own_waker.get());
    tasks.polls.lenders.enter(
        task,
        || Lender { lent: new_spare(tasks), set_aside: None, owners_if_spare: 2 },
        |lender| {
            if has_own_waker {
                std::hint::cold_path();
                lend_own_waker(tasks, task, lender);
            }
            // Another thread may have had a clone during the last poll. This orders its use first.
            fence(Ordering::Acquire);
            lender.lent.inner.task.set(key);
            let guard = KeepOnDrop { tasks, task, lender };
            poll(&guard.lender.lent.waker)
        },
    )
}

#[inline(always)]
pub fn with_polled<R>(tasks: &Tasks, look: impl FnOnce(Option<&Task>) -> R) -> R {
    tasks.polls.lenders.with_subject(look)
}

#[inline(always)]
pub fn has_lent(tasks: &Tasks, waker: &Waker) -> bool {
    let lent = tasks.polls.lenders.innermost_address() + offset_of!(Lender, lent.waker);
    ptr::from_ref(waker).addr() == lent
}

/// Leaves a spare with the lender again, even if the poll panics.
struct KeepOnDrop<'a> {
    tasks: &'a Tasks,
    task: &'a Task,
    lender: &'a mut Lender,
}

impl Drop for KeepOnDrop<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if os::owners(&self.lender.lent.inner) > self.lender.owners_if_spare {
            std::hint::cold_path();
            keep(self.tasks, self.task, self.lender);
        }
    }
}

/// It lends the spare after all, if every clone of the task's waker has gone meanwhile.
#[inline(never)]
fn lend_own_waker(tasks: &Tasks, task: &Task, lender: &mut Lender) {
    let key = task.key.get();
    let own = match tasks.polls.kept_for(key).take().filter(|kept| kept.inner.task.get() == key) {
        Some(kept) => kept,
        None if tasks.wakers.knows(key) => Cached::new(tasks.wakers.get_or_make(key)),
        None => return task.shortcuts.has_own_waker.set(false),
    };
    lender.set_aside = Some(mem::replace(&mut lender.lent, own));
    lender.owners_if_spare = 0;
}

#[inline(never)]
fn keep(tasks: &Tasks, task: &Task, lender: &mut Lender) {
    let spare = lender.set_aside.take().unwrap_or_else(|| {
        tasks.wakers.remember(&lender.lent.inner);
        task.shortcuts.has_own_waker.set(true);
        new_spare(tasks)
    });
    lender.owners_if_spare = 2;
    tasks.polls.kept_for(task.key.get()).set(Some(mem::replace(&mut lender.lent, spare)));
}

fn new_spare(tasks: &Tasks) -> Cached {
    Cached::new(tasks.wakers.make(Key::NOWHERE))
}

/// From now on, only a waker that somebody else holds counts as held.
pub fn drop_cached_wakers(tasks: &Tasks) {
    tasks.polls.kept.iter().for_each(|kept| kept.set(None));
}

impl Polls {
    fn kept_for(&self, task: Key) -> &Cell<Option<Cached>> {
        &self.kept[task.slot() as usize % KEPT]
    }
}

impl Cached {
    fn new(inner: Arc<TaskWaker>) -> Cached {
        Cached { waker: into_waker(Arc::clone(&inner)), inner }
    }
}
