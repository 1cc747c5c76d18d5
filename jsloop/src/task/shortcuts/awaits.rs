//! Where the two shortcuts for an `await` are tried.

use std::task::Waker;

use super::{has_lent, lone_await, next_in_line, with_polled};
use crate::current::Part;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable};
use crate::spans::may_be_watched;
use crate::task::Tasks;

/// This is a call so that what is left of an `await` is small, and the compiler copies it into the
/// async function unasked. Every way through it ends in at most one more, so it saves no registers.
#[inline(never)]
#[track_caller]
pub fn wait<A: Awaitable>(
    state: &mut AwaitState,
    awaited: A,
    at: Caller,
    waker: &Waker,
    plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
) {
    if state.has_begun() || !begin(state, awaited, at, waker) {
        wait_plainly(state, awaited, at, waker, plainly);
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn wait_plainly<A>(
    state: &mut AwaitState,
    awaited: A,
    at: Caller,
    waker: &Waker,
    plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
) {
    Tasks::with(|tasks| plainly(tasks, state, awaited, at, waker));
}

/// Says whether a shortcut has begun this `await`.
#[inline(always)]
fn begin(state: &mut AwaitState, awaited: impl Awaitable, at: Caller, waker: &Waker) -> bool {
    Tasks::try_with(
        #[inline(always)]
        |tasks| {
            let Some(tasks) = tasks else { return false };
            with_polled(
                tasks,
                #[inline(always)]
                |task| {
                    let Some(task) = task else { return false };
                    has_lent(tasks, waker)
                        && !may_be_watched()
                        && (next_in_line::take_ticket(tasks, task, state, awaited, at)
                            || lone_await::begin(tasks, task, state, awaited, at))
                },
            )
        },
    )
}
