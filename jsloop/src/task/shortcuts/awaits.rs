//! Where the two shortcuts for an `await` are tried.

use std::task::Waker;

use super::{lone_await, next_in_line};
use crate::current::Part;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable, Waiter};
use crate::spans::may_be_watched;
use crate::task::Tasks;

/// Begins an `await` by a shortcut if one applies, and otherwise with `plainly`.
#[cfg_attr(not(debug_assertions), inline(always))]
#[track_caller]
pub fn begin_await<A: Awaitable>(
    state: &mut AwaitState,
    awaited: A,
    (at, waker): (Caller, &Waker),
    plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
) {
    // The plain way stays out of line, so that it is not copied into every `.await`.
    #[inline(never)]
    fn out_of_line<A>(
        tasks: &Tasks,
        state: &mut AwaitState,
        awaited: A,
        (at, waker): (Caller, &Waker),
        plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
    ) {
        plainly(tasks, state, awaited, at, waker);
    }
    Tasks::with(
        #[inline(always)]
        |tasks| {
            let has_begun = tasks.polled.with(
                #[inline(always)]
                |task| {
                    let Some(task) = task else { return false };
                    tasks.has_lent(waker)
                        && state.waiter == Waiter::NOBODY
                        && !may_be_watched()
                        && (next_in_line::take_ticket(tasks, task, state, awaited, at)
                            || lone_await::begin(tasks, task, state, awaited, at))
                },
            );
            if !has_begun {
                out_of_line(tasks, state, awaited, (at, waker), plainly);
            }
        },
    );
}
