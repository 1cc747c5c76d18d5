//! Why a run did not end well, and how that is shown.

use rquickjs::Value;

use crate::engine::Stop;
use crate::options::{Limit, Limits, STEPS_PER_SPIN};
use crate::program::Place;
use crate::value;

/// What went wrong.
#[derive(Clone, Debug)]
pub struct Failure {
    /// Its kind.
    pub cause: Cause,
    /// One line, such as `TypeError: x is not a function`.
    pub summary: String,
    /// For an error, as `console.log` would print it. Otherwise a few sentences.
    pub message: String,
    /// Which option of the `jsloop` program would help.
    pub advice: Option<String>,
    /// The place at fault.
    pub place: Option<Place>,
    /// The global that the program used, if the error is that the host has no such name.
    pub missing_name: Option<String>,
}

/// The kinds of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The program could not be run: a syntax error, or source past a limit.
    Refused,
    /// A throw or a rejection that nothing handled.
    Uncaught,
    /// The program used something that the real host has and jsloop lacks.
    Unsupported,
    /// It was stopped.
    Limit(Limit),
    /// It waits for something that can never happen.
    Stuck,
    /// The engine itself gave up.
    Fault,
}

impl Failure {
    pub(crate) fn new(cause: Cause, message: String, place: Option<Place>) -> Self {
        let summary = message.lines().next().unwrap_or_default().to_owned();
        Self { cause, summary, message, advice: None, place, missing_name: None }
    }

    /// An uncaught `error`, with only its summary for a message.
    pub(crate) fn uncaught(error: &Value, place: Option<Place>) -> Self {
        let summary = value::summary(error);
        let name = summary.strip_prefix("ReferenceError: ");
        let missing_name =
            name.and_then(|it| it.strip_suffix(" is not defined")).map(str::to_owned);
        Self { missing_name, ..Self::new(Cause::Uncaught, format!("Uncaught {summary}"), place) }
    }

    /// Adds Node's hint to the error of an ES module that used a name which only CommonJS has.
    pub(super) fn explain_common_js_name(&mut self) {
        let hint = match self.missing_name.as_deref() {
            Some("require") => " in ES module scope, you can use import instead",
            Some("module" | "exports" | "__dirname" | "__filename") => " in ES module scope",
            _ => return,
        };
        let hinted = format!("{}{hint}", self.summary);
        self.message = self.message.replacen(&self.summary, &hinted, 1);
        self.summary = hinted;
    }

    /// Says what to do about a file that is run as CommonJS and has a module's syntax.
    pub(super) fn advise_on_module_syntax(&mut self) {
        const SIGNS: [&str; 3] =
            ["outside a module", "token 'export'", "top level bodies of modules"];
        if SIGNS.iter().any(|sign| self.summary.contains(sign)) {
            let advice = "The file is being run as CommonJS. To run it as an ES module, use \
                --host esm, name it .mjs, or set \"type\": \"module\" in the nearest package.json.";
            self.advice = Some(advice.to_owned());
        }
    }

    /// The place with its source line, the message and the advice.
    pub fn render(&self) -> String {
        let place = self.place.iter().map(Place::excerpt);
        let parts = place.chain([self.message.clone()]).chain(self.advice.clone());
        parts.map(|part| part + "\n").collect()
    }
}

/// What to say about a limit.
struct Wording {
    limit: Limit,
    /// It follows "the limit of".
    amount: String,
    /// How programs usually come to reach it.
    reason: &'static str,
    flag: &'static str,
}

const ENDLESS_TASKS: &str = "An interval that is never cleared, or a callback that always schedules another, keeps the loop alive for ever";
const ENDLESS_JOBS: &str =
    "A chain that always queues one more microtask never lets the loop go on to its timers";
const ENDLESS_CODE: &str =
    "While one piece of code runs, no timer or promise can, so nothing else can end its loop";

fn wording(stop: &Stop, limits: &Limits) -> Option<Wording> {
    let limit = match stop {
        Stop::Limit(limit) => *limit,
        Stop::Spinning => Limit::Steps,
        Stop::OutOfTime { .. } => Limit::Time,
        _ => return None,
    };
    let (amount, reason, flag) = match limit {
        Limit::Tasks => (
            format!("{} timers, immediates and other tasks", grouped(limits.tasks)),
            ENDLESS_TASKS,
            "--max-tasks",
        ),
        Limit::Jobs => {
            (format!("{} microtasks and ticks", grouped(limits.jobs)), ENDLESS_JOBS, "--max-jobs")
        }
        Limit::Steps if *stop == Stop::Spinning => (
            format!("{} turns of a loop with no way out", grouped(limits.steps / STEPS_PER_SPIN)),
            ENDLESS_CODE,
            "--max-steps",
        ),
        Limit::Steps => {
            (format!("{} calls and loop turns", grouped(limits.steps)), ENDLESS_CODE, "--max-steps")
        }
        Limit::Memory => (
            format!("{} MiB of memory", limits.memory >> 20),
            "Nothing is freed while the program can still reach it, so a list or a chain of promises that only grows fills any memory",
            "--max-memory",
        ),
        Limit::Output => (
            format!("{} MiB of output", limits.output >> 20),
            "A loop or a callback is printing without end",
            "--max-output",
        ),
        Limit::Time => (
            format!("{} seconds of computing", limits.time.unwrap_or_default().as_secs_f64()),
            match stop {
                Stop::OutOfTime { spent_on: Limit::Tasks } => ENDLESS_TASKS,
                Stop::OutOfTime { spent_on: Limit::Jobs } => ENDLESS_JOBS,
                _ => ENDLESS_CODE,
            },
            "--max-time",
        ),
    };
    Some(Wording { limit, amount, reason, flag })
}

/// `250,000` for 250000.
fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// One sentence that names the limit, if that is why the program was stopped.
pub(crate) fn limit_sentence(stop: &Stop, limits: &Limits) -> Option<String> {
    let amount = wording(stop, limits)?.amount;
    Some(format!("jsloop stopped the program at the limit of {amount}."))
}

/// The failure of a program that was stopped, if that was at a limit.
pub(super) fn at_limit(stop: &Stop, limits: &Limits, place: Option<Place>) -> Option<Failure> {
    let Wording { limit, reason, flag, .. } = wording(stop, limits)?;
    let message = format!("{}\n{reason}.", limit_sentence(stop, limits)?);
    let advice = Some(format!("If it does end, raise {flag}."));
    Some(Failure { advice, ..Failure::new(Cause::Limit(limit), message, place) })
}
