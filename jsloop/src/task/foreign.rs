//! An `await` that is polled with somebody else's waker. Safe to skip on a first reading.
//!
//! A combinator such as `FuturesUnordered` gives each of its futures a waker of its own, so as to
//! learn which one to poll. The `await` has to wake that waker, which then wakes the task. But a
//! wake costs a microtask, and the `await` has had its one. So the task is polled in this microtask.

use std::cell::RefCell;
use std::task::Waker;

use rustc_hash::FxHashMap;

use super::Tasks;
use super::state::Cause;
use crate::current::{self, Part};
use crate::job::Job;
use crate::memory::Key;
use crate::promise::Waiter;

#[derive(Default)]
pub(super) struct ForeignWakers {
    /// One for each such `await` whose job has not run yet.
    waiting: RefCell<FxHashMap<Waiter, Waker>>,
    /// `Some` while one of those is being woken: the tasks that it has woken in its turn.
    woken: RefCell<Option<Vec<Key>>>,
}

impl ForeignWakers {
    /// Whether `waiter` will wake this same waker.
    pub fn is(&self, waiter: Waiter, waker: &Waker) -> bool {
        self.waiting.borrow().get(&waiter).is_some_and(|own| own.will_wake(waker))
    }

    /// Takes over the wake of a task, if it comes from a foreign waker that an `await` is waking.
    pub fn intercept(&self, task: Key) -> bool {
        self.woken.borrow_mut().as_mut().map(|woken| woken.push(task)).is_some()
    }

    fn take(&self, waiter: Waiter) -> Option<Waker> {
        self.waiting.borrow_mut().remove(&waiter)
    }
}

impl Tasks {
    /// Gives the waker a name as a waiter, and makes the job that will wake it.
    pub(super) fn begin_foreign_await(&self, waker: &Waker) -> (Waiter, Job) {
        let waiter = Waiter { owner: current::running(), number: self.next_number() };
        let waker = waker.clone();
        self.foreign.waiting.borrow_mut().insert(waiter, waker);
        let entry = Entry(waiter);
        let job = Job::new(move || {
            Tasks::with(|tasks| tasks.wake_foreign(entry));
            Ok(())
        });
        (waiter, job)
    }

    fn wake_foreign(&self, entry: Entry) {
        let Some(waker) = self.foreign.take(entry.0) else { return };
        self.foreign.woken.replace(Some(Vec::new()));
        waker.wake();
        for task in self.foreign.woken.take().into_iter().flatten() {
            self.resume(task, Cause::ForeignAwait);
        }
    }
}

/// Drops the waker along with its job, if that never runs.
struct Entry(Waiter);

impl Drop for Entry {
    fn drop(&mut self) {
        Tasks::try_with(|tasks| tasks?.foreign.take(self.0));
    }
}
