//! Where the two shortcuts for an `await` are tried.

use std::task::Waker;

use super::{has_lent, lone_await, next_in_line};
use crate::current::Part;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable};
use crate::spans::may_be_watched;
use crate::task::Tasks;

/// Says whether a shortcut has begun this `await`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn begin_await(
    state: &mut AwaitState,
    awaited: impl Awaitable,
    at: Caller,
    waker: &Waker,
) -> bool {
    Tasks::try_with(
        #[inline(always)]
        |tasks| {
            let Some(tasks) = tasks else { return false };
            tasks.polled.with(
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
