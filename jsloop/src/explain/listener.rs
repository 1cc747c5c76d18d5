//! Turns `tracing`'s loosely typed spans and events into [`Fact`]s.

use std::fmt::{self, Write};
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use tracing::Metadata;
use tracing::field::{Field, Visit};

use super::fact::{Fact, Mention, Timing};
use super::trace::{At, Place, Source};
use super::words::excerpt;

/// A trace keeps this many bytes of one print.
const LONGEST_PRINT: usize = 64 * 1024;

/// The fields of one of the loop's spans or events. Each has only a few of them.
#[derive(Default)]
pub(super) struct Fields {
    pub ms: Option<f64>,
    /// `id`, `n`, `reactions` or `code`.
    number: i64,
    /// `delay`, `length` or `until`.
    length: Option<f64>,
    due: Option<f64>,
    asked: Option<f64>,
    /// `handled`, `keeps_alive`, `ready` or `early`.
    flag: bool,
    /// `kind` or `host`.
    sort: String,
    /// `queue`, `clock`, `stream` or `state`.
    word: String,
    /// `label`, `name`, `text` or `error`.
    text: Option<Box<str>>,
    at: String,
    column: i64,
}

impl Visit for Fields {
    fn record_f64(&mut self, field: &Field, value: f64) {
        match field.name() {
            "ms" => self.ms = Some(value),
            "delay" | "length" | "until" => self.length = Some(value),
            "due" => self.due = Some(value),
            "asked" => self.asked = Some(value),
            _ => {}
        }
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        match field.name() {
            "id" | "n" | "reactions" | "code" => self.number = value,
            "column" => self.column = value,
            _ => self.record_f64(field, value as f64),
        }
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.record_i64(field, value as i64);
    }

