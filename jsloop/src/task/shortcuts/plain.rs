//! What each point of attachment does without its shortcut.

use std::task::{Poll, Waker};

use crate::current::Part;
use crate::memory::Scoped;
use crate::position::Caller;
use crate::promise::AwaitState;
use crate::task::Tasks;
use crate::task::state::Task;
use crate::task::trace::into_waker;

/// The innermost poll in progress.
#[derive(Default)]
pub struct Polls {
    task: Scoped<Task>,
    waker: Scoped<Waker>,
}

/// Gives `poll` the task's waker. Meanwhile, an `await` can ask the two questions below.
pub fn with_waker<R>(tasks: &Tasks, task: &Task, poll: impl FnOnce(&Waker) -> R) -> R {
    let waker = into_waker(tasks.wakers.get_or_make(task.key.get()));
    tasks.polls.task.set(task, || tasks.polls.waker.set(&waker, || poll(&waker)))
}

/// Which task is being polled?
pub fn with_polled<R>(tasks: &Tasks, look: impl FnOnce(Option<&Task>) -> R) -> R {
    tasks.polls.task.with(look)
}

/// Is this the very waker that the poll was given, and not a combinator's own?
pub fn has_lent(tasks: &Tasks, waker: &Waker) -> bool {
    tasks.polls.waker.with(|lent| lent.is_some_and(|lent| std::ptr::eq(lent, waker)))
}

pub fn drop_cached_wakers(_: &Tasks) {}

#[track_caller]
pub fn wait<A>(
    state: &mut AwaitState,
    awaited: A,
    at: Caller,
    waker: &Waker,
    plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
) {
    Tasks::with(|tasks| plainly(tasks, state, awaited, at, waker));
}

pub fn while_next_in_line<T>(_: &Tasks, _: &Task, mut poll: impl FnMut() -> Poll<T>) -> Poll<T> {
    poll()
}

pub fn spawn<F, P>(
    tasks: &Tasks,
    call: (&'static str, Caller),
    function: F,
    plainly: impl FnOnce(&Tasks, (&'static str, Caller), F) -> P,
) -> P {
    plainly(tasks, call, function)
}
