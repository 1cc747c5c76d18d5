//! The delays of one run, in plain words.

use super::course::Course;
use crate::clock::Moment;
use crate::explain::words::{count, ms, number, ordinal};
use crate::position::Position;

/// A failure is told as what happened, and another outcome as what would have to.
#[derive(Clone, Copy)]
pub(crate) enum Tense {
    Past,
    Present,
}

impl Course {
    /// Each delay as a clause. `place` says where a position is, as in `at main.js:3`.
    pub fn clauses(&self, tense: Tense, place: impl Fn(Position) -> String) -> Vec<String> {
        let [moves, is, looks, takes, begins, lasts, warms] = match tense {
            Tense::Past => ["moved", "was", "looked", "took", "began", "lasted", "warmed"],
            Tense::Present => ["moves", "is", "looks", "takes", "begins", "lasts", "warms"],
        };
        let clause = |(index, (this, amount)): (usize, (Moment, u32))| {
            let alike = |&(other, _): &(Moment, u32)| match (this, other) {
                (Moment::Latency { at, .. }, Moment::Latency { at: there, .. }) => at == there,
                _ => this == other,
            };
            let nth = self.moments().take(index + 1).filter(alike).count();
            let which = format!(" for the {} time", ordinal(nth));
            let again = if nth > 1 { which.as_str() } else { "" };
            let the = |only: &str, several: &str| match self.moments().filter(alike).count() {
                1 => format!("the {only}"),
                all => format!("the {} of the {} {several}", ordinal(nth), number(all)),
            };
            let time = ms(amount.into());
            match this {
                Moment::Latency { at, least, .. } => {
                    let time = ms(least.as_secs_f64() * 1e3 + f64::from(amount));
                    format!("{} {} {takes} {time}", the("request", "requests"), place(at))
                }
                Moment::PoolWork(at) => {
                    format!(
                        "{} {} {takes} {time}",
                        the("pool work", "pieces of pool work"),
                        place(at)
                    )
                }
                Moment::SetTimer(at) => {
                    format!(
                        "the clock {moves} on {time} before a timer {is} set {}{again}",
                        place(at)
                    )
                }
                Moment::TimersPass => {
                    format!(
                        "the clock {moves} on {time} before the loop {looks} at its timers{which}"
                    )
                }
                Moment::Request(at) => {
                    format!("the wait that {begins} {}{again} {lasts} {time} longer", place(at))
                }
                Moment::RequestTurns(at) => {
                    let turns = count(amount as usize, "more turn");
                    format!("the request made {}{again} {takes} {turns} of the loop", place(at))
                }
                Moment::FirstFrame => {
                    let wait = ms(f64::from(amount) - 1.0);
                    format!(
                        "the screen's next frame {is} {wait} away when the page first asks for one"
                    )
                }
                Moment::WarmUp => format!("the machine {warms} up faster than it usually does"),
            }
        };
        self.moments().enumerate().filter(|&(_, (_, amount))| amount > 0).map(clause).collect()
    }
}
