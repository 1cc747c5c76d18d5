//! `RUST_LOG=jsloop=trace`: each span and event as it happens, indented as the loop nests.
//!
//! ```text
//! 0 ms  task #1 script                                      quiz.rs:4
//! 0 ms  │ enqueue #2 timeout 0 ms → timers, due at 1 ms     quiz.rs:5
//! 0 ms  │ enqueue #3 then → microtask queue                 quiz.rs:6
//! 0 ms  │ return: the call stack is empty
//! 0 ms  │ drain
//! 0 ms  │ │ job #3 then, queued by #1                       quiz.rs:6
//! ```

use std::io::Write;

use anstyle::Style;
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::fact::{Fact, Mention};
use super::layout::{BOLD, DIM, JOB, PLAIN, PRINTED, TASK, WARNING};
use super::trace::Place;
use super::words::{count, escaped, excerpt, label, ms, phase_name, setting};

/// The column for `FILE:LINE`, counted from the end of the time.
const POSITION_COLUMN: usize = 58;
/// Deeper calls are not indented further, or recursion would make the log quadratic.
const DEEPEST: usize = 24;

#[derive(Default)]
pub(super) struct LiveLog {
    files: Vec<String>,
    /// What is open, outermost first. A call has the name to show when it is popped.
    open: Vec<Option<String>>,
    /// The label of each work that has yet to run, and the work that queued it.
    waiting: FxHashMap<u64, (String, Option<u64>)>,
    running: Vec<u64>,
    /// A drain is shown once the next fact tells whether it has anything to run.
    drain_is_unshown: bool,
}

impl LiveLog {
    pub(super) fn show(&mut self, time: f64, fact: &Fact) {
        if std::mem::take(&mut self.drain_is_unshown) {
            let text = if matches!(fact, Fact::Close) { "drain: nothing to run" } else { "drain" };
            self.write(time, self.open.len() - 1, BOLD, text, None);
        }
        let depth = self.open.len();
        if let Some((style, text)) = self.describe(fact) {
            let at = fact.at().map(|at| format!("{}:{}", self.files[at.source], at.line));
            self.write(time, depth.min(self.open.len()), style, &text, at);
        }
    }

    fn write(&self, time: f64, depth: usize, style: Style, text: &str, at: Option<String>) {
        let (indent, text) = ("│ ".repeat(depth.min(DEEPEST)), escaped(text));
        let mut line = format!("{DIM}{:>10}  {indent}{DIM:#}{style}{text}{style:#}", ms(time));
        if let Some(at) = at {
            let gap = POSITION_COLUMN.saturating_sub(indent.width() + text.width());
            line += &format!("{:gap$}  {DIM}{}{DIM:#}", "", escaped(&at));
        }
        // Stripping colour from a stream writes it in pieces, which stdout could get between.
        if anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never {
            line = anstream::adapter::strip_str(&line).to_string();
        }
        line.push('\n');
        _ = std::io::stderr().write_all(line.as_bytes());
    }

    /// Notes that a work waits, and returns its name.
    fn remember(&mut self, work: &Mention, delay: Option<String>) -> String {
        let name =
            format!("#{} {}", work.id, label(work.kind, work.label.as_deref(), delay.as_deref()));
        self.waiting.insert(work.id, (name.clone(), self.running.last().copied()));
        name
    }

    fn name_of(&self, id: u64) -> String {
        self.waiting.get(&id).map_or_else(|| format!("#{id}"), |(name, _)| name.clone())
    }

    fn open(&mut self, style: Style, text: String) -> (Style, String) {
        self.open.push(None);
        (style, text)
    }

