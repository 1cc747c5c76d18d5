//! A limit on how long a future may take.

use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};

use futures_core::FusedFuture;
use pin_project_lite::pin_project;

use super::api::{Timer, clear_timeout, resolve_after};
use super::sleeps::Cancellable;
use crate::clock::Millis;
use crate::error::Error;
use crate::host::MAX_DELAY;
use crate::position::Caller;
use crate::promise::{Origin, Promise};

/// Gives the output of `future`, or drops it and gives a `TimeoutError` once it has waited `ms`.
///
/// Like any Rust future, it does nothing until it is awaited, and `ms` counts from then. It adds no
/// microtask to a future that is in time. Its timer is cleared when it finishes or is dropped.
///
/// ```
/// use jsloop::{prelude::*, timeout};
///
/// jsloop::block_on(async {
///     assert_eq!(timeout(60_000, async { 7 }).await?, 7);
///
///     let late = timeout(1, async { sleep(60_000).await }).await;
///     assert_eq!(late.unwrap_err().name(), "TimeoutError");
///     Ok::<(), Error>(())
/// })??;
/// # Ok::<(), Error>(())
/// ```
///
/// A future that is dropped takes with it each [`sleep`](crate::sleep) that it started and that
/// nothing else waits for. Other work goes on: in `timeout(ms, promise)` or `timeout(ms, task)`,
/// only the waiting ends. To stop a [`Task`](crate::Task) too, pass `&mut task`, and then abort it.
#[track_caller]
pub fn timeout<F: Future>(ms: impl Millis, future: F) -> Timeout<F> {
    let (ms, at) = (ms.millis(), Location::caller());
    Timeout { future: Some(Cancellable::new(future)), ms, alarm: Alarm::new(ms, at) }
}

pin_project! {
    /// The future that [`timeout`] returns.
    #[must_use = "write `timeout(..).await`"]
    pub struct Timeout<F> {
        // `None` once it has finished.
        #[pin]
        future: Option<Cancellable<F>>,
        ms: f64,
        alarm: Alarm,
    }
}

impl<F: Future> Future for Timeout<F> {
    type Output = Result<F::Output, Error>;

    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let mut this = self.project();
        let future = this.future.as_mut().as_pin_mut().expect("this `timeout` has finished");
        // The future goes first, so it wins a tie, and one that is ready needs no timer at all.
        let result = match future.poll(context) {
            Poll::Ready(output) => Ok(output),
            Poll::Pending => {
                ready!(this.alarm.poll(context.waker()));
                Err(timed_out(*this.ms, this.alarm.at))
            }
        };
        this.alarm.clear();
        this.future.set(None);
        Poll::Ready(result)
    }
}

#[cold]
fn timed_out(ms: f64, at: Caller) -> Error {
    Error::at(at.into(), format!("timed out after {ms} ms")).named("TimeoutError")
}

impl<F: Future> FusedFuture for Timeout<F> {
    fn is_terminated(&self) -> bool {
        self.future.is_none()
    }
}

impl<F> fmt::Debug for Timeout<F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Timeout").field("ms", &self.ms).finish_non_exhaustive()
    }
}

/// A sleep of any length, which starts when it is polled and is cleared when it is dropped.
struct Alarm {
    /// What is left, counting the timer that is set.
    ms: f64,
    at: Caller,
    timer: Option<Timer>,
    rung: Option<Promise<()>>,
}

impl Alarm {
    fn new(ms: f64, at: Caller) -> Alarm {
        Alarm { ms, at, timer: None, rung: None }
    }

    #[inline]
    #[track_caller]
    fn poll(&mut self, waker: &Waker) -> Poll<()> {
        loop {
            // A host takes a longer delay to mean "at once".
            let is_too_long = self.ms > MAX_DELAY;
            let ms = if is_too_long { MAX_DELAY } else { self.ms };
            let rung = match &mut self.rung {
                Some(rung) => rung,
                unset => {
                    let (rung, resolver) = Promise::pending(Origin::Call("timeout", self.at));
                    self.timer = Some(resolve_after("timeout", self.at, ms, resolver));
                    unset.insert(rung)
                }
            };
            ready!(rung.poll_settled(self.at, waker));
            if !is_too_long {
                return Poll::Ready(());
            }
            (self.ms, self.rung) = (self.ms - ms, None);
        }
    }

    #[inline]
    fn clear(&mut self) {
        if let Some(timer) = self.timer.take() {
            clear_timeout(timer);
        }
    }
}

impl Drop for Alarm {
    #[inline]
    fn drop(&mut self) {
        self.clear();
    }
}
