//! An `await` that is polled with somebody else's waker. Safe to skip on a first reading.
//!
//! A combinator such as `FuturesUnordered` gives each of its futures a waker of its own, so as to
//! learn which one to poll. The `await` has to wake that waker, which then wakes the task. But a
//! wake costs a microtask, and the `await` has had its one. So the task is polled in this microtask.

use std::cell::RefCell;
use std::num::NonZero;
use std::task::Waker;

use rustc_hash::FxHashMap;

use super::Tasks;
use super::state::Cause;
use crate::current;
use crate::memory::Key;
use crate::promise::Waiter;

#[derive(Default)]
pub(super) struct ForeignWakers {
    /// One for each such `await` whose job has not run yet.
    waiting: RefCell<FxHashMap<NonZero<u32>, Waker>>,
    /// `Some` while one of those is being woken: the tasks that it has woken in its turn.
    woken: RefCell<Option<Vec<Key>>>,
}

impl ForeignWakers {
    /// Takes over the wake of a task, if it comes from a foreign waker that an `await` is waking.
    pub fn intercept(&self, task: Key) -> bool {
        self.woken.borrow_mut().as_mut().map(|woken| woken.push(task)).is_some()
    }

    pub fn take(&self, number: NonZero<u32>) -> Option<Waker> {
        self.waiting.borrow_mut().remove(&number)
    }
}

impl Tasks {
    /// Keeps a clone of `waker` as a new waiter, unless `earlier` will wake the same one.
    #[cold]
    pub(super) fn keep_foreign(&self, waker: &Waker, earlier: Option<Waiter>) -> Option<Waiter> {
        let (owner, waiting) = (current::running(), &self.foreign.waiting);
        if let Some(earlier) = earlier.filter(|earlier| earlier.owner == owner)
            && waiting.borrow().get(&earlier.number).is_some_and(|kept| kept.will_wake(waker))
        {
            return None;
        }
        let (number, waker) = (self.next_number(), waker.clone());
        waiting.borrow_mut().insert(number, waker);
        Some(Waiter { owner, number })
    }

    #[cold]
    pub(super) fn wake_foreign(&self, number: NonZero<u32>) {
        let Some(waker) = self.foreign.take(number) else { return };
        self.foreign.woken.replace(Some(Vec::new()));
        waker.wake();
        for task in self.foreign.woken.take().into_iter().flatten() {
            self.resume(task, Cause::ForeignAwait);
        }
    }
}
