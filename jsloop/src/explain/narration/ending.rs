//! The last step: how the program ended, and what never ran.

use tracing::Level;
use tracing::level_filters::STATIC_MAX_LEVEL;

use super::Scene;
use crate::explain::assembly::fact::Fact;
use crate::explain::model::{Kind, Phase, Place, Trace};
use crate::explain::words::{capital, count, excerpt, number};

pub(in crate::explain) const COMPILED_OUT: &str = "Nothing can be recorded, because this build \
    turns on one of the `max_level` or `release_max_level` features of `tracing`, which compiles \
    the loop's spans out.";

impl Trace {
    /// Says that a limit stopped the program from outside, as when its process was killed and this
    /// trace was [read from its stream](Self::from_stream). `limit` is a sentence that names it.
    pub fn stop(&mut self, limit: &str) {
        self.end.limit = Some(limit.to_owned());
        let sentence = self.stopped(limit);
        if let Some(last) = self.steps.last_mut() {
            (last.says, last.about) = (self.sentences.len(), Vec::new());
            self.sentences.push(sentence);
        }
    }

    fn stopped(&self, limit: &str) -> String {
        let limit = limit.lines().next().unwrap_or_default().trim_end_matches('.');
        let ran = self.works.iter().enumerate().filter(|(_, it)| it.ran.is_some() && !it.is_job());
        let culprit = match ran.max_by_key(|(_, task)| task.ran) {
            Some((index, last)) if last.kind == Kind::Interval && last.previous.is_some() => {
                format!(
                    " {} was still repeating: an interval goes on until it is cleared.",
                    self.name(index)
                )
            }
            _ => String::new(),
        };
        format!("A limit ends the run: {limit}.{culprit}")
    }
}

impl Scene<'_> {
    pub(super) fn end(&self) -> String {
        let ending = self.ending();
        if !self.trace.end.truncated {
            return ending + &self.left_over();
        }
        let printed = match self.trace.printed_in(self.index..self.index + 1).len() {
            _ if self.notes.is_output_cut => ", and printed more than a trace can hold".to_owned(),
            0 => String::new(),
            lines => format!(", and printed {}", count(lines, "more line")),
        };
        let ending = match self.notes.ending {
            Some(Fact::End { early: false, code, .. }) if self.trace.end.limit.is_none() => {
                format!(" In the end it finished, with exit code {code}.")
            }
            None if self.trace.end.limit.is_none() => String::new(),
            _ => format!(" Later: {ending}"),
        };
        format!(
            "The trace is full, and stops after {}, with the queues as they were then. The program \
             went on{printed}.{ending}",
            count(self.index, "step")
        )
    }

    fn ending(&self) -> String {
        if let Some(limit) = &self.trace.end.limit {
            return self.trace.stopped(limit);
        }
        match self.notes.ending {
            // Whoever started the loop may still turn a failure, or a 0, into another exit code.
            Some(Fact::End { error: Some(error), .. }) => {
                format!("The error \"{}\" ends the program.", excerpt(error))
            }
            Some(Fact::End { code, early: true, .. }) => {
                format!("The program exits early, with code {code}.")
            }
            Some(Fact::End { .. }) if self.in_browser() => {
                "No task is left, and nothing that could bring one.".into()
            }
            Some(Fact::End { code: 0, .. }) => {
                "Nothing keeps the loop alive, so the program ends.".into()
            }
            Some(Fact::End { code, .. }) => {
                format!("Nothing keeps the loop alive, so the program ends with exit code {code}.")
            }
            Some(_) => "A panic ends the program.".into(),
            None if STATIC_MAX_LEVEL < Level::TRACE => COMPILED_OUT.into(),
            None => "The recording ends here.".into(),
        }
    }

    /// What is still waiting, with a space before it.
    fn left_over(&self) -> String {
        let places = Place::WAITING.map(|(place, _)| place);
        let waiting = || places.iter().flat_map(|&place| self.places.iter(place));
        // Nobody misses a hidden job.
        let mut shown = waiting().filter(|&work| !self.work(work).hidden);
        let Some(first) = shown.next() else { return String::new() };
        let others = shown.count();
        let round = if self.is_next_round(first) { "the next round of " } else { "" };
        let name = capital(&format!("{round}{}", self.name(first)));
        let natural = matches!(self.notes.ending, Some(Fact::End { early: false, .. }));
        let queued = self.work(first).queued.map(|step| &self.trace.steps[step]);
        let was_queued_at_exit = queued.is_some_and(|step| step.phase == Phase::Exit);
        let reason = match (self.places.place_of(first), self.work(first).waits_on) {
            _ if !natural => String::new(),
            (Some(Place::Promise), Some(on)) => {
                format!(": {} never settled", self.promise_name(on))
            }
            (Some(Place::Promise), None) => ": its promise never settled".into(),
            (Some(Place::Waker), _) => ": nothing called its waker".into(),
            _ if self.notes.unrefd.contains(&first) => {
                ": it was unref'd, so the loop did not wait for it".into()
            }
            _ if self.work(first).kind == Kind::Message && !was_queued_at_exit => {
                ": its port was not keeping the loop alive".into()
            }
            _ => ": it was queued too late".into(),
        };
        let is_cut_off = self.notes.ending.is_none() || self.trace.end.limit.is_some();
        match (is_cut_off, others) {
            (true, 0) => format!(" {name} is still waiting."),
            (true, _) => format!(" {name} and {} more are still waiting.", number(others)),
            (_, 0) => format!(" {name} never ran{reason}."),
            _ => format!(" {name} never ran{reason}. Nor did {}.", count(others, "other callback")),
        }
    }
}
