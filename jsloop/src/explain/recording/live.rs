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

use crate::explain::assembly::fact::{Change, Fact, Id, Mention, News};
use crate::explain::assembly::label;
use crate::explain::layout::{BOLD, DIM, JOB, PLAIN, PRINTED, TASK, WARNING};
use crate::explain::model::{At, Place, phase_name, setting};
use crate::explain::words::{escaped, excerpt, ms};

/// The column for `FILE:LINE`, counted from the end of the time.
const POSITION_COLUMN: usize = 58;
/// Deeper calls are not indented further, or recursion would make the log quadratic.
const DEEPEST: usize = 24;

#[derive(Default)]
pub(super) struct LiveLog {
    files: Vec<String>,
    /// What is open, outermost first. A call has the name to show when it is popped.
    open: Vec<Option<String>>,
    waiting: FxHashMap<Id, Waiting>,
    running: Vec<Id>,
    /// A work that has just been attached to a promise. It waits, unless it is queued next.
    attached: Option<Id>,
    /// A drain is shown once the next fact tells whether it has anything to run.
    drain_is_unshown: bool,
}

/// A work that has yet to run.
struct Waiting {
    mention: Mention,
    delay: Option<String>,
    queued_by: Option<Id>,
}

impl LiveLog {
    pub(super) fn show(&mut self, time: f64, fact: &Fact) {
        if std::mem::take(&mut self.drain_is_unshown) {
            let text = if matches!(fact, Fact::Close) { "drain: nothing to run" } else { "drain" };
            self.write(time, self.open.len() - 1, BOLD, text, None);
        }
        let depth = self.open.len();
        let is_queued = |id| matches!(fact, Fact::Work(it, Change::Enqueue { .. }) if *it == id);
        if let Some(id) = self.attached.take().filter(|&id| !is_queued(id)) {
            let text = format!("wait {} → on a pending promise", self.name_of(id));
            self.write(time, depth, PLAIN, &text, self.position_of(id));
        }
        let at = match *fact {
            Fact::Work(id, Change::Enqueue { .. }) | Fact::Run { id, .. } => self.position_of(id),
            _ => fact.at(),
        };
        if let Some((style, text)) = self.describe(fact) {
            self.write(time, depth.min(self.open.len()), style, &text, at);
        }
    }

    fn write(&self, time: f64, depth: usize, style: Style, text: &str, at: Option<At>) {
        let (indent, text) = ("│ ".repeat(depth.min(DEEPEST)), escaped(text));
        let mut line = format!("{DIM}{:>10}  {indent}{DIM:#}{style}{text}{style:#}", ms(time));
        if let Some(at) = at {
            let at = format!("{}:{}", self.files[at.source], at.line);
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

    fn name_of(&self, id: Id) -> String {
        let Some(Waiting { mention: it, delay, .. }) = self.waiting.get(&id) else {
            return format!("#{id}");
        };
        format!("#{id} {}", label(it.kind, it.job, it.label.as_deref(), delay.as_deref()))
    }

    fn position_of(&self, id: Id) -> Option<At> {
        self.waiting.get(&id)?.mention.at
    }

    fn change(&mut self, id: Id, change: &Change) -> Option<String> {
        Some(match change {
            Change::Waits { .. } => {
                self.attached = Some(id);
                return None;
            }
            Change::Enqueue { queue, timing } => {
                let (work, timing) = (self.waiting.get_mut(&id)?, timing.as_deref());
                work.queued_by = self.running.last().copied();
                work.delay = timing.and_then(|it| it.asked.clone().or(Some(it.delay?.to_string())));
                let due = timing.map_or(String::new(), |it| format!(", due at {}", ms(it.due)));
                format!("enqueue {} → {}{due}", self.name_of(id), queue_name(*queue))
            }
            Change::Due => format!("due {}", self.name_of(id)),
            Change::Cancel => {
                let text = format!("cancel {}", self.name_of(id));
                self.waiting.remove(&id);
                text
            }
            Change::KeepsAlive(true) => format!("ref {}", self.name_of(id)),
            Change::KeepsAlive(false) => format!("unref {}", self.name_of(id)),
            _ => return None,
        })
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
            Fact::Made(mention) => {
                let work = Waiting { mention: (**mention).clone(), delay: None, queued_by: None };
                self.waiting.insert(mention.id, work);
                return None;
            }
            Fact::Work(id, change) => (PLAIN, self.change(*id, change)?),
            &Fact::Run { id, is_task, .. } => {
                let name = self.name_of(id);
                let cause = self.waiting.remove(&id).and_then(|work| work.queued_by);
                let cause = cause.map_or(String::new(), |cause| format!(", queued by #{cause}"));
                let (style, sort) = if is_task { (TASK, "task") } else { (JOB, "job") };
                self.running.push(id);
                self.open(style, format!("{sort} {name}{cause}"))
            }
            Fact::Is { work, .. } => {
                let text = format!("it is {}", self.name_of(*work));
                self.waiting.remove(work);
                (DIM, text)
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
            Fact::Wake { .. } => (PLAIN, "wake".to_owned()),
            Fact::Promise(_, News::Settled { rejected, value }) => {
                let state = if *rejected { "rejected" } else { "fulfilled" };
                (PLAIN, format!("settle: {state} with {value}"))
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
            _ => return None,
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
        _ => "task queue",
    }
}
