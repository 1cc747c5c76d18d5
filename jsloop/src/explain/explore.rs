//! What else could this program have printed?
//!
//! On the virtual clock a program has one order, because nothing is ever late. A real machine is
//! late all the time. So the explorer reruns the program, and holds it up at the [`Moment`]s where
//! that could matter: first at each one alone, then at each pair, for as long as the hold-ups add
//! up to no more than the bound.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::layout::{BOLD, DIM, PLAIN, PRINTED, Pen, WARNING};
use super::races::JITTER_MS;
use super::words::{count, number};
use crate::{Builder, Clock, Completion, EventLoop, Host, Moment, Stream};

/// An explorer gives up after this many runs, unless it is told otherwise.
pub const MAX_RUNS: usize = 2000;

/// A request that the loop counts in turns is tried up to this many turns late.
const LATE_TURNS: u32 = 8;

/// Finds every output that a script can print on Node when timing slips by up to 2 ms. For other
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

/// The bounds of a search for other orders.
#[derive(Clone, Copy, Debug)]
pub struct Explorer {
    host: Host,
    jitter_ms: u32,
    max_runs: usize,
    time_limit: Option<Duration>,
}

/// What a search found. `{}` writes it for a terminal, and `{:#}` in colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Exploration {
    /// Each distinct output. The first is the one with no delay.
    pub orders: Vec<Order>,
    /// How many times the program ran.
    pub runs: usize,
    /// The bound: the most that the delays of one run added up to.
    pub jitter_ms: u32,
    /// Whether everything within the bound was tried.
    pub complete: bool,
}

/// One output that a program can print.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// All that it printed to stdout.
    pub stdout: String,
    /// The fewest delays that bring it about, each as a clause.
    pub delays: Vec<String>,
    /// The error that ended that run, if one did.
    pub error: Option<String>,
}

impl Exploration {
    /// The stdout of each order.
    pub fn outputs(&self) -> Vec<&str> {
        self.orders.iter().map(|order| order.stdout.as_str()).collect()
    }
}

impl Default for Explorer {
    fn default() -> Self {
        Self { host: Host::Node, jitter_ms: JITTER_MS, max_runs: MAX_RUNS, time_limit: None }
    }
}

/// One hold-up: at which of a run's moments, and by how much, in that moment's unit.
#[derive(Clone, Copy)]
struct Delay {
    moment: usize,
    amount: u32,
}

/// The delays of one run, in order, and how much of the bound they use.
#[derive(Clone, Default)]
struct Plan {
    delays: Vec<Delay>,
    cost: u32,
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

    /// Explores a script, which must end, and do the same thing whenever its timing is the same.
    pub fn run<R: Completion>(self, mut script: impl FnMut() -> R) -> Exploration {
        self.run_with(|builder| builder.build().run(&mut script))
    }

    /// Explores a program that builds its own loop, as an embedded engine does. The builder that it
    /// is given has its host, clock, output and jitter set.
    pub fn run_with<E: fmt::Display>(
        self,
        mut program: impl FnMut(Builder) -> Result<(), E>,
    ) -> Exploration {
        let started = Instant::now();
        let mut found =
            Exploration { orders: Vec::new(), runs: 0, jitter_ms: self.jitter_ms, complete: true };
        let mut plans = VecDeque::from([Plan::default()]);
        while let Some(plan) = plans.pop_front() {
            let (order, moments) = self.run_once(&plan, &mut program);
            found.runs += 1;
            if found.orders.iter().all(|known| known.stdout != order.stdout) {
                found.orders.push(order);
            }
            let room = self.max_runs.saturating_sub(found.runs + plans.len());
            let mut longer = self.extensions(&plan, &moments);
            plans.extend(longer.by_ref().take(room));
            found.complete &= longer.next().is_none();
            if self.time_limit.is_some_and(|limit| started.elapsed() >= limit) {
                found.complete &= plans.is_empty();
                break;
            }
        }
        found
    }

