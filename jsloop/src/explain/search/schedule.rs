//! The hold-ups of one run.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::clock::Moment;
use crate::event_loop::builder::Builder;
use crate::explain::error::Error;
use crate::explain::words::{count, ordinal};
use crate::position::Position;

/// A request that the loop counts in turns is tried up to this many turns late.
const LATE_TURNS: u32 = 8;

/// Where one run is held up, and by how much. It is written as one word: `usual`, or `3x1,7x2` for
/// 1 at the run's moment 3 and 2 at its moment 7.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Schedule(Vec<Delay>);

/// One hold-up: at which of a run's [`Moment`]s, and by how much, in that moment's unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Delay {
    moment: usize,
    amount: u32,
}

impl Schedule {
    /// Makes a loop on the virtual clock follow this schedule, so that the run can be recorded.
    pub fn apply(&self, builder: Builder) -> Builder {
        builder.jitter(self.answers())
    }

    /// What to answer at each moment in turn.
    pub(super) fn answers(&self) -> impl FnMut(Moment) -> u32 + use<> {
        let (delays, mut passed, mut is_fast) = (self.0.clone(), 0, false);
        move |moment| {
            let delay = delays.iter().find(|delay| delay.moment == passed);
            let amount = delay.map_or(0, |delay| delay.amount);
            passed += 1;
            if moment != Moment::WarmUp {
                return amount;
            }
            // A machine that is fast enough to skip one warm-up skips the later ones too.
            is_fast |= amount > 0;
            is_fast.into()
        }
    }

    /// The first moment that is not held up, nor before one that is.
    pub(super) fn end(&self) -> usize {
        self.0.last().map_or(0, |delay| delay.moment + 1)
    }

    /// The schedules that add one later hold-up to this one, and stay within `bound`.
    pub(super) fn extensions(
        &self,
        moments: &[Moment],
        bound: u32,
        may_delay: impl Fn(Moment) -> bool,
    ) -> impl Iterator<Item = Schedule> {
        let used =
            self.0.iter().filter_map(|delay| Some((*moments.get(delay.moment)?, delay.amount)));
        // Turns are far shorter than a millisecond, so any number of them counts as one.
        let cost =
            |(moment, amount)| if matches!(moment, Moment::RequestTurns(_)) { 1 } else { amount };
        let left = bound.saturating_sub(used.clone().map(cost).sum());
        let is_fast = used.clone().any(|(moment, _)| moment == Moment::WarmUp);
        moments.iter().enumerate().skip(self.end()).flat_map(move |(moment, &kind)| {
            let most = match kind {
                _ if left == 0 || !may_delay(kind) => 0,
                Moment::RequestTurns(_) => LATE_TURNS,
                Moment::WarmUp => (!is_fast).into(),
                _ => left,
            };
            (1..=most)
                .map(move |amount| Schedule([&self.0[..], &[Delay { moment, amount }]].concat()))
        })
    }

    /// Each hold-up as a clause. `place` says where a position is, as in `at main.js:3`.
    pub(in crate::explain) fn clauses(
        &self,
        moments: &[Moment],
        place: impl Fn(Position) -> String,
    ) -> Vec<String> {
        let clause = |&Delay { moment, amount }: &Delay| {
            let this = *moments.get(moment)?;
            let nth = moments[..=moment].iter().filter(|&&earlier| earlier == this).count();
            let which = format!(" for the {} time", ordinal(nth));
            let again = if nth > 1 { which.as_str() } else { "" };
            Some(match this {
                Moment::SetTimer(at) => {
                    format!(
                        "the clock moves on {amount} ms before a timer is set {}{again}",
                        place(at)
                    )
                }
                Moment::TimersPass => {
                    format!(
                        "the clock moves on {amount} ms before the loop looks at its timers{which}"
                    )
                }
                Moment::Request(at) => {
                    format!("the wait that begins {}{again} lasts {amount} ms longer", place(at))
                }
                Moment::RequestTurns(at) => {
                    let turns = count(amount as usize, "more turn");
                    format!("the request made {}{again} takes {turns} of the loop", place(at))
                }
                Moment::WarmUp => "the machine warms up faster than it usually does".to_owned(),
            })
        };
        self.0.iter().filter_map(clause).collect()
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let delays = self.0.iter().map(|Delay { moment, amount }| format!("{moment}x{amount}"));
        let word = delays.collect::<Vec<_>>().join(",");
        out.pad(if word.is_empty() { "usual" } else { &word })
    }
}

impl FromStr for Schedule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let delay = |text: &str| {
            let (moment, amount) = text.split_once('x')?;
            Some(Delay { moment: moment.parse().ok()?, amount: amount.parse().ok()? })
        };
        let delays =
            if word == "usual" { Some(Vec::new()) } else { word.split(',').map(delay).collect() };
        delays.map(Schedule).ok_or_else(|| Error::NotASchedule(word.to_owned()))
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
