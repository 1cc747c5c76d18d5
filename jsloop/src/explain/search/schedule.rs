//! The delays of one run, as one word.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::clock::Moment;
use crate::explain::error::Error;

/// Where one run is delayed, and by how much.
///
/// It is written as one word: `usual`, or `0r151,7x2` for a request that takes 151 ms beyond its
/// least at the run's [`Moment`] 0, and a slip of 2 at its moment 7. A `p` is work on the pool.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Schedule(pub(super) Vec<Delay>);

/// One delay: at which of a run's [`Moment`]s, and by how much, in that moment's unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Delay {
    pub moment: usize,
    pub sort: Sort,
    pub amount: u32,
}

/// The word says what is delayed, so that it is noticed when the program has changed under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Slip,
    Latency,
    PoolWork,
}

impl Sort {
    pub fn of(moment: Moment) -> Sort {
        match moment {
            Moment::Latency { .. } => Sort::Latency,
            Moment::PoolWork(_) => Sort::PoolWork,
            _ => Sort::Slip,
        }
    }

    fn letter(self) -> char {
        match self {
            Sort::Slip => 'x',
            Sort::Latency => 'r',
            Sort::PoolWork => 'p',
        }
    }
}

impl Schedule {
    /// What to answer at a run's `index`-th moment.
    pub(super) fn answer(&self, index: usize, moment: Moment) -> u32 {
        let found = self.0.binary_search_by_key(&index, |delay| delay.moment).map(|at| self.0[at]);
        found.ok().filter(|delay| delay.sort == Sort::of(moment)).map_or(0, |delay| delay.amount)
    }
}

impl fmt::Display for Delay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}{}", self.moment, self.sort.letter(), self.amount)
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.0.iter().map(Delay::to_string).collect::<Vec<_>>().join(",");
        out.pad(if word.is_empty() { "usual" } else { &word })
    }
}

impl FromStr for Schedule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let delay = |text: &str| {
            [Sort::Slip, Sort::Latency, Sort::PoolWork].into_iter().find_map(|sort| {
                let (moment, amount) = text.split_once(sort.letter())?;
                let amount = amount.parse().ok().filter(|&amount| amount > 0)?;
                Some(Delay { moment: moment.parse().ok()?, sort, amount })
            })
        };
        let delays: Option<Vec<_>> =
            if word == "usual" { Some(Vec::new()) } else { word.split(',').map(delay).collect() };
        delays
            .filter(|delays| delays.is_sorted_by(|one, next| one.moment < next.moment))
            .map(Schedule)
            .ok_or_else(|| Error::NotASchedule(word.to_owned()))
    }
}

impl From<Schedule> for String {
    fn from(schedule: Schedule) -> String {
        schedule.to_string()
    }
}

impl TryFrom<String> for Schedule {
    type Error = Error;

    fn try_from(word: String) -> Result<Self, Error> {
        word.parse()
    }
}
