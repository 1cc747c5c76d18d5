//! Turns `tracing`'s loosely typed spans and events into [`Fact`]s.

use std::fmt::{self, Write};

use serde::de::{DeserializeOwned, IntoDeserializer, value};
use tracing::Metadata;
use tracing::field::{Field, Visit};

use super::sources::Sources;
use crate::explain::assembly::fact::{Change, Fact, Id, Mention, News, Origin, Timing};
use crate::explain::model::{LatencyRange, Part, Place};
use crate::explain::words::excerpt;

/// A trace keeps this many bytes of one print.
const LONGEST_PRINT: usize = 64 * 1024;

/// The fields of one of the loop's spans or events. Each has only a few of them, so those that
/// never come together share a place.
#[derive(Default)]
pub(super) struct Fields {
    pub ms: Option<f64>,
    pub seq: Option<u64>,
    /// `id`, `task`, `n` or `code`.
    id: u64,
    promise: u64,
    /// `settles`, `leader`, `work`, `previous`, `turns`, `number` or `lane`.
    other: u64,
    of: u64,
    /// `delay`, `length`, `until` or `waits`.
    length: Option<f64>,
    due: Option<f64>,
    asked: Option<f64>,
    /// `handled`, `keeps_alive`, `ready`, `early`, `engine` or `alert`.
    flag: bool,
    /// `kind`, `host`, `maker` or `package`.
    sort: String,
    /// `queue`, `clock`, `stream`, `state`, `job`, `priority` or `file`.
    word: String,
    /// Any of the program's own text.
    text: Option<Box<str>>,
    at: String,
    column: u64,
}

impl Visit for Fields {
    fn record_f64(&mut self, field: &Field, value: f64) {
        match field.name() {
            "ms" => self.ms = Some(value),
            "delay" | "length" | "until" | "waits" => self.length = Some(value),
            "due" => self.due = Some(value),
            "asked" => self.asked = Some(value),
            _ => {}
        }
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        match field.name() {
            "seq" => self.seq = Some(value),
            "id" | "task" | "n" | "code" => self.id = value,
            "promise" => self.promise = value,
            "settles" | "leader" | "work" | "previous" | "turns" | "number" | "lane" => {
                self.other = value;
            }
            "of" => self.of = value,
            "column" => self.column = value,
            _ => self.record_f64(field, value as f64),
        }
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.record_u64(field, value as u64);
    }

    fn record_bool(&mut self, _: &Field, value: bool) {
        self.flag = value;
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        let start = || &value[..value.floor_char_boundary(LONGEST_PRINT)];
        match field.name() {
            "kind" | "host" | "maker" | "package" => value.clone_into(&mut self.sort),
            "queue" | "clock" | "stream" | "state" | "job" | "priority" | "file" => {
                value.clone_into(&mut self.word);
            }
            "text" if value.len() > LONGEST_PRINT => {
                self.text = Some(format!("{}…\n", start()).into());
            }
            "text" | "error" | "limit" => self.text = Some(start().into()),
            "contents" | "html" | "lines" => self.text = Some(value.into()),
            "label" | "name" | "call" | "value" if !value.is_empty() => {
                self.text = Some(excerpt(value).into());
            }
            _ => {}
        }
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        match field.name() {
            "message" => {}
            "at" => _ = write!(self.at, "{value:?}"),
            _ => self.record_str(field, &format!("{value:?}")),
        }
    }
}

/// The arguments of a function that the user has instrumented, as they would be written in a call.
#[derive(Default)]
pub(super) struct Arguments(String);

impl Visit for Arguments {
    fn record_debug(&mut self, _: &Field, value: &dyn fmt::Debug) {
        let comma = if self.0.is_empty() { "" } else { ", " };
        _ = write!(self.0, "{comma}{value:?}");
    }
}

/// Reads facts.
#[derive(Default)]
pub(super) struct Listener {
    pub sources: Sources,
    /// Each loop numbers its works from 1, and a recording may hold several loops.
    ids_before_this_loop: Id,
    highest_id: Id,
}