    fn record_bool(&mut self, _: &Field, value: bool) {
        self.flag = value;
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        match field.name() {
            "kind" | "host" => value.clone_into(&mut self.sort),
            "queue" | "clock" | "stream" | "state" => value.clone_into(&mut self.word),
            "text" if value.len() > LONGEST_PRINT => {
                let start = &value[..value.floor_char_boundary(LONGEST_PRINT)];
                self.text = Some(format!("{start}…\n").into());
            }
            "text" => self.text = Some(value.into()),
            "error" => self.text = Some(value[..value.floor_char_boundary(LONGEST_PRINT)].into()),
            "label" | "name" if !value.is_empty() => self.text = Some(excerpt(value).into()),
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

/// Is this span one of the user's own calls? A library's spans would only bury those.
pub(super) fn is_users(span: &Metadata<'_>) -> bool {
    span.file().is_none_or(|file| !is_a_librarys(file))
}

/// Is this file part of jsloop, of the standard library, or of a crate that Cargo fetched?
fn is_a_librarys(file: &str) -> bool {
    let ours = crate::spans::is_ours(file);
    let file = file.replace('\\', "/");
    ours || ["/registry/src/", "/git/checkouts/", "/rustc/", "/rustlib/src/"]
        .iter()
        .any(|part| file.contains(part))
}

/// Reads facts, and numbers the files that they mention.
#[derive(Default)]
pub(super) struct Listener {
    /// An engine's files. If there are any, then Rust files are not the program's.
    pub given: FxHashMap<String, String>,
    /// The index of each file, unless it is not the program's.
    files: FxHashMap<String, Option<usize>>,
    sources: usize,
    /// The line and column of the last fact, if it attached a handler that has no partner yet.
    first_of_pair: Option<(Option<At>, i64)>,
    /// The files that have been numbered and not yet passed on as facts.
    pub new_sources: Vec<Source>,
}

impl Listener {
    /// What one of the loop's spans says by opening, or one of its events by happening.
    pub(super) fn fact(&mut self, name: &str, fields: Fields) -> Option<Fact> {
        let Fields { number, length, flag, text, .. } = fields;
        let at =
            fields.at.rsplit_once(':').and_then(|(file, line)| self.at(file, line.parse().ok()?));
        let id = number as u64;
        let first_of_pair = self.first_of_pair.take();
        let mention = |label| Some(Mention { id, kind: named(&fields.sort)?, label, at });
        Some(match name {
            "start" => {
                Fact::Start { host: named(&fields.sort)?, virtual_clock: fields.word == "virtual" }
            }
            "turn" => Fact::Turn(id),
            "phase" => Fact::Phase(named(&text?)?),
            "drain" => Fact::Drain,
            "drained" => Fact::Drained(named(&fields.word)?),
            "task" | "job" => Fact::Run { work: mention(text)?, is_task: name == "task" },
            "return" => Fact::Finish { unwound: std::thread::panicking() },
            "frame" => Fact::Call { name: text.unwrap_or_else(|| "(anonymous)".into()), at },
            "poll" => Fact::Poll { name: text, at },
            "describe" => Fact::Describe(mention(text)?),
            "attached" => {
                // A pair comes from one spot in the source, with nothing in between.
                let spot = (at, fields.column);
                let is_second = first_of_pair == Some(spot);
                self.first_of_pair = (!is_second).then_some(spot);
                Fact::HandlerAttached { handler: mention(text)?, is_second }
            }
            "dropped" => Fact::HandlerDropped(id),
            "called" => Fact::HandlerCalled(id),
            "ref" => Fact::KeepAlive { id, keeps_alive: flag },
            "wait" => Fact::Attach(mention(text)?),
            "enqueue" => Fact::Enqueue {
                work: mention(text)?,
                queue: if fields.word == "timers" { Place::Timer } else { named(&fields.word)? },
                timing: fields.due.map(|due| {
                    let asked = fields.asked.filter(|&asked| Some(asked) != length);
                    let asked = asked.map(|asked| asked.to_string().replace("inf", "Infinity"));
                    Box::new(Timing { delay: length, asked, due })
                }),
            },
            "due" => Fact::Due(id),
            "cancel" => Fact::Cancel(id),
            "wake" => Fact::Wake,
            "statement" => Fact::Statement(at),
            // Every `then` fulfils a promise. If nothing waits on that one, nothing has happened.
            "settle" if id == 0 && fields.word == "fulfilled" => return None,
            "settle" => Fact::Settle { fulfilled: fields.word == "fulfilled", reactions: id },
            "log" => Fact::Log { text: text?, stderr: fields.word == "stderr", at },
            "idle" => Fact::Idle { until: length },
            "block" => Fact::Block { length: length?, at },
            "throw" => Fact::Throw { error: text?, handled: flag, at },
            "unhandled" => Fact::Unhandled { error: text?, at },
            "polled" => Fact::Polled { ready: flag },
            "end" => Fact::End { code: number as i32, early: flag, error: text },
            _ => return None,
        })
    }

    /// What one of the user's own spans says each time that it is entered.
    pub(super) fn call(&mut self, span: &Metadata<'_>, arguments: &Arguments) -> Fact {
        let name = excerpt(&format!("{}({})", span.name(), arguments.0)).into();
        let at = span.file().zip(span.line()).and_then(|(file, line)| self.at(file, line));
        Fact::Call { name, at }
    }

    fn at(&mut self, file: &str, line: u32) -> Option<At> {
        if line == 0 {
            return None;
        }
        if let Some(&source) = self.files.get(file) {
            return Some(At { source: source?, line });
        }
        let given = self.given.get(file).cloned();
        let is_foreign = file.ends_with(".rs") && (!self.given.is_empty() || is_a_librarys(file));
        let source = (given.is_some() || !is_foreign).then_some(self.sources);
        self.files.insert(file.to_owned(), source);
        let at = At { source: source?, line };
        self.sources += 1;
        let text = given.or_else(|| read_rust_source(file));
        self.new_sources.push(Source { name: file.to_owned(), text });
        Some(at)
    }
}

/// The variant of one of the trace's enums that has this name in JSON, which is also its name in
/// the spans.
fn named<T: DeserializeOwned>(name: &str) -> Option<T> {
    T::deserialize(IntoDeserializer::<value::Error>::into_deserializer(name)).ok()
}

/// The compiler names a file from the workspace's root, which lies somewhere above the package, the
/// working directory or the program.
fn read_rust_source(file: &str) -> Option<String> {
    if !file.ends_with(".rs") {
        return None;
    }
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    [package, std::env::current_dir().ok(), std::env::current_exe().ok()]
        .iter()
        .flatten()
        .flat_map(|start| start.ancestors())
        .find_map(|root| std::fs::read_to_string(root.join(file)).ok())
        .map(|text| text.trim_start_matches('\u{feff}').to_owned())
}
