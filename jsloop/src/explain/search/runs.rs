//! Which schedule is next, and when is the search over?
//!
//! Schedules come from the frontier, the fewest delays first. If it runs dry, the search was full.
//! Once half of the budget has gone and it is plain that it will not, the rest are drawn at random.

use std::time::Duration;

use super::Explorer;
use super::chance::draw;
use super::course::{Course, Entry, Logbook};
use super::frontier::{Frontier, Latencies, Slips};
use crate::clock::{Clock, Moment, Note};
use crate::event_loop::builder::Builder;
use crate::explain::words::{count, number};

/// Each run whose pool stalls costs real time, so the search gives up after this many.
const MOST_STALLS: usize = 3;

/// One run of a search.
pub(crate) struct Tried<T> {
    pub result: T,
    pub course: Course,
    /// If not, no schedule with fewer delays is still to come.
    pub was_drawn: bool,
}

/// Runs a program under one schedule after another.
pub(crate) struct Search<R> {
    explorer: Explorer,
    program: R,
    frontier: Frontier,
    started: Duration,
    /// How many runs there were before the budget was last renewed.
    earlier_runs: usize,
    pub runs: usize,
    pub drawn: usize,
    /// The most moments that a run has passed.
    moments: usize,
    has_latencies: bool,
    has_pool_work: bool,
    waits_outside: bool,
    stalls: usize,
    is_too_long: bool,
}

impl<T, R: FnMut(Builder) -> T> Iterator for Search<R> {
    type Item = Tried<T>;

    fn next(&mut self) -> Option<Tried<T>> {
        if self.is_exhausted() || self.runs > 0 && self.is_spent() {
            return None;
        }
        if self.frontier.len() == 0 && !self.frontier.has_overflowed {
            self.frontier = Frontier::new(self.explorer.slips(), Latencies::Every);
        }
        if self.drawn == 0
            && !self.cannot_finish()
            && let Some(branch) = self.frontier.pop()
        {
            let schedule = branch.schedule.clone();
            let tried = self.run(move |index, moment| schedule.answer(index, moment));
            let room = self.explorer.max_runs.saturating_sub(self.runs);
            self.frontier.grow(&branch, &tried.course, room);
            return Some(tried);
        }
        self.drawn += 1;
        let choose = draw(self.drawn as u64, self.explorer.slips(), self.moments);
        Some(Tried { was_drawn: true, ..self.run(choose) })
    }
}

impl<T, R: FnMut(Builder) -> T> Search<R> {
    pub fn new(explorer: Explorer, program: R) -> Search<R> {
        Search {
            explorer,
            program,
            frontier: Frontier::new(explorer.slips(), Latencies::ByOrder),
            started: explorer.time_limit.map_or(Duration::ZERO, |_| (explorer.elapsed)()),
            earlier_runs: 0,
            runs: 0,
            drawn: 0,
            moments: 0,
            has_latencies: false,
            has_pool_work: false,
            waits_outside: false,
            stalls: 0,
            is_too_long: false,
        }
    }

    pub(super) fn run(&mut self, choose: impl FnMut(usize, Moment) -> u32 + 'static) -> Tried<T> {
        let builder = Builder::default().host(self.explorer.host).clock(Clock::Virtual);
        let (builder, logbook) = Logbook::steer(builder, choose);
        let (result, course) = ((self.program)(builder), logbook.close());
        self.runs += 1;
        self.is_too_long |= course.is_cut();
        self.moments = self.moments.max(course.moments().count());
        for entry in &course.0 {
            match entry {
                Entry::Asked(Moment::Latency { .. }, _) => self.has_latencies = true,
                Entry::Asked(Moment::PoolWork(_), _) => self.has_pool_work = true,
                Entry::Told(Note::Outside) => self.waits_outside = true,
                Entry::Told(Note::PoolStalled) => self.stalls += 1,
                _ => {}
            }
        }
        Tried { result, course, was_drawn: false }
    }
}

impl<R> Search<R> {
    /// Starts the budget afresh, as for shrinking what the search has found.
    pub fn renew_budget(&mut self) {
        (self.earlier_runs, self.started) = (self.runs, (self.explorer.elapsed)());
    }

    pub(super) fn is_spent(&self) -> bool {
        self.runs - self.earlier_runs >= self.explorer.max_runs
            || self.stalls >= MOST_STALLS
            || self.has_taken(1)
    }

    /// Whether one `part`-th of the time limit has gone.
    fn has_taken(&self, part: u32) -> bool {
        let Explorer { time_limit, elapsed, .. } = self.explorer;
        time_limit.is_some_and(|limit| elapsed().saturating_sub(self.started) >= limit / part)
    }

    fn cannot_finish(&self) -> bool {
        self.frontier.has_overflowed && self.runs >= self.explorer.max_runs / 2
            || self.runs > 0 && self.frontier.len() > self.runs && self.has_taken(2)
    }

    /// Whether there is no schedule left to try.
    fn is_exhausted(&self) -> bool {
        let Frontier { has_overflowed, exact_times_matter, .. } = self.frontier;
        self.frontier.len() == 0 && !has_overflowed && !exact_times_matter
    }

    /// Whether nothing can happen, within the bounds, that the search has not seen.
    pub fn is_complete(&self) -> bool {
        self.is_exhausted() && !self.waits_outside && self.stalls == 0 && !self.is_too_long
    }

    /// What was searched and how, in a sentence or three.
    pub fn coverage(&self) -> String {
        let slips = format!("all delays of up to {} ms in total", self.explorer.jitter_ms);
        let all = match (self.has_latencies, self.has_pool_work) {
            (false, false) => slips,
            (true, false) => format!("every order that the latencies can give, with {slips}"),
            (false, true) => format!("every order that the pool can give, with {slips}"),
            (true, true) => {
                format!("every order that the latencies and the pool can give, with {slips}")
            }
        };
        let runs = count(self.runs, "run");
        if self.is_complete() {
            return format!("Searched fully, in {runs}: {all}.");
        }
        let mut text = match self.frontier.latencies {
            _ if self.is_exhausted() => format!("The search made {runs}, but it was not full."),
            Latencies::ByOrder => {
                format!("The search was cut short after {runs}, before it had tried {all}.")
            }
            Latencies::Every => format!(
                "The search was cut short after {runs}. It tried {all}. But the program depends on \
                 what the clock says, so each exact latency may matter."
            ),
        };
        if self.drawn > 0 {
            let drawn = number(self.drawn);
            text += &format!(
                " It began with the fewest delays, and then drew {drawn} at random, from a fixed seed."
            );
        }
        if self.stalls > 0 {
            text += " Work on the pool waited for something else, or was very slow, so its order \
                     could not always be chosen.";
        } else if self.waits_outside {
            text +=
                " The program waits for a socket or another thread, whose timing cannot be chosen.";
        }
        if self.is_too_long {
            text += " A run was so long that only its first part was delayed.";
        }
        text
    }
}

impl Explorer {
    fn slips(&self) -> Slips {
        Slips { host: self.host, left_ms: self.jitter_ms }
    }
}
