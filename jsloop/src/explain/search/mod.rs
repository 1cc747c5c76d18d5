//! What else could this program have done?
//!
//! On the virtual clock a program has one outcome, because nothing is ever late. A real machine is
//! late all the time. So the explorer reruns the program, and holds it up at the [`Moment`]s where
//! that could matter: first at each one alone, then at each pair, for as long as the hold-ups add
//! up to no more than the bound.

mod outcome;
mod schedule;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use self::outcome::differ_only_in_time;
pub use self::outcome::{Ending, Exploration, Order, Print};
pub use self::schedule::Schedule;
use crate::clock::{Clock, Moment};
use crate::completion::Completion;
use crate::event_loop::builder::Builder;
use crate::host::Host;
use crate::output::Stream;
use crate::spans::hints::{forget_clock_read, was_clock_read};

/// How many milliseconds a real host is assumed to slip. An order that so little can change is a
/// race.
pub const JITTER_MS: u32 = 2;

/// An explorer gives up after this many runs, unless it is told otherwise.
pub const MAX_RUNS: usize = 2000;

/// Finds every outcome that a script can have on Node when timing slips by up to 2 ms. For other
/// hosts and bounds, see [`Explorer`].
///
/// The script runs many times, on the virtual clock. What it prints with [`log!`](crate::log) is
/// collected, and does not reach stdout.
///
/// ```
/// use jsloop::prelude::*;
///
/// let found = jsloop::explore(|| {
///     set_timeout(|| log!("timer"), 0);
///     set_immediate(|| log!("immediate"));
/// });
/// assert_eq!(found.outputs(), ["immediate\ntimer\n", "timer\nimmediate\n"]);
/// ```
pub fn explore<R: Completion>(script: impl FnMut() -> R) -> Exploration {
    Explorer::new().run(script)
}

/// The bounds of a search for other outcomes.
#[derive(Clone, Copy, Debug)]
pub struct Explorer {
    host: Host,
    jitter_ms: u32,
    max_runs: usize,
    time_limit: Option<Duration>,
    elapsed: fn() -> Duration,
}

impl Default for Explorer {
    fn default() -> Self {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let (jitter_ms, max_runs) = (JITTER_MS, MAX_RUNS);
        Self {
            host: Host::Node,
            jitter_ms,
            max_runs,
            time_limit: None,
            elapsed: || START.elapsed(),
        }
    }
}

impl Explorer {
    /// Node, 2 ms of jitter and at most 2,000 runs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whose rules to follow.
    pub fn host(self, host: Host) -> Self {
        Self { host, ..self }
    }

    /// The most that the delays of one run may add up to, in milliseconds.
    pub fn jitter_ms(self, jitter_ms: u32) -> Self {
        Self { jitter_ms, ..self }
    }

    /// Gives up after this many runs. The run with no delay always happens.
    pub fn max_runs(self, max_runs: usize) -> Self {
        Self { max_runs, ..self }
    }

    /// Starts no new run after this much real time.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Where real time comes from, on a platform whose standard library has no clock.
    pub fn elapsed_by(self, elapsed: fn() -> Duration) -> Self {
        Self { elapsed, ..self }
    }

    /// Explores a script, which must end, and do the same thing whenever its timing is the same.
    pub fn run<R: Completion>(self, mut script: impl FnMut() -> R) -> Exploration {
        self.run_outcomes(|builder| {
            let event_loop = builder.build();
            match (event_loop.run(&mut script), event_loop.exit_code()) {
                (Err(error), _) => Ending::Threw(error.to_string()),
                (_, 0) => Ending::Finished,
                (_, code) => Ending::Exited(code),
            }
        })
    }

    /// Explores a program that builds its own loop. The builder that it is given has its host,
    /// clock, output and jitter set.
    pub fn run_with<E: fmt::Display>(
        self,
        mut program: impl FnMut(Builder) -> Result<(), E>,
    ) -> Exploration {
        self.run_outcomes(|builder| match program(builder) {
            Ok(()) => Ending::Finished,
            Err(error) => Ending::Threw(error.to_string()),
        })
    }

    /// As [`run_with`](Self::run_with), for a program that says how each run ended, as an embedded
    /// engine does.
    pub fn run_outcomes(self, mut program: impl FnMut(Builder) -> Ending) -> Exploration {
        let run = |builder: Builder| {
            let prints = Rc::<RefCell<Vec<Print>>>::default();
            let sink = prints.clone();
            forget_clock_read();
            let ending = program(builder.output(move |stream, text| {
                let (stderr, may_be_timed) = (stream == Stream::Stderr, was_clock_read());
                sink.borrow_mut().push(Print { text: text.to_owned(), stderr, may_be_timed });
            }));
            (prints.take(), ending)
        };
        let mut orders: Vec<Order> = Vec::new();
        let (runs, complete) = self.search(run, |(prints, ending), schedule, moments| {
            let is_same = |known: &&mut Order| {
                known.ending == ending && differ_only_in_time(&known.prints, &prints)
            };
            match orders.iter_mut().find(is_same) {
                Some(known) => {
                    known.clock_varies |=
                        known.prints.iter().zip(&prints).any(|(a, b)| a.text != b.text);
                }
                None => {
                    let delays = schedule.clauses(moments, |at| format!("at {at}"));
                    orders.push(Order { delays, ..Order::new(prints, ending, schedule.clone()) });
                }
            }
        });
        Exploration { orders, runs, jitter_ms: self.jitter_ms, complete }
    }

    /// Calls `run` under each schedule, the shortest first, and gives `found` each result with the
    /// moments that the run passed. It says how many runs there were, and whether that was all.
    pub(super) fn search<T>(
        &self,
        mut run: impl FnMut(Builder) -> T,
        mut found: impl FnMut(T, &Schedule, &[Moment]),
    ) -> (usize, bool) {
        let deadline = self.time_limit.map(|limit| (self.elapsed)().saturating_add(limit));
        // In Node a millisecond can tick over between two calls, however fast they are. A browser's
        // clock is fine enough to keep them together.
        let may_delay =
            |moment| self.host != Host::Browser || !matches!(moment, Moment::SetTimer(_));
        let (mut runs, mut complete) = (0, true);
        let mut schedules = VecDeque::from([Schedule::default()]);
        while let Some(schedule) = schedules.pop_front() {
            let (result, moments) = self.run_once(&schedule, &mut run);
            found(result, &schedule, &moments);
            runs += 1;
            let room = self.max_runs.saturating_sub(runs + schedules.len());
            let mut longer = schedule.extensions(&moments, self.jitter_ms, may_delay);
            schedules.extend(longer.by_ref().take(room));
            complete &= longer.next().is_none();
            if deadline.is_some_and(|deadline| (self.elapsed)() >= deadline) {
                return (runs, complete && schedules.is_empty());
            }
        }
        (runs, complete)
    }

    fn run_once<T>(&self, schedule: &Schedule, run: impl FnOnce(Builder) -> T) -> (T, Vec<Moment>) {
        let moments = Rc::new(RefCell::new(Vec::new()));
        let (passed, mut answer) = (moments.clone(), schedule.answers());
        let builder =
            Builder::default().host(self.host).clock(Clock::Virtual).jitter(move |moment| {
                if moment == Moment::TimersPass {
                    forget_clock_read();
                }
                passed.borrow_mut().push(moment);
                answer(moment)
            });
        (run(builder), moments.take())
    }
}
