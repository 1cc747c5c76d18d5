//! What the sentences and the views call the things in a trace.

use std::ops::Range;

use super::source::At;
use super::trace::{HostName, Line, Phase, Trace};
use super::work::{Kind, Place, Priority, Work};
use crate::explain::words::{excerpt, file_name, ms};

impl Trace {
    /// A position as `FILE:LINE`.
    pub fn position(&self, at: At) -> String {
        format!("{}:{}", self.sources[at.source].name, at.line)
    }

    /// The sentence of a step.
    pub fn sentence(&self, step: usize) -> &str {
        &self.sentences[self.steps[step].says]
    }

    /// A position in a sentence: `line 3`, or with several files `a.js:3`, or `in p-limit`.
    pub(in crate::explain) fn place(&self, at: At) -> String {
        let source = &self.sources[at.source];
        let mut own_files = self.sources.iter().filter(|source| source.package.is_none());
        match &source.package {
            Some(package) => format!("in {package}"),
            None if own_files.nth(1).is_none() => format!("line {}", at.line),
            None => format!("{}:{}", file_name(&source.name), at.line),
        }
    }

    /// How a sentence refers to a work: `the script`, or `` `timeout 5 ms` (line 3)``.
    pub(in crate::explain) fn name(&self, work: usize) -> String {
        match &self.works[work] {
            Work { kind: Kind::Script, label, .. } => format!("the {label}"),
            Work { label, at, .. } => self.code_at(label, *at),
        }
    }

    /// How a sentence refers to a promise: ``the promise `p` ``, or by the call that made it.
    pub(in crate::explain) fn promise_name(&self, promise: usize) -> String {
        let promise = &self.promises[promise];
        if promise.named {
            format!("the promise `{}`", promise.label)
        } else if promise.wrapper {
            "the wrapper promise".to_owned()
        } else if promise.internal {
            "a hidden promise".to_owned()
        } else if promise.label.contains("()") {
            format!("the promise from `{}`", promise.label)
        } else if let (true, Some(at)) = (promise.of_async_function, promise.at) {
            format!("the promise of the async function ({})", self.place(at))
        } else {
            format!("the promise from {}", self.code_at(&promise.label, promise.at))
        }
    }

    fn code_at(&self, code: &str, at: Option<At>) -> String {
        at.map_or_else(|| format!("`{code}`"), |at| format!("`{code}` ({})", self.place(at)))
    }

    /// How a sentence refers to a printed line.
    pub(in crate::explain) fn quote(&self, line: usize) -> String {
        match self.console[line].text.as_str() {
            text if text.trim().is_empty() => "the empty line".to_owned(),
            text => format!("\"{}\"", excerpt(text)),
        }
    }

    /// What these steps printed.
    pub(in crate::explain) fn printed_in(&self, steps: Range<usize>) -> &[Line] {
        let before = |step| self.console.partition_point(|line| line.step < step);
        &self.console[before(steps.start)..before(steps.end)]
    }

    /// How the host changed a timer's delay, as a clause in brackets with a space before it.
    pub(in crate::explain) fn changed_delay(&self, timer: &Work) -> Option<String> {
        let (asked, delay) = (timer.asked.as_deref()?, timer.delay?);
        let given = match asked {
            "NaN" => "a missing or invalid delay".to_owned(),
            _ => format!("a delay of {asked}"),
        };
        let is_clamped = delay == 4.0 && asked.parse().is_ok_and(|asked: f64| asked < 4.0);
        Some(match self.host {
            HostName::Browser if is_clamped => {
                format!(" (a browser raises {given} to 4 ms once timers are deeply nested)")
            }
            HostName::Browser => format!(" (a browser turns {given} into {})", ms(delay)),
            _ => format!(" (Node turns {given} into {})", ms(delay)),
        })
    }
}

/// What sort of thing a work is, with its article.
pub(in crate::explain) fn noun(work: &Work) -> &'static str {
    match (work.kind, work.priority, work.queue) {
        (Kind::Input, ..) => "an input task",
        (Kind::Idle, ..) => "an idle callback",
        (Kind::Continuation, ..) => "the continuation of a `scheduler.yield()`",
        (_, Some(Priority::UserBlocking), _) => "a user-blocking task",
        (_, Some(Priority::UserVisible), _) => "a user-visible task",
        (_, Some(Priority::Background), _) => "a background task",
        (Kind::Message, ..) => "a message",
        (Kind::Io, ..) => "an I/O callback",
        (.., Some(Place::NextTick)) => "a nextTick callback",
        (.., Some(Place::Microtask)) => "a microtask",
        (.., Some(Place::Timer)) => "a timer",
        (.., Some(Place::Immediate)) => "an immediate",
        (.., Some(Place::Frame)) => "an animation frame callback",
        _ => "a task",
    }
}

/// The host and the clock: `Node, virtual clock`.
pub(in crate::explain) fn setting(host: HostName, virtual_clock: bool) -> String {
    let host = match host {
        HostName::Node => "Node",
        HostName::Esm => "Node with an ES module",
        HostName::Browser => "browser",
    };
    format!("{host}, {} clock", if virtual_clock { "virtual" } else { "real" })
}

pub(in crate::explain) fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Script => "script",
        Phase::Timers => "timers",
        Phase::Poll => "poll",
        Phase::Check => "check",
        Phase::Close => "close",
        Phase::Tasks => "tasks",
        Phase::Render => "render",
        Phase::BeforeExit => "beforeExit",
        Phase::Exit => "exit",
    }
}
