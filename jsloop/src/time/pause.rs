//! Four ways to wait: for a microtask, for a turn, for a time, and by blocking everything.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_core::FusedFuture;

use crate::clock::{Millis, nanos};
use crate::event_loop::{Core, current};
use crate::job::{Callback, Job};
use crate::position::Caller;
use crate::promise::Promise;
use crate::promise::awaiting::{Await, Awaited};
use crate::queues::queue::Ticket;
use crate::spans::Kind;
use crate::task::loan::Loan;
use crate::time::timers::set_timeout;

/// `await null`: the rest of the async function goes to the back of the microtask queue.
///
/// It lets other microtasks run, but no timer and no I/O. For that, use [`yield_to_loop`].
#[inline]
#[track_caller]
pub fn null() -> Null {
    Null { awaiting: Await::NOT_STARTED, at: Location::caller() }
}

/// The future that [`null`] returns.
#[must_use = "write `null().await`"]
pub struct Null {
    awaiting: Await,
    at: Caller,
}

impl Future for Null {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Null { awaiting, at } = self.get_mut();
        awaiting.poll(&Nothing, at, context.waker())
    }
}

/// `await` wraps a plain value in a promise that has settled already. This stands for that promise.
struct Nothing;

impl Awaited for Nothing {
    #[inline(always)]
    fn first_ticket(&self) -> Option<Ticket> {
        Some(0)
    }

    #[inline(always)]
    fn subscribe(&self, core: &Core, kind: Kind, at: Caller, resume: impl Callback) -> u64 {
        core.push_microtask(kind, at, resume)
    }

    #[inline(always)]
    fn subscribe_function(&self, loan: &Loan<'_>, at: Caller) -> u64 {
        loan.queue_resumption(at)
    }
}

impl FusedFuture for Null {
    fn is_terminated(&self) -> bool {
        self.awaiting == Await::OVER
    }
}

/// Resumes in a later task, so that timers, I/O and frames get their turn: the cure for starvation.
///
/// On Node it awaits an immediate. In a browser it goes to the back of the task queue.
///
/// ```
/// jsloop::block_on(async {
///     for _slice in 0..3 {
///         // A few milliseconds of work go here.
///         jsloop::yield_to_loop().await;
///     }
/// })
/// .unwrap();
/// ```
#[track_caller]
pub fn yield_to_loop() -> YieldToLoop {
    let (core, at) = (current(), Location::caller());
    let (promise, settler) = Promise::pending();
    let resume = Job::new(move || {
        settler.settle(Ok(()));
        Ok(())
    });
    core.spans.name_next(|| "yield_to_loop".into());
    if core.host.has_process() {
        core.push_immediate(at, resume);
    } else {
        core.queue_task(Kind::Event, at, resume);
    }
    YieldToLoop(promise)
}

/// The future that [`yield_to_loop`] returns.
#[must_use = "write `yield_to_loop().await`"]
pub struct YieldToLoop(Promise<()>);

impl Future for YieldToLoop {
    type Output = ();

    #[track_caller]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        Pin::new(&mut self.0).poll(context).map(drop)
    }
}

impl FusedFuture for YieldToLoop {
    fn is_terminated(&self) -> bool {
        self.0.is_terminated()
    }
}

/// `setTimeout` of `timers/promises`: a promise that a timer fulfils.
///
/// The timer starts now, not when the promise is awaited, and dropping the promise does not clear
/// it. [`AbortSignal::sleep`](crate::events::AbortSignal::sleep) can be cancelled.
#[inline]
#[track_caller]
pub fn sleep(ms: impl Millis) -> Promise<()> {
    let (promise, settler) = Promise::pending();
    current().spans.name_next(|| "sleep".into());
    set_timeout(move || settler.settle(Ok(())), ms);
    promise
}

/// A busy wait: nothing else runs for `ms`. On the virtual clock it takes no real time.
#[track_caller]
pub fn block_for(ms: impl Millis) {
    let (core, duration) = (current(), ms.duration());
    core.time.block(duration);
    core.spans.block(nanos(duration), Location::caller());
}

/// `performance.now()`: the time since the loop was built, on the loop's clock.
#[inline]
#[track_caller]
pub fn now() -> Duration {
    Duration::from_nanos(current().time.now())
}
