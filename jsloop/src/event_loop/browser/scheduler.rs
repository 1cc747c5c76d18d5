//! A browser's tasks of different urgency: `scheduler.postTask`, `scheduler.yield`,
//! `requestIdleCallback`, and the user's input.
//!
//! Input runs first, then user-blocking tasks, then ordinary ones (timers, messages and
//! user-visible tasks), then background tasks, and idle callbacks last. A continuation goes ahead
//! of the tasks of its own priority.
//!
//! ```
//! use jsloop::prelude::*;
//! use jsloop::scheduler::{self, Priority};
//!
//! #[jsloop::main(host = "browser")]
//! async fn main() {
//!     scheduler::post_task(Priority::Background, || log!("4"));
//!     set_timeout(|| log!("3"), 0);
//!     scheduler::post_task(Priority::UserBlocking, || log!("1"));
//!     let _ = scheduler::yield_now(Priority::UserVisible).await;
//!     log!("2");
//! }
//! ```
//!
//! Each function here that queues something panics if no loop is running, or on a Node host.

use std::panic::Location;
use std::time::Duration;

use super::Rank;
use crate::clock::{MILLISECOND, Millis, Moment, Nanos, nanos};
use crate::completion::Completion;
use crate::event_loop::{current, with_owner};
use crate::job::Job;
use crate::key::owner_of;
use crate::promise::Promise;
use crate::spans::Kind;
pub use crate::spans::Priority;

/// `scheduler.postTask`: runs `callback` as a task of this priority.
#[track_caller]
pub fn post_task<R: Completion>(
    priority: Priority,
    callback: impl FnOnce() -> R + 'static,
) -> PostedTask {
    post_delayed_task(priority, 0, callback)
}

/// `scheduler.postTask` with a `delay`: the task joins its queue after `ms`.
#[track_caller]
pub fn post_delayed_task<R: Completion>(
    priority: Priority,
    ms: impl Millis,
    callback: impl FnOnce() -> R + 'static,
) -> PostedTask {
    let delay = Some(nanos(ms.duration())).filter(|delay| *delay > 0);
    post(Kind::Posted, task_rank(priority), Some(priority), delay, callback)
}

/// `scheduler.yield()`: a promise that is fulfilled by a continuation of this priority. JavaScript
/// takes the priority from the task that is running; here it is said.
#[track_caller]
pub fn yield_now(priority: Priority) -> Promise<()> {
    let (promise, resolver) = Promise::with_resolvers();
    post_continuation(priority, move || resolver.resolve(()));
    promise
}

/// Runs `callback` as a continuation: ahead of the tasks of this priority, and behind those of a
/// higher one.
#[track_caller]
pub fn post_continuation<R: Completion>(
    priority: Priority,
    callback: impl FnOnce() -> R + 'static,
) -> PostedTask {
    post(Kind::Continuation, continuation_rank(priority), Some(priority), None, callback)
}

/// `requestIdleCallback`: runs `callback` when there is nothing else to do, or as an ordinary task
/// once `timeout` has passed.
#[track_caller]
pub fn request_idle_callback<R: Completion>(
    callback: impl FnOnce(IdleDeadline) -> R + 'static,
    timeout: Option<Duration>,
) -> PostedTask {
    let call = || callback(IdleDeadline(current().browser.idle_period.end_for_callback()));
    post(Kind::Idle, Rank::Idle, None, timeout.map(nanos), call)
}

/// Plays a user who clicks or types `ms` from now. `handle` then runs ahead of every other task,
/// and a frame that the page has asked for follows at once.
#[track_caller]
pub fn post_input<R: Completion>(
    ms: impl Millis,
    handle: impl FnOnce() -> R + 'static,
) -> PostedTask {
    let core = current();
    let late = core.time.jitter(Moment::Request(core.spans.position(Location::caller())));
    let delay = nanos(ms.duration()).saturating_add(Nanos::from(late) * MILLISECOND);
    post(Kind::Input, Rank::Input, None, Some(delay), handle)
}

/// A handle to a task that waits, which does what a `TaskController` does. Once the task has run,
/// its methods do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PostedTask(u64);

impl PostedTask {
    /// The task never runs: `controller.abort()`, or `cancelIdleCallback`.
    pub fn cancel(self) {
        with_owner(owner_of(self.0), |core| {
            let job = core.browser.posted.borrow_mut().remove(self.0);
            drop(job);
        });
    }

    /// `controller.setPriority`. The task stays behind those of its new priority that were queued
    /// before it. Input and idle callbacks have no priority, and are left as they are.
    pub fn set_priority(self, priority: Priority) {
        use Rank::*;
        with_owner(owner_of(self.0), |core| {
            let changed = core.browser.posted.borrow_mut().change_rank(self.0, |rank| match rank {
                UserBlocking | Ordinary | Background => task_rank(priority),
                UserBlockingContinuation | Continuation | BackgroundContinuation => {
                    continuation_rank(priority)
                }
                Input | UrgentFrame | Idle => rank,
            });
            changed.inspect(|&work| core.spans.priority(work, priority));
        });
    }
}

/// Tells an idle callback how long it may take.
#[derive(Clone, Copy, Debug)]
pub struct IdleDeadline(Option<Nanos>);

impl IdleDeadline {
    /// What is left of the idle period: at most 50 ms, and less if a frame or a timer is due sooner.
    pub fn time_remaining(self) -> Duration {
        Duration::from_nanos(self.0.unwrap_or(0)).saturating_sub(crate::now())
    }

    /// Whether the callback runs because its timeout has passed.
    pub fn did_timeout(self) -> bool {
        self.0.is_none()
    }
}

fn task_rank(priority: Priority) -> Rank {
    match priority {
        Priority::UserBlocking => Rank::UserBlocking,
        Priority::UserVisible => Rank::Ordinary,
        Priority::Background => Rank::Background,
    }
}

fn continuation_rank(priority: Priority) -> Rank {
    match priority {
        Priority::UserBlocking => Rank::UserBlockingContinuation,
        Priority::UserVisible => Rank::Continuation,
        Priority::Background => Rank::BackgroundContinuation,
    }
}

#[track_caller]
fn post<R: Completion>(
    kind: Kind,
    rank: Rank,
    priority: Option<Priority>,
    delay: Option<Nanos>,
    callback: impl FnOnce() -> R + 'static,
) -> PostedTask {
    let core = current();
    assert!(
        core.host.has_frames(),
        "Node has no `scheduler`: use `set_immediate`, or use the browser host"
    );
    let job = Job::new(move || callback().into_result());
    let (job, work) = core.spans.track(kind, Location::caller(), job);
    let timing = delay.map(|delay| (delay, core.time.timer_now().saturating_add(delay)));
    timing.inspect(|&(_, due)| core.time.note_deadline(due));
    priority.inspect(|&priority| core.spans.priority(work, priority));
    core.spans.enqueue(work, timing.map(|(delay, due)| ((delay / MILLISECOND) as u32, due)));

    let mut posted = core.browser.posted.borrow_mut();
    let serial = posted.add(job, work, rank, timing.map(|(_, due)| due));
    if delay.is_none() && rank != Rank::Idle {
        core.spans.due(posted.make_ready(serial, core.macrotasks.arrive()));
    }
    PostedTask(serial)
}
