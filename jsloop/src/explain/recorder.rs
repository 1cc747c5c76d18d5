//! The one `tracing` layer. It only listens and keeps: the telling happens afterwards.

use std::fmt;
use std::io::{BufRead, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tracing::span::{Attributes, Id};
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use super::fact::{Fact, Stamped};
use super::listener::{Arguments, Fields, Listener, is_users};
use super::live::LiveLog;
use super::trace::{Trace, VERSION};
use super::{assemble, saved, subscriber};

/// A trace keeps this many steps, unless its recorder is given another [limit](Recorder::limit).
pub const STEP_LIMIT: usize = 1_000_000;

/// A trace is also full once it holds this many bytes of the program's text.
const TEXT_LIMIT: usize = 64 << 20;

/// Runs a program and records it.
///
/// ```
/// use jsloop::prelude::*;
///
/// let (result, trace) = jsloop::explain::record(|| {
///     jsloop::run(|| {
///         set_timeout(|| log!("timer"), 0);
///         queue_microtask(|| log!("microtask"));
///     })
/// });
/// assert!(result.is_ok());
/// let why = trace.why_text("microtask", "timer").unwrap();
/// assert!(why.rule.contains("before the loop's first phase"));
/// eprintln!("{}", trace.timeline());
/// ```
pub fn record<R>(run: impl FnOnce() -> R) -> (R, Trace) {
    let recorder = Recorder::new();
    (recorder.record(run), recorder.trace())
}

/// Records the loops of one thread. Its clones share the recording.
///
/// It is a [`Layer`], so it can also join a subscriber of your own.
#[derive(Clone)]
pub struct Recorder(Arc<Mutex<Recording>>);

/// The first line of a stream.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
}

impl Default for Recorder {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Recording { limit: STEP_LIMIT, ..Recording::default() })))
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Recorder").finish_non_exhaustive()
    }
}

impl Recorder {
    /// A recorder that keeps [`STEP_LIMIT`] steps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps about this many steps. The program carries on, and the trace says that it is cut.
    pub fn limit(self, steps: usize) -> Self {
        self.lock().limit = steps;
        self
    }

    /// Supplies the text of a file that an engine's positions will name. The engine's own Rust
    /// lines are then left out. A Rust program needs none of this: its files are found on the disk.
    pub fn source(self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.lock().listener.given.insert(name.into(), text.into());
        self
    }

    /// Also writes the recording as it happens, for [`Trace::from_stream`]. Each piece is one
    /// write, so with no buffer in between, a process that is killed has lost nothing. If a write
    /// fails, the stream ends there.
    pub fn stream_to(self, mut out: impl Write + Send + 'static) -> Self {
        if write_line(&mut out, &Header { version: VERSION }) {
            self.lock().stream = Some(Box::new(out));
        }
        self
    }

    /// Also shows each span as it happens, without limit.
    pub(super) fn log_to(self, log: LiveLog) -> Self {
        self.lock().log = Some(log);
        self
    }

    /// Calls `tell` with the trace at the moment that it is full: the program may never end.
    pub(super) fn when_full(self, tell: impl FnOnce(Trace) + Send + 'static) -> Self {
        self.lock().when_full = Some(Box::new(tell));
        self
    }

    /// Records the loops that `run` runs on this thread. A panic is recorded, and then passed on.
    pub fn record<R>(&self, run: impl FnOnce() -> R) -> R {
        let result =
            panic::catch_unwind(AssertUnwindSafe(|| subscriber::listen(self.clone(), run)));
        let mut recording = self.lock();
        if result.is_err() {
            recording.take(Fact::Panic);
        }
        recording.stream.iter_mut().for_each(|stream| _ = stream.flush());
        drop(recording);
        result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    /// The steps so far. Any thread may ask, at any time.
    pub fn trace(&self) -> Trace {
        assemble::trace(&self.lock().facts)
    }

    fn lock(&self) -> MutexGuard<'_, Recording> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The recording, unless it belongs to another thread's loop.
    fn lock_if_ours(&self) -> Option<MutexGuard<'_, Recording>> {
        thread_local!(static THIS: ThreadId = thread::current().id());
        let recording = self.lock();
        recording
            .thread
            .is_none_or(|ours| THIS.try_with(|&this| this == ours) == Ok(true))
            .then_some(recording)
    }
}