impl Listener {
    /// What one of the loop's spans says by opening, or one of its events by happening.
    pub fn fact(&mut self, name: &str, fields: Fields) -> Option<Fact> {
        let Fields { promise, other, length, flag, text, sort, word, .. } = fields;
        let at = fields.at.rsplit_once(':').and_then(|(file, line)| {
            self.sources.at(file, line.parse().ok()?, fields.column as u32)
        });
        let [id, other_id] =
            [fields.id, other].map(|id| (id as Id).wrapping_add(self.ids_before_this_loop));
        let task = fields.id as u32;
        let mention = |label| {
            let (kind, job) = (named(&sort)?, named(&word));
            Some(Box::new(Mention { id, kind, job, label, at, is_engines: flag }))
        };
        let origin = |call: Option<_>| {
            Some(Box::new(Origin { maker: named(&sort)?, call: call.unwrap_or_default(), at }))
        };
        let change = |change| Fact::Work(id, change);
        let news = |news| Fact::Promise(promise, news);
        if matches!(name, "work" | "task" | "job") {
            self.highest_id = self.highest_id.max(id);
        }
        Some(match name {
            "start" => {
                self.ids_before_this_loop = self.highest_id;
                Fact::Start { host: named(&sort)?, virtual_clock: word == "virtual" }
            }
            "source" => {
                self.sources.give(word, text?.into(), Some(sort).filter(|it| !it.is_empty()));
                return None;
            }
            "turn" => Fact::Turn(fields.id),
            "phase" => Fact::Phase(named(&text?)?),
            "drain" => Fact::Drain,
            "drained" => Fact::Drained(named(&word)?),
            "idle" => Fact::Idle { until: length },

            "work" => Fact::Made(mention(text)?),
            "describe" => Fact::Describe(mention(text)?),
            "task" | "job" => Fact::Run { id, kind: named(&sort)?, is_task: name == "task" },
            "is" => Fact::Is { id, work: other_id },
            "return" => Fact::Finish { unwound: std::thread::panicking() },
            "wait" => change(Change::Waits { on: promise, settles: other }),
            "enqueue" => change(Change::Enqueue {
                queue: if word == "timers" { Place::Timer } else { named(&word)? },
                timing: fields.due.map(|due| {
                    let asked = fields.asked.filter(|&asked| Some(asked) != length);
                    let asked = asked.map(|asked| asked.to_string().replace("inf", "Infinity"));
                    Box::new(Timing { delay: length, asked, due })
                }),
            }),
            "due" => change(Change::Due),
            "cancel" => change(Change::Cancel),
            "ref" => change(Change::KeepsAlive(flag)),
            "repeats" => change(Change::Repeats(other_id)),
            "turns" => change(Change::Turns(other as u32)),
            "range" => change(Change::Range(LatencyRange {
                least: length?,
                more: other as u32,
                spread: fields.of as u32,
            })),
            "part" => change(Change::Part(Part { number: other as u32, of: fields.of as u32 })),
            "worker" => change(Change::Worker { lane: other as u8, has_to_wait: length? > 0.0 }),
            "priority" => change(Change::Priority(named(&word)?)),

            "promise" => Fact::PromiseMade(promise, origin(text)?),
            "promise_is" => news(News::Is(origin(text)?)),
            "named" => news(News::Named(text?)),
            "follows" => news(News::Follows(other)),
            "settle" => news(News::Settled {
                rejected: word == "rejected",
                value: text.unwrap_or_default(),
            }),
            "ignored" => news(News::Ignored),

            "frame" => Fact::Call { name: text.unwrap_or_else(|| "(anonymous)".into()), at },
            "statement" => Fact::Statement(at),
            "variables" => Fact::Variables(text),
            "caught" => Fact::Caught { value: text.unwrap_or_default(), at },
            "log" => Fact::Log { text: text?, stderr: word == "stderr", alert: flag, at },
            "block" => Fact::Block { length: length?, at },
            "warm_up" => Fact::WarmUp(length?),
            "throw" => Fact::Throw { error: text?, handled: flag, at },
            "unhandled" => Fact::Unhandled { error: text?, at },
            "changed" => Fact::DocumentChanged,
            "paint" => Fact::Paint(text?),

            "poll" => Fact::Poll { task, name: text, at },
            "polled" => Fact::Polled { ready: flag },
            "waker" => Fact::WakerCloned { task, at },
            "aborted" => Fact::Aborted { task },
            "wake" => Fact::Wake { task, at },

            "panic" => Fact::Panic,
            "stopped" => Fact::Stopped(text?),
            "end" => Fact::End { code: fields.id as i32, early: flag, error: text },
            _ => return None,
        })
    }

    /// What one of the user's own spans says each time that it is entered.
    pub fn call(&mut self, span: &Metadata<'_>, arguments: &Arguments) -> Fact {
        let name = excerpt(&format!("{}({})", span.name(), arguments.0)).into();
        let at =
            span.file().zip(span.line()).and_then(|(file, line)| self.sources.at(file, line, 0));
        Fact::Call { name, at }
    }
}

/// The variant of one of the trace's enums that has this name in JSON, which is also its name in
/// the spans.
fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    let name = Some(name).filter(|name| !name.is_empty())?;
    T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name)).ok()
}
