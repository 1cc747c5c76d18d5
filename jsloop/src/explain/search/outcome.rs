//! What a run came to, and when two runs came to the same.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::clauses::Tense;
use super::course::Course;
use super::schedule::Schedule;
use crate::explain::words::split_numbers;

/// What a search found. `{}` writes it for a terminal, and `{:#}` in colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    /// Each distinct outcome. The first is the one with no delay.
    pub orders: Vec<Order>,
    /// How many times the program ran.
    pub runs: usize,
    /// How many schedules were drawn at random, because there were too many to try them all.
    pub drawn: usize,
    /// The bound: the most that the slips of one run added up to.
    pub jitter_ms: u32,
    /// Whether everything within the bound was tried.
    pub complete: bool,
    /// What was searched and how, in a sentence or three.
    pub coverage: String,
}

impl Exploration {
    /// Each distinct stdout. Two outcomes can share one, if they differ on stderr or in how they end.
    pub fn outputs(&self) -> Vec<&str> {
        let mut outputs = Vec::new();
        for order in &self.orders {
            if !outputs.contains(&order.stdout.as_str()) {
                outputs.push(order.stdout.as_str());
            }
        }
        outputs
    }
}

/// One outcome that a program can have: what it prints, and how it ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    /// All that it printed to stdout.
    pub stdout: String,
    /// All that it printed to stderr.
    pub stderr: String,
    /// Both together, in the order that they were printed.
    pub output: String,
    /// The same, one print at a time.
    pub prints: Vec<Print>,
    /// How it ended.
    pub ending: Ending,
    /// The error that ended it, if one did.
    pub error: Option<String>,
    /// The fewest delays that bring it about, each as a clause.
    pub delays: Vec<String>,
    /// The same delays, to run it again with.
    pub schedule: Schedule,
    /// Whether other runs printed the same but for a reading of the clock.
    pub clock_varies: bool,
}

/// What one call printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Print {
    /// The text, with its newline.
    pub text: String,
    /// Whether it went to stderr.
    pub stderr: bool,
    /// Whether the program had just read the clock, so that a number in it may be a time.
    pub may_be_timed: bool,
}

/// How a run ended. It is written as a clause: `exits with code 3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", tag = "kind", content = "detail")]
pub enum Ending {
    /// It ended with the exit code 0.
    Finished,
    /// It ended with this other exit code, by its own choice.
    Exited(i32),
    /// This error was not caught.
    Threw(String),
    /// Rust code panicked, with this message.
    Panicked(String),
    /// It was left waiting for something that could never happen.
    Stuck(String),
    /// A limit stopped it.
    Stopped(String),
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Finished => write!(out, "ends normally"),
            Ending::Exited(code) => write!(out, "exits with code {code}"),
            Ending::Threw(error) => write!(out, "crashes: {error}"),
            Ending::Panicked(message) => write!(out, "panics: {message}"),
            Ending::Stuck(reason) => write!(out, "ends stuck: {reason}"),
            Ending::Stopped(limit) => write!(out, "is stopped: {limit}"),
        }
    }
}

impl Order {
    pub(super) fn new((prints, ending): (Vec<Print>, Ending), course: &Course) -> Order {
        let join = |stderr: Option<bool>| {
            let prints = prints.iter().filter(|print| stderr.is_none_or(|it| it == print.stderr));
            prints.map(|print| print.text.as_str()).collect()
        };
        let error = match &ending {
            Ending::Finished | Ending::Exited(_) => None,
            Ending::Threw(error)
            | Ending::Panicked(error)
            | Ending::Stuck(error)
            | Ending::Stopped(error) => Some(error.clone()),
        };
        let (stdout, stderr, output) = (join(Some(false)), join(Some(true)), join(None));
        let delays = course.clauses(Tense::Present, |at| format!("at {at}"));
        let (schedule, clock_varies) = (course.schedule(), false);
        Order { stdout, stderr, output, prints, ending, error, delays, schedule, clock_varies }
    }
}

/// Whether two runs printed the same, apart from readings of the clock.
///
/// A number counts as a reading if the program had just read the clock. But `job 1` and `job 2` are
/// numbers too. So where the same numbers only come in another order, the lines have changed places.
pub(super) fn differ_only_in_time(these: &[Print], those: &[Print]) -> bool {
    if these.len() != those.len() {
        return false;
    }
    let mut differences = FxHashMap::<_, (Vec<&str>, Vec<&str>)>::default();
    for (this, that) in these.iter().zip(those).filter(|(this, that)| this.text != that.text) {
        let (shape, numbers) = split_numbers(&this.text);
        let (other_shape, other_numbers) = split_numbers(&that.text);
        if !this.may_be_timed || shape != other_shape {
            return false;
        }
        for (nth, (one, other)) in numbers.into_iter().zip(other_numbers).enumerate() {
            if one != other {
                let (ones, others) = differences.entry((shape.clone(), nth)).or_default();
                ones.push(one);
                others.push(other);
            }
        }
    }
    differences.into_values().all(|(mut ones, mut others)| {
        ones.sort_unstable();
        others.sort_unstable();
        ones != others
    })
}