    /// Runs the program under one plan, and lists the moments that it passed.
    fn run_once<E: fmt::Display>(
        &self,
        plan: &Plan,
        program: impl FnOnce(Builder) -> Result<(), E>,
    ) -> (Order, Vec<Moment>) {
        let stdout = Rc::new(RefCell::new(String::new()));
        let moments = Rc::new(RefCell::new(Vec::new()));
        let (printed, passed, delays) = (stdout.clone(), moments.clone(), plan.delays.clone());
        // No search could get to the moments beyond these.
        let most = self.max_runs.saturating_add(delays.last().map_or(1, |delay| delay.moment + 1));
        // In Node a millisecond can tick over between two calls, however fast they are. A browser's
        // clock is fine enough to keep them together.
        let clock_is_coarse = self.host != Host::Browser;
        let builder = EventLoop::builder()
            .host(self.host)
            .clock(Clock::Virtual)
            .output(move |stream, text| {
                if stream == Stream::Stdout {
                    printed.borrow_mut().push_str(text);
                }
            })
            .jitter(move |moment| {
                let mut passed = passed.borrow_mut();
                let matters = clock_is_coarse || !matches!(moment, Moment::SetTimer(_));
                if !matters || passed.len() >= most {
                    return 0;
                }
                let delay = delays.iter().find(|delay| delay.moment == passed.len());
                passed.push(moment);
                delay.map_or(0, |delay| delay.amount)
            });
        let error = program(builder).err().map(|error| error.to_string());
        let moments = moments.take();
        let delays = plan.delays.iter().filter_map(|&delay| clause(delay, &moments)).collect();
        (Order { stdout: stdout.take(), delays, error }, moments)
    }

    /// The plans that add one later delay to this one.
    fn extensions(&self, plan: &Plan, moments: &[Moment]) -> impl Iterator<Item = Plan> {
        let left = self.jitter_ms - plan.cost;
        let first = plan.delays.last().map_or(0, |delay| delay.moment + 1);
        moments.iter().enumerate().skip(first).flat_map(move |(moment, kind)| {
            // Turns are far shorter than a millisecond, so any number of them counts as one.
            let in_turns = matches!(kind, Moment::RequestTurns(_));
            let most = if in_turns && left > 0 { LATE_TURNS } else { left };
            (1..=most).map(move |amount| Plan {
                delays: [&plan.delays[..], &[Delay { moment, amount }]].concat(),
                cost: plan.cost + if in_turns { 1 } else { amount },
            })
        })
    }
}

/// A delay in words.
fn clause(Delay { moment, amount }: Delay, moments: &[Moment]) -> Option<String> {
    let this = *moments.get(moment)?;
    let nth = moments[..=moment].iter().filter(|&&earlier| earlier == this).count();
    let which = if nth > 1 { format!(" for the {} time", ordinal(nth)) } else { String::new() };
    Some(match this {
        Moment::SetTimer(at) => {
            format!("the clock moves on {amount} ms before a timer is set at {at}{which}")
        }
        Moment::WarmUp => "the machine is faster than usual".to_owned(),
        Moment::TimersPass => format!(
            "the clock moves on {amount} ms before the loop looks at its timers for the {} time",
            ordinal(nth)
        ),
        Moment::Request(at) => format!("the request made at {at}{which} takes {amount} ms longer"),
        Moment::RequestTurns(at) => {
            let turns = count(amount as usize, "more turn");
            format!("the request made at {at}{which} takes {turns} of the loop")
        }
    })
}

fn ordinal(n: usize) -> String {
    let suffix = match (n % 10, n % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{}{suffix}", number(n))
}

impl fmt::Display for Exploration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pen = Pen::new(out);
        let verdict = match (self.orders.len(), self.complete) {
            (1, true) => "1 order: no delay changed what the program prints.".to_owned(),
            (1, false) => "1 order so far.".to_owned(),
            (n, _) => format!("{}: the program has a race.", count(n, "order")),
        };
        pen.paragraph(0, BOLD, &verdict)?;
        let (bound, runs) = (self.jitter_ms, count(self.runs, "run"));
        if self.complete {
            pen.paragraph(
                0,
                DIM,
                &format!("Tried all delays of up to {bound} ms in total, in {runs}."),
            )?;
        } else {
            let text = format!(
                "The search was cut short after {runs}, before it had tried all delays of up to \
                 {bound} ms in total. There may be more orders."
            );
            pen.paragraph(0, WARNING, &text)?;
        }
        for (index, order) in self.orders.iter().enumerate() {
            pen.end_line()?;
            let when = match &order.delays[..] {
                [] => "when nothing is late".to_owned(),
                delays => format!("if {}", delays.join(", and ")),
            };
            pen.paragraph(0, BOLD, &format!("Order {}, {when}:", index + 1))?;
            // Colour picks out the lines that are not where the first order has them.
            let mut usual = self.orders[0].stdout.lines();
            for line in order.stdout.lines() {
                pen.paragraph(4, if usual.next() == Some(line) { PLAIN } else { PRINTED }, line)?;
            }
            if order.stdout.is_empty() {
                pen.paragraph(4, DIM, "(nothing is printed)")?;
            }
            if let Some(error) = &order.error {
                pen.paragraph(4, WARNING, &format!("(ends with {error})"))?;
            }
        }
        Ok(())
    }
}
