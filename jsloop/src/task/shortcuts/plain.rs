//! What each point of attachment does without its shortcut.

use std::task::{Poll, Waker};

use crate::current::Part;
use crate::memory::Key;
use crate::position::Caller;
use crate::promise::AwaitState;
use crate::task::Tasks;
use crate::task::polling::Polled;
use crate::task::state::Cause;
use crate::task::trace::into_waker;

#[derive(Default)]
pub struct WakerCache;

pub fn waker_for(tasks: &Tasks, task: Key) -> Box<Waker> {
    Box::new(into_waker(tasks.wakers.get_or_make(task)))
}

pub fn drop_cached_wakers(_: &Tasks) {}

pub struct NextInLine;

impl NextInLine {
    pub fn new(_: Cause) -> NextInLine {
        NextInLine
    }
}

#[track_caller]
pub fn begin_await<A>(
    state: &mut AwaitState,
    awaited: A,
    (at, waker): (Caller, &Waker),
    plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
) {
    Tasks::with(|tasks| plainly(tasks, state, awaited, at, waker));
}

pub fn while_next_in_line(_: &Tasks, _: &Polled, mut poll: impl FnMut() -> Poll<()>) -> Poll<()> {
    poll()
}

#[derive(Default)]
pub struct SpareTasks;

pub fn spawn<F, P>(
    tasks: &Tasks,
    (name, at): (&'static str, Caller),
    future: F,
    plainly: impl FnOnce(&Tasks, &'static str, Caller, F) -> P,
) -> P {
    plainly(tasks, name, at, future)
}
