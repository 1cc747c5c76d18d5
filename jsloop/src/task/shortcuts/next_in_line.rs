//! Polls a task again at once when its `await` would be the very next microtask.
//!
//! **It skips** making the `await`'s job, putting the task away, going back to the drain, and
//! fetching the task again. The `await` takes a ticket with no job behind it, and still answers
//! `Pending`, since the rest of a `join!` has to run first.
//!
//! **The order cannot change.** It is used only when the promise is fulfilled, the microtask queue
//! is empty, and this poll is all that the running microtask does. The next thing that the loop
//! would do is then to poll this task. A trace shows each job, so it is not used while watched.
//!
//! **It gains** a factor of about two on such an `await`.

use std::task::Poll;

use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable};
use crate::task::Tasks;
use crate::task::state::{Cause, Task};

/// Says whether it could.
#[inline(always)]
pub(super) fn take_ticket(
    tasks: &Tasks,
    task: &Task,
    state: &mut AwaitState,
    awaited: impl Awaitable,
    at: Caller,
) -> bool {
    let (queues, microtasks) = (&*tasks.queues, tasks.queues.microtasks());
    if let Some(first_ticket) = awaited.first_ticket()
        && microtasks.is_empty()
        // Any other poll is only part of what its caller does.
        && (task.is_polled_for(Cause::Await) || task.is_polled_for(Cause::Wake))
        && !task.shortcuts.has_bare_ticket.get()
        && !awaited.is_rejected()
        // The watchdog counts this job too, and must get control back when its batch ends.
        && queues.count_job_early()
    {
        let offset = microtasks.next_ticket().wrapping_sub(first_ticket);
        microtasks.issue_bare_ticket();
        queues.note_caller(at);
        task.shortcuts.has_bare_ticket.set(true);
        *state = AwaitState { waiter: task.id.get(), offset };
        return true;
    }
    false
}

/// Calls `poll`, and again each time that it has stopped at an `await` with a bare ticket.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn while_next_in_line<T>(
    tasks: &Tasks,
    task: &Task,
    mut poll: impl FnMut() -> Poll<T>,
) -> Poll<T> {
    let ticket = CallOnDrop { tasks, task };
    loop {
        let answer = poll();
        if !ticket.call() || answer.is_ready() || task.is_cancelled() {
            std::mem::forget(ticket);
            return answer;
        }
        task.awaits_at.set(None);
    }
}

/// A task that panics with a bare ticket would otherwise hold up the queue.
struct CallOnDrop<'a> {
    tasks: &'a Tasks,
    task: &'a Task,
}

impl CallOnDrop<'_> {
    /// Says whether there was a ticket to call.
    #[inline(always)]
    fn call(&self) -> bool {
        let has_ticket = self.task.shortcuts.has_bare_ticket.get();
        if has_ticket {
            self.task.shortcuts.has_bare_ticket.set(false);
            self.tasks.queues.microtasks().call_bare_ticket();
        }
        has_ticket
    }
}

impl Drop for CallOnDrop<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.call();
    }
}
