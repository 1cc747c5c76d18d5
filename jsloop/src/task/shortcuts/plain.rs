//! What each point of attachment does without its shortcut.

use std::task::{Poll, Waker};

use crate::position::Caller;
use crate::promise::AwaitState;
use crate::task::Tasks;
use crate::task::state::{Cause, Task};
use crate::task::trace::into_waker;

#[derive(Default)]
pub struct WakerCache;

pub fn with_waker<R>(tasks: &Tasks, task: &Task, poll: impl FnOnce(&Waker) -> R) -> R {
    poll(&into_waker(tasks.wakers.get_or_make(task.key.get())))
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
    (name, at): (&'static str, Caller),
    future: F,
    plainly: impl FnOnce(&Tasks, &'static str, Caller, F) -> P,
) -> P {
    plainly(tasks, name, at, future)
}
