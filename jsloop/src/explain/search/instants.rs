//! Which other latencies would change the order?
//!
//! Two requests of 10 to 200 ms can take 36,481 pairs of times, but the loop never looks at a time
//! except to compare it with another. So two runs go the same way as long as their *instants*, which
//! are all their deadlines and all that their clocks showed, come in the same order, ties included.
//!
//! An instant is a fixed time plus the *shift* that the slow requests before it have added. Each new
//! instant falls somewhere among the earlier ones. That puts limits on the shifts, and every other
//! place where it could have fallen, within the limits so far, is another run to try.
//!
//! ```text
//! a request of 10..=200 ms, and timers at 50 and 60:     ──┬───┬───┬───┬───┬──
//! the five places, and the least latency for each          11  50  51  60  61
//! ```

use super::bounds::{Bounds, Limit};
use crate::clock::{MILLISECOND, Nanos};

/// A request that takes more than its least.
#[derive(Clone, Copy)]
pub(super) struct Slow {
    /// Which delay of the schedule it is.
    pub delay: usize,
    pub amount: u32,
    pub spread_ms: u32,
}

#[derive(Clone, Copy)]
struct Instant {
    /// When it was in this run.
    time: Nanos,
    shift: usize,
}

/// How many whole milliseconds the slow requests have added, up to and including one of them.
struct Shift {
    in_this_run: i64,
    /// The request's delay in the schedule, and the shift at which it began.
    request: Option<(usize, usize)>,
}

pub(super) struct Instants {
    /// In order, with one for each time.
    all: Vec<Instant>,
    shifts: Vec<Shift>,
    bounds: Bounds,
}

impl Instants {
    /// For a run with this many slow requests.
    pub fn new(slow: usize) -> Instants {
        Instants {
            all: vec![Instant { time: 0, shift: 0 }],
            shifts: vec![Shift { in_this_run: 0, request: None }],
            bounds: Bounds::new(slow),
        }
    }

    /// Whether `time` is an instant, and if so, whether it is the same in all the runs that go as
    /// this one has so far.
    pub fn is_fixed(&self, time: Nanos) -> Option<bool> {
        self.find(time).ok().map(|index| self.bounds.is_fixed(self.all[index].shift))
    }

    /// Adds the instant `time`, which follows the instant `from` by a fixed time or by a `slow`
    /// request's. `elsewhere` is given the least amounts, by delay, for each other place that it
    /// could have had.
    pub fn add(
        &mut self,
        (from, time): (Nanos, Nanos),
        slow: Option<Slow>,
        elsewhere: Option<impl FnMut(&mut dyn Iterator<Item = (usize, u32)>)>,
    ) {
        let mut shift = self.find(from).map_or(0, |index| self.all[index].shift);
        if let Some(Slow { delay, amount, spread_ms }) = slow {
            let in_this_run = self.shifts[shift].in_this_run + i64::from(amount);
            self.shifts.push(Shift { in_this_run, request: Some((delay, shift)) });
            shift = self.bounds.add(shift, 1, spread_ms.into());
        }
        let new = Instant { time, shift };
        let found = self.find(time);
        let place = found.map_or_else(|next| 2 * next, |equal| 2 * equal + 1);
        if let Some(mut elsewhere) = elsewhere {
            for other in self.places_within_reach(new, place) {
                let mut bounds = self.bounds.clone();
                if self.limits(new, other).all(|limit| bounds.keep(limit)) {
                    elsewhere(&mut self.least_amounts(&bounds));
                }
            }
        }
        for limit in self.limits(new, place) {
            self.bounds.keep(limit);
        }
        if let Err(next) = found {
            self.all.insert(next, new);
        }
    }

    fn find(&self, time: Nanos) -> Result<usize, usize> {
        self.all.binary_search_by_key(&time, |instant| instant.time)
    }

    /// What it takes for `new` to fall in a place: `2n` is just before the n-th instant, and `2n + 1`
    /// is on it.
    fn limits(&self, new: Instant, place: usize) -> impl Iterator<Item = Limit> + use<> {
        let (after, before) = self.sides(new, place);
        after.into_iter().chain(before)
    }

    /// The same limits: that `new` is late enough for the place, and that it is early enough.
    fn sides(&self, new: Instant, place: usize) -> (Option<Limit>, Option<Limit>) {
        let gap = Nanos::from(place.is_multiple_of(2));
        let previous = place.checked_sub(1).map(|place| self.all[place / 2]);
        let next = self.all.get(place / 2);
        (previous.map(|it| self.ahead(it, new, gap)), next.map(|&it| self.ahead(new, it, gap)))
    }

    /// That `first` comes at least `gap` nanoseconds before `second`.
    fn ahead(&self, first: Instant, second: Instant, gap: Nanos) -> Limit {
        let unshifted_ms =
            |it: Instant| (it.time / MILLISECOND) as i64 - self.shifts[it.shift].in_this_run;
        let needs_another_ms = first.time % MILLISECOND + gap > second.time % MILLISECOND;
        let most = unshifted_ms(second) - unshifted_ms(first) - i64::from(needs_another_ms);
        Limit { high: first.shift, low: second.shift, most }
    }

    fn places_within_reach(&self, new: Instant, place: usize) -> impl Iterator<Item = usize> {
        let allows = |limit: Option<Limit>| limit.is_some_and(|it| self.bounds.allows(it));
        let later = (place + 1..=2 * self.all.len())
            .take_while(move |&place| allows(self.sides(new, place).0));
        later.chain((0..place).rev().take_while(move |&place| allows(self.sides(new, place).1)))
    }

    fn least_amounts(&self, bounds: &Bounds) -> impl Iterator<Item = (usize, u32)> {
        self.shifts.iter().enumerate().filter_map(|(index, shift)| {
            let (delay, began) = shift.request?;
            Some((delay, (bounds.least(index) - bounds.least(began)) as u32))
        })
    }
}