impl Trace {
    /// Reads what [`Recorder::stream_to`] wrote, up to the first line that is not whole. So a
    /// program that was killed still shows its steps.
    ///
    /// # Errors
    ///
    /// If the stream is in a later format.
    pub fn from_stream(stream: impl BufRead) -> Result<Self, String> {
        let mut lines = stream.lines().map_while(Result::ok);
        let header = lines.next().and_then(|line| serde_json::from_str::<Header>(&line).ok());
        header.map_or(Ok(()), |header| saved::check_version(header.version))?;
        let facts: Vec<_> = lines.map_while(|line| serde_json::from_str(&line).ok()).collect();
        Ok(assemble::trace(&facts))
    }
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> bool {
    let mut line = serde_json::to_vec(value).expect("a fact holds only numbers and text");
    line.push(b'\n');
    out.write_all(&line).is_ok()
}

/// What a span will say when it is entered and left.
enum Span {
    /// One of the loop's, which is entered once, as soon as it is made.
    Loop { closing: Fact },
    /// One of the user's. An async function's is entered at each poll.
    Users { call: Fact },
}

#[derive(Default)]
struct Recording {
    listener: Listener,
    spans: FxHashMap<u64, Span>,
    thread: Option<ThreadId>,
    /// The time of the latest span or event.
    ms: f64,
    facts: Vec<Stamped>,
    steps: usize,
    text: usize,
    limit: usize,
    is_full: bool,
    stream: Option<Box<dyn Write + Send>>,
    log: Option<LiveLog>,
    when_full: Option<Box<dyn FnOnce(Trace) + Send>>,
}

impl Recording {
    fn is_deaf(&self) -> bool {
        self.is_full && self.log.is_none()
    }

    fn hear(&mut self, name: &str, fields: Fields) -> Option<Fact> {
        self.thread.get_or_insert_with(|| thread::current().id());
        self.ms = fields.ms.unwrap_or(self.ms);
        self.listener.fact(name, fields)
    }

    fn take(&mut self, fact: Fact) {
        for source in std::mem::take(&mut self.listener.new_sources) {
            self.take(Fact::Source(source));
        }
        if let Some(log) = &mut self.log {
            log.show(self.ms, &fact);
        }
        // A busy wait is one statement, however often it goes round.
        if let (Fact::Statement(at), Some(Stamped(_, Fact::Statement(last)))) =
            (&fact, self.facts.last())
            && at == last
        {
            return;
        }
        // Turns and phases are not steps, and a program could go round them for ever.
        let has_room = self.steps + usize::from(fact.is_step()) <= self.limit
            && self.facts.len() / 4 <= self.limit
            && self.text <= TEXT_LIMIT;
        if !has_room && !self.is_full {
            self.is_full = true;
            self.keep(Fact::Full);
            if let Some(tell) = self.when_full.take() {
                tell(assemble::trace(&self.facts));
            }
        }
        if !self.is_full {
            self.steps += usize::from(fact.is_step());
            if let Fact::Log { text, .. }
            | Fact::Throw { error: text, .. }
            | Fact::Unhandled { error: text, .. } = &fact
            {
                self.text += text.len();
            }
            self.keep(fact);
        } else if matches!(fact, Fact::End { .. } | Fact::Panic) {
            // Of all the loops that may follow, only the last one's end is kept.
            self.facts.pop_if(|last| !matches!(last.1, Fact::Full));
            self.keep(fact);
        }
    }

    fn keep(&mut self, fact: Fact) {
        let stamped = Stamped(self.ms, fact);
        self.stream.take_if(|stream| !write_line(stream, &stamped));
        self.facts.push(stamped);
    }
}

impl<S: Subscriber> Layer<S> for Recorder {
    fn on_new_span(&self, span: &Attributes<'_>, id: &Id, _: Context<'_, S>) {
        let about = span.metadata();
        if about.target() == "jsloop" {
            let Some(mut recording) = self.lock_if_ours().filter(|it| !it.is_deaf()) else {
                return;
            };
            let mut fields = Fields::default();
            span.record(&mut fields);
            let Some(opening) = recording.hear(about.name(), fields) else { return };
            let closing = match &opening {
                Fact::Call { .. } | Fact::Poll { .. } => Fact::Return,
                _ => Fact::Close,
            };
            recording.take(opening);
            recording.spans.insert(id.into_u64(), Span::Loop { closing });
        } else if is_users(about) {
            // The user's `Debug` may do anything, so it runs before the lock is taken.
            let mut arguments = Arguments::default();
            span.record(&mut arguments);
            let Some(mut recording) = self.lock_if_ours().filter(|it| !it.is_deaf()) else {
                return;
            };
            let call = recording.listener.call(about, &arguments);
            recording.spans.insert(id.into_u64(), Span::Users { call });
        }
    }

    fn on_enter(&self, id: &Id, _: Context<'_, S>) {
        let Some(mut recording) = self.lock_if_ours() else { return };
        if let Some(Span::Users { call }) = recording.spans.get(&id.into_u64()) {
            let call = call.clone();
            recording.take(call);
        }
    }

    fn on_exit(&self, id: &Id, _: Context<'_, S>) {
        let Some(mut recording) = self.lock_if_ours() else { return };
        let closing = match recording.spans.get(&id.into_u64()) {
            Some(Span::Loop { closing }) => closing.clone(),
            Some(Span::Users { .. }) => Fact::Return,
            None => return,
        };
        recording.take(closing);
    }

    fn on_close(&self, id: Id, _: Context<'_, S>) {
        self.lock().spans.remove(&id.into_u64());
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let (target, name) = (event.metadata().target(), event.metadata().name());
        let Some(mut recording) = self.lock_if_ours().filter(|_| target == "jsloop") else {
            return;
        };
        if recording.is_deaf() && name != "end" {
            return;
        }
        let mut fields = Fields::default();
        event.record(&mut fields);
        if let Some(fact) = recording.hear(name, fields) {
            recording.take(fact);
        }
    }
}
