//! Schedules drawn at random, for a program that has too many to try them all.

use fastrand::Rng;

use super::frontier::Slips;
use crate::clock::Moment;

/// Answers the moments of one run. The same `seed` always gives the same answers, and `moments` is
/// about how many there will be.
pub(super) fn draw(
    seed: u64,
    mut slips: Slips,
    moments: usize,
) -> impl FnMut(usize, Moment) -> u32 {
    let mut random = Rng::with_seed(seed);
    // Some bugs need a few slow requests among quick ones, and some need nearly all to be slow or to
    // be at their slowest. So each run has odds of its own.
    let is_slow = [1.0, 1.0, 0.5, 0.25, 4.0 / moments as f64][random.usize(..5)];
    let is_slowest = [0.0, 0.0, 0.25, 0.9][random.usize(..4)];
    move |_, moment| match (moment.spread_ms(), slips.most(moment)) {
        (Some(_), _) if random.f64() >= is_slow => 0,
        (Some(spread), _) if random.f64() < is_slowest => spread,
        (Some(spread), _) => random.u32(..=spread),
        (None, most @ 1..) if random.usize(..=moments) < 2 => {
            let amount = random.u32(1..=most);
            slips.spend(moment, amount);
            amount
        }
        (None, _) => 0,
    }
}
