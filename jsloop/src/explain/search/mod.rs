//! What else could this program have done?
//!
//! On the virtual clock a program has one outcome, because nothing is ever late. A real machine is
//! late all the time. So the explorer reruns the program, with delays at the [`Moment`]s where they
//! could matter: first at each one alone, then at each pair, and so on. A request with a range of
//! latencies can take any time in it. Any other delay is a *slip*, and the slips of one run add up
//! to no more than a small bound.
//!
//! Start at `runs.rs`.
//!
//! [`Moment`]: crate::Moment

mod bounds;
mod chance;
mod clauses;
mod course;
mod frontier;
mod instants;
mod outcome;
mod panics;
mod runs;
mod schedule;
mod shrink;

use std::cell::RefCell;
use std::fmt;
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub(crate) use self::clauses::Tense;
pub(crate) use self::course::Course;
pub use self::course::Following;
use self::outcome::differ_only_in_time;
pub use self::outcome::{Ending, Exploration, Order, Print};
pub(crate) use self::panics::Hush;
pub(crate) use self::runs::Search;
pub use self::schedule::Schedule;
use crate::completion::Completion;
use crate::event_loop::builder::Builder;
use crate::event_loop::testing::Test;
use crate::host::Host;
use crate::output::Stream;
use crate::spans::hints::{forget_clock_read, was_clock_read};

/// How many milliseconds a real host is assumed to slip. An order that so little can change is a
/// race.
pub const JITTER_MS: u32 = 2;

/// An explorer gives up after this many runs, unless it is told otherwise.
pub const MAX_RUNS: usize = 2000;

/// Finds every outcome that a script can have on Node when timing slips by up to 2 ms, each
/// [`latency`](crate::latency) takes any time in its range, and work on the pool ends in any order.
/// For other hosts and bounds, see [`Explorer`].
///
/// The script runs many times, on the virtual clock. What it prints with [`log!`](crate::log) is
/// collected, and does not reach stdout. A panic is one more outcome, with what was printed before it.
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
#[track_caller]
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

    /// The most that the slips of one run may add up to, in milliseconds.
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

    /// Explores a script, which must do the same thing whenever its timing is the same. A run that
    /// would fail a `#[jsloop::test]` by hanging ends as [`Ending::Stuck`].
    #[track_caller]
    pub fn run<R: Completion>(self, mut script: impl FnMut() -> R) -> Exploration {
        let at = Location::caller();
        self.run_catching(|builder| {
            let test = Test::of_a_script(at);
            let event_loop = builder.for_test(Rc::clone(&test)).build();
            let result = event_loop.run(&mut script);
            let error = test.uncaught.get().or(result.as_ref().err());
            match (test.hang.get(), error, test.left_suspended.get(), event_loop.exit_code()) {
                (Some(why), ..) | (_, None, Some(why), _) => Ending::Stuck(why.clone()),
                (_, Some(error), ..) => Ending::Threw(error.to_string()),
                (.., 0) => Ending::Finished,
                (.., code) => Ending::Exited(code),
            }
        })
    }

    /// Explores a program that builds its own loop. The builder that it is given has its host,
    /// clock, output and jitter set.
    pub fn run_with<E: fmt::Display>(
        self,
        mut program: impl FnMut(Builder) -> Result<(), E>,
    ) -> Exploration {
        self.run_catching(|builder| match program(builder) {
            Ok(()) => Ending::Finished,
            Err(error) => Ending::Threw(error.to_string()),
        })
    }

    fn run_catching(self, mut program: impl FnMut(Builder) -> Ending) -> Exploration {
        assert!(
            crate::event_loop::try_current().is_none(),
            "a search starts loops of its own, so it cannot run inside one: call it from a plain \
             `#[test]` or `main`"
        );
        self.run_outcomes(|builder| {
            let hush = Hush::new();
            catch_unwind(AssertUnwindSafe(|| program(builder)))
                .unwrap_or_else(|panic| Ending::Panicked(hush.describe(&*panic)))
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
        let is_same = |(prints, ending): &(Vec<Print>, Ending), known: &Order| {
            known.ending == *ending && differ_only_in_time(&known.prints, prints)
        };
        let (mut search, mut orders) = (Search::new(self, run), Vec::<Order>::new());
        while let Some(mut tried) = search.next() {
            if let Some(known) = orders.iter_mut().find(|known| is_same(&tried.result, known)) {
                known.clock_varies |=
                    known.prints.iter().zip(&tried.result.0).any(|(a, b)| a.text != b.text);
                continue;
            }
            if tried.was_drawn {
                let wanted = Order::new(tried.result.clone(), &tried.course);
                tried = search.shrink(tried, |result| is_same(result, &wanted));
            }
            orders.push(Order::new(tried.result, &tried.course));
        }
        Exploration {
            orders,
            runs: search.runs,
            drawn: search.drawn,
            jitter_ms: self.jitter_ms,
            complete: search.is_complete(),
            coverage: search.coverage(),
        }
    }
}
