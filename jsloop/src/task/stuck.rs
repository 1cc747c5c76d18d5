//! Tasks that nothing can resume: freeing them, and listing them for the watchdog.
//!
//! JavaScript's garbage collector frees an async function that awaits a promise which nobody can
//! settle. Here the promise drops its reactions when its last resolver goes, and the task hears of
//! that. A task that stopped at some other future is kept, since in Rust `pending().await` is a
//! way to keep its variables alive.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::state::Task;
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
        let Some(task) = self.table.get(task) else { return };
        task.end_await();
        if task.awaits_in_vain() {
            self.free_unless_waker_is_held(task);
        }
    }

    #[cold]
    pub(super) fn free_unless_waker_is_held(&self, task: &Task) {
        let key = task.key.get();
        shortcuts::drop_cached_wakers(self);
        if !self.wakers.knows(key) {
            *self.freed.0.borrow_mut().entry(self.group_of(task)).or_default() += 1;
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
        for task in self.table.iter().filter(|task| task.is_suspended()) {
            *groups.entry(self.group_of(task)).or_default() += 1;
        }
        groups
    }

    fn group_of(&self, task: &Task) -> (Position, WaitsFor) {
        let waits_for = match task.awaits_at.get() {
            _ if self.wakers.knows(task.key.get()) => WaitsFor::Wake,
            Some(at) => WaitsFor::Promise(at.into()),
            None => WaitsFor::Nothing,
        };
        (task.started_at.get().into(), waits_for)
    }
}
