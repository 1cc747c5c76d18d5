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

use std::cell::Cell;
use std::task::{Poll, Waker};

use crate::current::Part;
use crate::position::Caller;
use crate::promise::{AwaitState, Awaitable, Waiter};
use crate::spans::may_be_watched;
use crate::task::Tasks;
use crate::task::polling::Polled;
use crate::task::state::Cause;

/// How one poll stands with this shortcut.
pub struct NextInLine(Cell<Ticket>);

#[derive(Clone, Copy, PartialEq)]
enum Ticket {
    /// The poll is only part of what its caller does.
    NotOnOffer,
    OnOffer,
    Taken,
}

impl NextInLine {
    #[inline(always)]
    pub fn new(cause: Cause) -> NextInLine {
        let is_whole_microtask = matches!(cause, Cause::Await | Cause::Wake);
        NextInLine(Cell::new(if is_whole_microtask { Ticket::OnOffer } else { Ticket::NotOnOffer }))
    }
}

/// Begins an `await` with a bare ticket if it may, and otherwise with `plainly`.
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
        at: Caller,
        waker: &Waker,
        plainly: impl FnOnce(&Tasks, &mut AwaitState, A, Caller, &Waker),
    ) {
        plainly(tasks, state, awaited, at, waker);
    }
    Tasks::with(
        #[inline(always)]
        |tasks| {
            if !take_ticket(tasks, state, awaited, at, waker) {
                out_of_line(tasks, state, awaited, at, waker, plainly);
            }
        },
    );
}

#[inline(always)]
fn take_ticket(
    tasks: &Tasks,
    state: &mut AwaitState,
    awaited: impl Awaitable,
    at: Caller,
    waker: &Waker,
) -> bool {
    let queues = &*tasks.queues;
    tasks.polled.with(
        #[inline(always)]
        |polled| {
            if let (Some(polled), Some(first_ticket)) = (polled, awaited.first_ticket())
                && queues.microtasks().is_empty()
                && polled.shortcut.0.get() == Ticket::OnOffer
                && polled.owns(waker)
                && state.waiter.is_none()
                && !awaited.is_rejected()
                && !may_be_watched()
                // The watchdog counts this job too, and must get control back when its batch ends.
                && queues.count_job_early()
            {
                polled.shortcut.0.set(Ticket::Taken);
                queues.note_caller(at);
                let offset = queues.microtasks().issue_bare_ticket().wrapping_sub(first_ticket);
                *state = AwaitState { waiter: Some(Waiter::numbered(polled.number)), offset };
                return true;
            }
            false
        },
    )
}

/// Calls `poll`, and again each time that it has stopped at an `await` with a bare ticket.
#[inline(always)]
pub fn while_next_in_line(
    tasks: &Tasks,
    polled: &Polled,
    mut poll: impl FnMut() -> Poll<()>,
) -> Poll<()> {
    let is_on_offer = polled.shortcut.0.get() == Ticket::OnOffer;
    let ticket = CallOnDrop { tasks, polled, is_on_offer };
    loop {
        let answer = poll();
        if answer.is_ready() || !ticket.call() {
            return answer;
        }
        polled.awaits_at.set(None);
    }
}

/// A task that finishes or panics with a bare ticket would otherwise hold up the queue.
struct CallOnDrop<'a> {
    tasks: &'a Tasks,
    polled: &'a Polled,
    is_on_offer: bool,
}

impl CallOnDrop<'_> {
    /// Says whether there was a ticket to call.
    #[inline(always)]
    fn call(&self) -> bool {
        let is_taken = self.is_on_offer && self.polled.shortcut.0.get() == Ticket::Taken;
        if is_taken {
            self.polled.shortcut.0.set(Ticket::OnOffer);
            self.tasks.queues.microtasks().call_bare_ticket();
        }
        is_taken
    }
}

impl Drop for CallOnDrop<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.call();
    }
}