    fn describe(&mut self, fact: &Fact) -> Option<(Style, String)> {
        Some(match fact {
            Fact::Source(source) => {
                self.files.push(source.name.clone());
                return None;
            }
            Fact::Start { host, virtual_clock } => {
                self.waiting.clear();
                (BOLD, format!("start: {}", setting(*host, *virtual_clock)))
            }
            Fact::Turn(n) => self.open(BOLD, format!("turn {n}")),
            Fact::Phase(phase) => self.open(BOLD, format!("phase {}", phase_name(*phase))),
            Fact::Drain => {
                self.open.push(None);
                self.drain_is_unshown = true;
                return None;
            }
            Fact::Drained(queue) => (DIM, format!("drained: the {} is empty", queue_name(*queue))),
            Fact::Close => return self.open.pop().and(None),
            Fact::Attach(work) => {
                (PLAIN, format!("wait {} → on a pending promise", self.remember(work, None)))
            }
            Fact::Enqueue { work, queue, timing } => {
                let timing = timing.as_deref();
                let delay = timing.and_then(|timing| timing.delay).map(|delay| delay.to_string());
                let name = self.remember(work, timing.and_then(|it| it.asked.clone()).or(delay));
                let due =
                    timing.map_or(String::new(), |timing| format!(", due at {}", ms(timing.due)));
                (PLAIN, format!("enqueue {name} → {}{due}", queue_name(*queue)))
            }
            Fact::Due(id) => (PLAIN, format!("due {}", self.name_of(*id))),
            Fact::Cancel(id) => {
                let name = self.name_of(*id);
                self.waiting.remove(id);
                (PLAIN, format!("cancel {name}"))
            }
            Fact::KeepAlive { id, keeps_alive } => (
                PLAIN,
                format!("{} {}", if *keeps_alive { "ref" } else { "unref" }, self.name_of(*id)),
            ),
            Fact::Run { work, is_task } => {
                let (name, cause) = self.waiting.remove(&work.id).unwrap_or_else(|| {
                    (
                        format!("#{} {}", work.id, label(work.kind, work.label.as_deref(), None)),
                        None,
                    )
                });
                let cause = cause.map_or(String::new(), |cause| format!(", queued by #{cause}"));
                let (style, sort) = if *is_task { (TASK, "task") } else { (JOB, "job") };
                self.running.push(work.id);
                self.open(style, format!("{sort} {name}{cause}"))
            }
            Fact::Describe(work) => {
                (DIM, format!("it is {}", label(work.kind, work.label.as_deref(), None)))
            }
            Fact::Finish { unwound } => {
                self.running.pop();
                let state = if self.running.is_empty() { ": the call stack is empty" } else { "" };
                (DIM, format!("{}{state}", if *unwound { "unwind" } else { "return" }))
            }
            Fact::Call { name, .. } => {
                self.open.push(Some(name.to_string()));
                (PLAIN, format!("push {name}"))
            }
            Fact::Poll { name, .. } => {
                self.open(PLAIN, format!("poll {}", name.as_deref().unwrap_or("an async function")))
            }
            Fact::Return => (PLAIN, format!("pop {}", self.open.pop()??)),
            Fact::Wake => (PLAIN, "wake".to_owned()),
            Fact::Settle { fulfilled, reactions } => {
                let state = if *fulfilled { "fulfilled" } else { "rejected" };
                (
                    PLAIN,
                    format!(
                        "settle: {state}, with {} waiting",
                        count(*reactions as usize, "callback")
                    ),
                )
            }
            Fact::Log { text, .. } => (PRINTED, format!("log \"{}\"", excerpt(text))),
            Fact::Idle { until: Some(until) } => {
                (DIM, format!("idle until {} at the latest", ms(*until)))
            }
            Fact::Idle { until: None } => (DIM, "idle until something arrives".to_owned()),
            Fact::Block { length, .. } => (PLAIN, format!("block for {}", ms(*length))),
            Fact::Throw { error, handled, .. } => {
                let by = if *handled { ", and the program carries on" } else { "" };
                (WARNING, format!("throw \"{}\"{by}", excerpt(error)))
            }
            Fact::Unhandled { error, .. } => {
                (WARNING, format!("unhandled rejection \"{}\"", excerpt(error)))
            }
            Fact::Polled { ready } => (DIM, if *ready { "Ready" } else { "Pending" }.to_owned()),
            Fact::End { code, .. } => (BOLD, format!("end: exit code {code}")),
            Fact::Statement(_)
            | Fact::HandlerAttached { .. }
            | Fact::HandlerDropped(_)
            | Fact::HandlerCalled(_)
            | Fact::Full
            | Fact::Panic => return None,
        })
    }
}

fn queue_name(queue: Place) -> &'static str {
    match queue {
        Place::NextTick => "nextTick queue",
        Place::Microtask => "microtask queue",
        Place::Timer => "timers",
        Place::Immediate => "immediates",
        Place::Io => "I/O",
        Place::Frame => "next frame",
        Place::Task | Place::Promise | Place::Running => "task queue",
    }
}
