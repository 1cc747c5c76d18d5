//! Begins an `await` that has its promise to itself, without making a reaction.
//!
//! **It skips** the promise's list. If the promise is fulfilled, the job goes straight to the microtask
//! queue. If it is pending and nothing else waits for it, the task's key is left where the list's
//! handle would be. That becomes the same job as soon as one is needed: when the promise settles, is
//! abandoned, or gets a second reaction.
//!
//! **The order cannot change**, because the same job is queued at the same moment, and is first among
//! a pending promise's reactions either way. A trace shows each job as it is made, so this is not
//! used while watched.
//!
//! **It gains** about a quarter of the cost of such an `await`.

use crate::job::Job;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable};
use crate::task::Tasks;
use crate::task::awaiting::Resumption;
use crate::task::state::Task;

/// Says whether it could.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn begin(
    tasks: &Tasks,
    task: &Task,
    state: &mut AwaitState,
    awaited: impl Awaitable,
    at: Caller,
) -> bool {
    let (queues, key) = (&*tasks.queues, task.key.get());
    let note = |state: &mut AwaitState, offset| {
        queues.note_caller(at);
        task.awaits_at.set(Some(at));
        task.add_await();
        *state = AwaitState { waiter: task.id.get(), offset };
    };
    match awaited.first_ticket() {
        Some(first) if !awaited.is_rejected() => {
            note(state, queues.microtasks().next_ticket().wrapping_sub(first));
            queues.microtasks().push(Job::new(Resumption::job(key)));
        }
        None if awaited.subscribe_alone(key) => note(state, 0),
        _ => return false,
    }
    true
}
