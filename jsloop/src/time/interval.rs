//! An interval for `while let Some(()) = ticks.next().await`.

use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_core::{FusedStream, Stream};

use super::api::{Timer, clear_interval, set_interval};
use crate::clock::Millis;
use crate::task::{Feed, feed};

/// `setInterval` of `timers/promises`: a stream with an item for each run of an interval.
///
/// Runs that nobody was waiting for are counted, and handed out later. Dropping the stream clears
/// the interval.
///
/// ```
/// use futures::StreamExt;
///
/// let runs = jsloop::block_on(async { jsloop::interval(1).take(3).count().await });
/// assert_eq!(runs.unwrap(), 3);
/// ```
#[track_caller]
pub fn interval(ms: impl Millis) -> Interval {
    let (feeder, runs) = feed("interval", Location::caller());
    Interval { timer: set_interval(move || feeder.push(()), ms), runs }
}

/// The stream that [`interval`] returns. It never ends.
pub struct Interval {
    timer: Timer,
    runs: Feed<()>,
}

impl Stream for Interval {
    type Item = ();

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<()>> {
        self.runs.poll_next(context.waker())
    }
}

impl FusedStream for Interval {
    fn is_terminated(&self) -> bool {
        false
    }
}

impl fmt::Debug for Interval {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Interval").field(&self.timer).finish()
    }
}

impl Drop for Interval {
    fn drop(&mut self) {
        clear_interval(self.timer);
    }
}
