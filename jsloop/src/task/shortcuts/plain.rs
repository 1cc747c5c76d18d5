//! What each point of attachment does without its shortcut.

use std::task::{Poll, Waker};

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

pub fn begin_await<A>(_: &mut AwaitState, _: A, _: Caller, _: &Waker) -> bool {
    false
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
