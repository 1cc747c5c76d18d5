//! An interval for `while let Some(()) = ticks.next().await`.

use std::cell::Cell;
use std::fmt;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use futures_core::{FusedStream, Stream};

use super::api::{Timer, clear_interval, set_interval};
use crate::clock::Millis;
use crate::promise::{Promise, Resolver};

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
    let runs = Rc::new(Runs::default());
    let counted = Rc::clone(&runs);
    let run = move || match counted.waiter.take() {
        Some(waiter) => waiter.resolve(()),
        None => counted.unclaimed.set(counted.unclaimed.get() + 1),
    };
    Interval { timer: set_interval(run, ms), runs, next: None }
}

/// The stream that [`interval`] returns. It never ends.
pub struct Interval {
    timer: Timer,
    runs: Rc<Runs>,
    next: Option<Promise<()>>,
}

#[derive(Default)]
struct Runs {
    unclaimed: Cell<u64>,
    waiter: Cell<Option<Resolver<()>>>,
}

impl Stream for Interval {
    type Item = ();

    fn poll_next(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<()>> {
        let Interval { runs, next, .. } = self.get_mut();
        let promise = next.get_or_insert_with(|| {
            Promise::new(|waiter| match runs.unclaimed.get().checked_sub(1) {
                Some(left) => {
                    runs.unclaimed.set(left);
                    waiter.resolve(());
                }
                None => runs.waiter.set(Some(waiter)),
            })
        });
        Pin::new(promise).poll(context).map(|_| {
            *next = None;
            Some(())
        })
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
