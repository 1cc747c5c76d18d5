//! What each point of attachment does without its shortcut.

use std::task::{Poll, Waker};

use crate::current::Part;
use crate::memory::Scoped;
use crate::position::Caller;
use crate::promise::AwaitState;
use crate::task::Tasks;
use crate::task::state::{Cause, Task};
use crate::task::trace::into_waker;

/// The waker of the innermost poll in progress.
#[derive(Default)]
pub struct Lending(Scoped<Waker>);

pub fn with_waker<R>(tasks: &Tasks, task: &Task, poll: impl FnOnce(&Waker) -> R) -> R {
    let waker = into_waker(tasks.wakers.get_or_make(task.key.get()));
    tasks.lending.0.set(&waker, || poll(&waker))
}

/// Whether this is the very waker that the poll was given, and not a combinator's own.
pub fn has_lent(tasks: &Tasks, waker: &Waker) -> bool {
    tasks.lending.0.with(|lent| lent.is_some_and(|lent| std::ptr::eq(lent, waker)))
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

pub fn while_next_in_line<T>(
    _: &Tasks,
    _: &Task,
    _: Cause,
    mut poll: impl FnMut() -> Poll<T>,
) -> Poll<T> {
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
