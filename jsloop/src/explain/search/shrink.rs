//! Takes delays out of a schedule, and shortens the rest, for as long as the result stays.

use rustc_hash::FxHashMap;

use super::course::Course;
use super::runs::{Search, Tried};
use crate::clock::Moment;
use crate::event_loop::builder::Builder;

/// A delay at the n-th moment of its kind and line. Unlike an index into all the moments, that still
/// means the same after an earlier delay has gone and the order has changed.
type Named = ((Moment, usize), u32);

/// Names each moment in turn.
fn namer() -> impl FnMut(Moment) -> (Moment, usize) {
    let mut seen = FxHashMap::<Moment, usize>::default();
    move |moment| (moment, *seen.entry(moment).and_modify(|times| *times += 1).or_default())
}

fn delays_of(course: &Course) -> Vec<Named> {
    let mut name = namer();
    let all = course.moments().map(|(moment, amount)| (name(moment), amount));
    all.filter(|&(_, amount)| amount > 0).collect()
}

impl<T, R: FnMut(Builder) -> T> Search<R> {
    /// A run whose result still `stays`, with no delay that could be left out or be 1 shorter. If the
    /// budget runs out first, it is the best so far.
    pub fn shrink(&mut self, found: Tried<T>, stays: impl Fn(&T) -> bool) -> Tried<T> {
        let delays = delays_of(&found.course);
        let mut shrinking = Shrinking { search: self, stays, best: found, delays };
        loop {
            let before = shrinking.delays.clone();
            shrinking.leave_out();
            shrinking.shorten();
            if shrinking.delays == before {
                shrinking.merge();
            }
            if shrinking.delays == before {
                return shrinking.best;
            }
        }
    }
}

struct Shrinking<'a, T, R, S> {
    search: &'a mut Search<R>,
    stays: S,
    best: Tried<T>,
    delays: Vec<Named>,
}

impl<T, R: FnMut(Builder) -> T, S: Fn(&T) -> bool> Shrinking<'_, T, R, S> {
    /// Half of the delays at a time, then a quarter, and so on down to each one.
    fn leave_out(&mut self) {
        let mut size = self.delays.len();
        while size > 0 {
            let mut start = 0;
            while start < self.delays.len() {
                let end = (start + size).min(self.delays.len());
                if !self.keep_if_it_stays(|delays| drop(delays.drain(start..end))) {
                    start = end;
                }
            }
            size /= 2;
        }
    }

    /// A binary search for each amount.
    fn shorten(&mut self) {
        for (name, amount) in self.delays.clone() {
            let (mut too_short, mut enough) = (0, amount);
            // Most are as short as can be already, which one run shows.
            let mut next = enough - 1;
            while next > too_short {
                let stays = self.keep_if_it_stays(|delays| {
                    delays.iter_mut().filter(|delay| delay.0 == name).for_each(|it| it.1 = next);
                });
                *(if stays { &mut enough } else { &mut too_short }) = next;
                next = too_short.midpoint(enough);
            }
        }
    }

    /// Where delays add up, as those of requests in a row do, one may do the work of two.
    fn merge(&mut self) {
        let count = self.delays.len();
        let mut pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        pairs.any(|(from, to)| {
            let has_range = |index: usize| self.delays[index].0.0.spread_ms().is_some();
            from != to
                && has_range(to)
                && self.keep_if_it_stays(|delays| {
                    delays[to].1 = delays[to].1.saturating_add(delays[from].1);
                    delays.remove(from);
                })
        });
    }

    /// Says whether the changed delays still give the result.
    fn keep_if_it_stays(&mut self, change: impl FnOnce(&mut Vec<Named>)) -> bool {
        if self.search.is_spent() {
            return false;
        }
        let mut delays = self.delays.clone();
        change(&mut delays);
        let (amounts, mut name) = (FxHashMap::from_iter(delays), namer());
        let tried =
            self.search.run(move |_, moment| amounts.get(&name(moment)).copied().unwrap_or(0));
        let stays = (self.stays)(&tried.result);
        if stays {
            (self.delays, self.best) = (delays_of(&tried.course), tried);
        }
        stays
    }
}
