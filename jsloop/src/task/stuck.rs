//! Tasks that nothing can resume: freeing them, and listing them for the watchdog.
//!
//! JavaScript's garbage collector frees an async function that awaits a promise which nobody can
//! settle. Here the promise drops its reactions when its last resolver goes, and the task hears of
//! that. A task that stopped at some other future is kept, since in Rust `pending().await` is a
//! way to keep its variables alive.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Tasks, shortcuts};
use crate::memory::Key;
use crate::position::Position;

/// What a suspended task waits for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum WaitsFor {
    /// A future that answered `Pending` and kept no waker.
    Nothing,
    /// The promise that it awaits on this line.
    Promise(Position),
    /// Somebody holds its waker.
    Wake,
}

/// How many tasks were started on each line and wait for each thing.
pub(crate) type Suspended = BTreeMap<(Position, WaitsFor), usize>;

/// All that is kept of the tasks that were freed.
#[derive(Default)]
pub(super) struct Freed(RefCell<Suspended>);

impl Tasks {
    pub(super) fn lose_await(&self, task: Key) {
        if let Some(task) = self.table.borrow_mut().get_mut(task) {
            task.lose_await();
        }
        self.free_if_stuck(task);
    }

    #[cold]
    pub(super) fn free_if_stuck(&self, key: Key) {
        let group = self.table.borrow().get(key).and_then(|task| {
            let awaits_at = task.awaits_at.filter(|_| task.awaits_in_vain())?;
            Some((task.started_at.into(), WaitsFor::Promise(awaits_at.into())))
        });
        let Some(group) = group else { return };
        shortcuts::drop_cached_wakers(self);
        if !self.wakers.knows(key) {
            *self.freed.0.borrow_mut().entry(group).or_default() += 1;
            self.remove(key);
        }
    }

    /// The tasks that are in the table.
    pub fn suspended(&self) -> Suspended {
        self.add_suspended(Suspended::new())
    }

    /// Those, and the tasks that have been freed since the last call.
    pub fn suspended_or_freed(&self) -> Suspended {
        self.add_suspended(self.freed.0.take())
    }

    fn add_suspended(&self, mut groups: Suspended) -> Suspended {
        shortcuts::drop_cached_wakers(self);
        for (key, task) in self.table.borrow().iter().filter(|(_, task)| task.is_suspended()) {
            let waits_for = match task.awaits_at {
                _ if self.wakers.knows(key) => WaitsFor::Wake,
                Some(at) => WaitsFor::Promise(at.into()),
                None => WaitsFor::Nothing,
            };
            *groups.entry((task.started_at.into(), waits_for)).or_default() += 1;
        }
        groups
    }
}
