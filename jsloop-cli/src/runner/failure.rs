//! Why a run did not end well, and how that is shown.

use crate::options::{Limit, Limits};
use crate::program::Program;

#[derive(Clone, Debug)]
pub struct Failure {
    pub cause: Cause,
    /// For an error, as `console.log` would print it. Otherwise a few sentences.
    pub message: String,
    /// The line and column, counted from 1.
    pub place: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Nothing ran: a syntax error, or source past a limit.
    Refused,
    /// A throw or a rejection that nothing handled.
    Uncaught,
    Limit(Limit),
    /// The program waits for something that can never happen.
    Stuck,
    /// The engine itself gave up.
    Fault,
}

impl Failure {
    /// The file, line and column, the source line with a mark under it, and the message.
    pub fn render(&self, program: &Program) -> String {
        let Some((line, column)) = self.place else { return format!("{}\n", self.message) };
        format!("{}\n{}\n", program.excerpt(line, column), self.message)
    }
}

pub(super) fn limit_message(limit: Limit, limits: &Limits) -> String {
    let (count, what, why, flag) = match limit {
        Limit::Tasks => (
            limits.tasks,
            "timers, immediates and other tasks",
            "An interval that is never cleared, or a callback that always schedules another, keeps the loop alive for ever",
            "--max-tasks",
        ),
        Limit::Jobs => (
            limits.jobs,
            "microtasks and ticks",
            "A chain that always queues one more never lets the loop go on to its timers. Promises that are still waiting count too",
            "--max-jobs",
        ),
        Limit::Steps => (
            limits.steps,
            "calls and loop turns",
            "While one piece of code runs, no timer or promise can, so nothing else can end its loop",
            "--max-steps",
        ),
    };
    format!(
        "jsloop stopped the program at the limit of {count} {what}.\n{why}.\nIf it does end, raise {flag}."
    )
}
