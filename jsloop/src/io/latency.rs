//! A stand-in for a request, whose answer can take more or less time.

use std::ops::{Range, RangeInclusive, RangeTo, RangeToInclusive};
use std::panic::Location;
use std::time::Duration;

use super::requests::Requests;
use crate::clock::Millis;
use crate::current::Part;
use crate::host::MAX_DELAY;
use crate::job::Job;
use crate::promise::{Origin, Promise};

/// A promise that stands in for a request of that many milliseconds. The poll phase delivers it.
///
/// A plain run takes the least. `#[jsloop::test(explore)]` and `jsloop::explore` try the others, in
/// steps of a millisecond.
///
/// ```
/// #[jsloop::async_fn]
/// async fn search(query: &'static str) -> Result<String, jsloop::Error> {
///     jsloop::latency(10..=200).await?;
///     Ok(format!("results for {query}"))
/// }
/// ```
///
/// # Panics
/// If no loop is running, if the range is empty, or if it goes below 0 or above 2³¹ − 1 ms.
#[track_caller]
pub fn latency(ms: impl MillisRange) -> Promise<()> {
    let at = Location::caller();
    let (least, most) = least_and_most(ms.bounds());
    let (promise, resolver) = Promise::pending(Origin::Call("latency", at));
    let answer = Job::new(move || {
        resolver.resolve(());
        Ok(())
    });
    Requests::with(|requests| {
        requests.spans.name_next(|| "latency".into());
        requests.simulate_range(at, answer, least, most)
    });
    promise
}

#[track_caller]
fn least_and_most((start, end, includes_end): (f64, f64, bool)) -> (Duration, Duration) {
    let dots = if includes_end { "..=" } else { ".." };
    assert!(
        [start, end].iter().all(|ms| (0.0..=MAX_DELAY).contains(ms)),
        "`latency({start}{dots}{end})` is out of range: a request takes from 0 to {MAX_DELAY} ms"
    );
    assert!(
        start < end || start == end && includes_end,
        "`latency({start}{dots}{end})` is an empty range: give the least time first, as in `10..=200`"
    );
    (start.duration(), end.duration().saturating_sub(Duration::from_nanos((!includes_end).into())))
}

/// The times that a request can take: `10..=200`, `10..200`, `..=200` or just `50`, in any
/// [`Millis`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a range of times",
    note = "give the least and the most, in milliseconds or as `Duration`s: `10..=200`"
)]
pub trait MillisRange {
    /// Its start and its end in milliseconds, and whether the end is included.
    fn bounds(self) -> (f64, f64, bool);
}

#[diagnostic::do_not_recommend]
impl<T: Millis> MillisRange for T {
    fn bounds(self) -> (f64, f64, bool) {
        let ms = self.millis();
        (ms, ms, true)
    }
}

impl<T: Millis> MillisRange for RangeInclusive<T> {
    fn bounds(self) -> (f64, f64, bool) {
        let (start, end) = self.into_inner();
        (start.millis(), end.millis(), true)
    }
}

impl<T: Millis> MillisRange for Range<T> {
    fn bounds(self) -> (f64, f64, bool) {
        (self.start.millis(), self.end.millis(), false)
    }
}

impl<T: Millis> MillisRange for RangeToInclusive<T> {
    fn bounds(self) -> (f64, f64, bool) {
        (0.0, self.end.millis(), true)
    }
}

impl<T: Millis> MillisRange for RangeTo<T> {
    fn bounds(self) -> (f64, f64, bool) {
        (0.0, self.end.millis(), false)
    }
}
