//! Every schedule, the one with the fewest delays first.
//!
//! The schedules form a tree. Each run passes *forks*, at which it could have gone another way: a
//! moment could have had a delay, or an instant another place (`instants.rs`). Its children take
//! those other ways, at each fork after the one that led to it, so no schedule is reached twice.

use std::collections::BTreeMap;

use super::course::{Course, Entry};
use super::instants::{Instants, Slow};
use super::schedule::{Delay, Schedule, Sort};
use crate::clock::{Moment, Note};
use crate::host::Host;

/// A request that the loop counts in turns is tried up to this many turns late.
const LATE_TURNS: u32 = 8;
/// The first frame is tried at each of this many milliseconds. That counts as a slip of 2 ms, since
/// trying each with every other slip as well would make the search of a page 18 times as long.
const BEATS: u32 = 17;
const ANOTHER_BEAT_MS: u32 = 2;
/// However large the budget, no more schedules than this wait for their turn.
const MOST_WAITING: usize = 1_000_000;

/// The slips that a host may have in one run.
#[derive(Clone, Copy)]
pub(super) struct Slips {
    pub host: Host,
    pub left_ms: u32,
}

impl Slips {
    /// The largest slip that there can be at this moment.
    pub fn most(self, moment: Moment) -> u32 {
        match moment {
            _ if self.left_ms == 0 => 0,
            // In Node a millisecond can tick over between two calls, however fast they are. A
            // browser's clock is fine enough to keep them together.
            Moment::SetTimer(_) if self.host == Host::Browser => 0,
            Moment::RequestTurns(_) => LATE_TURNS,
            Moment::WarmUp => 1,
            Moment::FirstFrame if self.left_ms < ANOTHER_BEAT_MS => 0,
            Moment::FirstFrame => BEATS,
            _ => self.left_ms,
        }
    }

    pub fn spend(&mut self, moment: Moment, amount: u32) {
        let cost = match moment {
            // Turns are far shorter than a millisecond, so any number of them counts as one.
            Moment::RequestTurns(_) => 1,
            Moment::FirstFrame => ANOTHER_BEAT_MS,
            _ => amount,
        };
        self.left_ms = self.left_ms.saturating_sub(cost);
    }
}

/// Which latencies of a range are tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Latencies {
    /// The least that gives each order of events.
    ByOrder,
    /// All of them.
    Every,
}

/// A schedule that is still to be tried.
#[derive(Default)]
pub(super) struct Branch {
    pub schedule: Schedule,
    /// The forks before this one are its ancestors' to follow.
    first_fork: usize,
}

/// How many delays, how many of them slips, their sum, and who was found first.
type Rank = (usize, usize, u64, u64);

pub(super) struct Frontier {
    slips: Slips,
    pub latencies: Latencies,
    waiting: BTreeMap<Rank, Branch>,
    found: u64,
    room: usize,
    /// A schedule was left out for want of room.
    pub has_overflowed: bool,
    /// A run depended on an exact time, so that latencies which give the same order may differ.
    pub exact_times_matter: bool,
}

impl Frontier {
    /// It begins with the schedule that has no delay.
    pub fn new(slips: Slips, latencies: Latencies) -> Frontier {
        Frontier {
            slips,
            latencies,
            waiting: [(Rank::default(), Branch::default())].into(),
            found: 0,
            room: 0,
            has_overflowed: false,
            exact_times_matter: false,
        }
    }

    pub fn len(&self) -> usize {
        self.waiting.len()
    }

    pub fn pop(&mut self) -> Option<Branch> {
        self.waiting.pop_first().map(|(_, branch)| branch)
    }

    /// Adds the children of a branch whose run took this course. At most `room` schedules wait.
    pub fn grow(&mut self, branch: &Branch, course: &Course, room: usize) {
        self.room = room.min(MOST_WAITING);
        let slow = branch.schedule.0.iter().filter(|delay| delay.sort != Sort::Slip).count();
        let is_shifted = slow > 0 && self.latencies == Latencies::ByOrder;
        let mut instants = is_shifted.then(|| Instants::new(slow));
        let (mut slips, mut is_fast, mut delays) = (self.slips, false, Vec::new());
        let (mut forks, mut moments, mut now, mut slow) = (0, 0, 0, None);

        for &entry in &course.0 {
            let span = match entry {
                Entry::Asked(moment, amount) => {
                    let delay = Delay { moment: moments, sort: Sort::of(moment), amount };
                    (forks, moments) = (forks + 1, moments + 1);
                    let most = match moment.spread_ms() {
                        // How much more than 1 is for its deadline to settle, at the next fork.
                        Some(spread) if self.latencies == Latencies::ByOrder => spread.min(1),
                        Some(spread) => spread,
                        None if moment == Moment::WarmUp && is_fast => 0,
                        None => slips.most(moment),
                    };
                    if forks > branch.first_fork {
                        self.offer_one_more(&mut delays, delay, most, forks);
                    }
                    if amount > 0 {
                        let delay_index = delays.len();
                        delays.push(delay);
                        is_fast |= moment == Moment::WarmUp;
                        match moment.spread_ms() {
                            Some(spread_ms) => {
                                slow = Some(Slow { delay: delay_index, amount, spread_ms });
                            }
                            None => slips.spend(moment, amount),
                        }
                    }
                    continue;
                }
                Entry::Told(Note::Deadline { from, due }) => (from, due),
                Entry::Told(Note::Spent(time)) => (std::mem::replace(&mut now, time), time),
                Entry::Told(Note::Woke(time)) => {
                    now = time;
                    self.exact_times_matter |=
                        instants.as_ref().is_some_and(|it| it.is_fixed(now).is_none());
                    continue;
                }
                Entry::Told(Note::Read) => {
                    self.exact_times_matter |=
                        instants.as_ref().is_some_and(|it| it.is_fixed(now) != Some(true));
                    continue;
                }
                Entry::Told(Note::Outside | Note::PoolStalled) => continue,
            };
            forks += 1;
            let Some(instants) = &mut instants else { continue };
            let elsewhere = |amounts: &mut dyn Iterator<Item = (usize, u32)>| {
                let mut delays = delays.clone();
                amounts.for_each(|(index, amount)| delays[index].amount = amount);
                self.offer(&delays, forks);
            };
            instants.add(span, slow.take(), (forks > branch.first_fork).then_some(elsewhere));
        }
    }

    /// Offers `delays` with one more, for each amount up to `most`.
    fn offer_one_more(&mut self, delays: &mut Vec<Delay>, more: Delay, most: u32, fork: usize) {
        for amount in 1..=most {
            delays.push(Delay { amount, ..more });
            let has_room = self.offer(delays, fork);
            delays.pop();
            if !has_room {
                break;
            }
        }
    }

    /// Says whether there was room for it, if need be in place of a longer schedule.
    fn offer(&mut self, delays: &[Delay], first_fork: usize) -> bool {
        self.found += 1;
        let slips = delays.iter().filter(|delay| delay.sort == Sort::Slip).count();
        let sum = delays.iter().map(|delay| u64::from(delay.amount)).sum();
        let rank = (delays.len(), slips, sum, self.found);
        if self.waiting.len() >= self.room {
            self.has_overflowed = true;
            match self.waiting.last_entry().filter(|last| rank < *last.key()) {
                Some(last) => drop(last.remove()),
                None => return false,
            }
        }
        self.waiting.insert(rank, Branch { schedule: Schedule(delays.to_vec()), first_fork });
        true
    }
}
