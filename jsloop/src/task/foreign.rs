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
use crate::current::Part;
use crate::memory::Key;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable, Waiter};

#[derive(Default)]
pub(super) struct ForeignWakers {
    /// One for each such `await` whose job has not run yet.
    waiting: RefCell<FxHashMap<Waiter, Waker>>,
    /// `Some` while one of those is being woken: the tasks that it has woken in its turn.
    woken: RefCell<Option<Vec<Key>>>,
}

impl ForeignWakers {
    /// Takes over the wake of a task, if it comes from a foreign waker that an `await` is waking.
    pub fn intercept(&self, task: Key) -> bool {
        self.woken.borrow_mut().as_mut().map(|woken| woken.push(task)).is_some()
    }

    fn take(&self, waiter: Waiter) -> Option<Waker> {
        self.waiting.borrow_mut().remove(&waiter)
    }
}

impl Tasks {
    /// Attaches a reaction that wakes `waker`, unless the `await` has one for that waker already.
    #[cold]
    pub(super) fn wait_with_foreign_waker(
        &self,
        state: &mut AwaitState,
        awaited: impl Awaitable,
        at: Caller,
        waker: &Waker,
    ) {
        let waiting = &self.foreign.waiting;
        if waiting.borrow().get(&state.waiter).is_some_and(|kept| kept.will_wake(waker)) {
            return;
        }
        let (waiter, waker) = (self.next_id(), waker.clone());
        waiting.borrow_mut().insert(waiter, waker);
        let kept = Kept(waiter);
        let offset = awaited.subscribe(at, move || {
            Tasks::with(|tasks| tasks.wake_foreign(kept));
            Ok(())
        });
        *state = AwaitState { waiter, offset };
    }

    fn wake_foreign(&self, kept: Kept) {
        let Some(waker) = self.foreign.take(kept.0) else { return };
        self.foreign.woken.replace(Some(Vec::new()));
        waker.wake();
        for task in self.foreign.woken.take().into_iter().flatten() {
            self.resume(task, Cause::Other);
        }
    }
}

/// Drops the waker along with its job, if that never runs.
struct Kept(Waiter);

impl Drop for Kept {
    fn drop(&mut self) {
        Tasks::try_with(|tasks| tasks?.foreign.take(self.0));
    }
}
