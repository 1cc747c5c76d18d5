//! The one `tracing` layer. It only listens and keeps: the telling happens afterwards.

mod flood;
mod listener;
mod live;
mod sources;
pub(super) mod subscriber;
mod tape;

use std::fmt;
use std::io::{BufRead, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use rustc_hash::FxHashMap;
use tracing::span::{Attributes, Id};
use tracing::{Event, Subscriber};
use tracing_subscriber::layer::{Context, Layer};

use self::listener::{Arguments, Fields, Listener};
use self::live::LiveLog;
use self::sources::is_in_a_library;
use self::subscriber::Seat;
use self::tape::Tape;
use super::assembly::fact::Fact;
use super::error::Error;
use super::model::Trace;
use crate::spans::hints::{Appetite, set_appetite};
use crate::spans::listeners;

/// A trace keeps this many steps, unless its recorder is given another [limit](Recorder::limit).
/// The steps of a flood that are folded do not count.
pub const STEP_LIMIT: usize = 200_000;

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

impl Default for Recorder {
    fn default() -> Self {
        Self(Arc::default()).limit(STEP_LIMIT)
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

    /// Keeps about this many steps. Once half of them are used, floods are folded. If the trace
    /// fills all the same, it says so, and keeps only what the program goes on to print.
    pub fn limit(self, steps: usize) -> Self {
        self.lock().tape.limit = steps;
        self
    }

    /// Supplies the text of a file that an engine's positions will name. The engine's own Rust
    /// lines are then left out. A Rust program needs none of this: its files are found on the disk.
    pub fn source(self, name: impl Into<String>, text: impl Into<String>) -> Self {
        self.lock().listener.sources.give(name.into(), text.into(), None);
        self
    }

    /// Also writes the recording as it happens, for [`Trace::from_stream`]. Each piece is one
    /// write, so with no buffer in between, a process that is killed has lost nothing. If a write
    /// fails, the stream ends there.
    pub fn stream_to(self, out: impl Write + Send + 'static) -> Self {
        self.lock().tape.stream_to(Box::new(out));
        self
    }

    /// For a test that will probably pass. It takes no backtraces and folds nothing, and once it is
    /// full it stops listening, so that the loop is back on its fast path.
    pub(super) fn in_case(self) -> Self {
        self.lock().tape.is_in_case = true;
        self
    }

    /// How many steps it had kept when it became full, if it has.
    pub(super) fn full_after(&self) -> Option<usize> {
        let tape = &self.lock().tape;
        tape.is_full().then(|| tape.steps())
    }

    /// Also shows each span as it happens, without limit.
    pub(super) fn log_live(self) -> Self {
        self.lock().log = Some(LiveLog::default());
        self
    }

    /// Calls `tell` with the trace at the moment that it is full: the program may never end.
    pub(super) fn when_full(self, tell: impl FnOnce(Trace) + Send + 'static) -> Self {
        self.lock().tape.when_full = Some(Box::new(tell));
        self
    }

    /// Records the loops that `run` runs on this thread. A panic is recorded, and then passed on.
    pub fn record<R>(&self, run: impl FnOnce() -> R) -> R {
        let seat = if self.lock().is_only_in_case() { Seat::OnTheSide } else { Seat::IfFree };
        let listen = || subscriber::listen(self.clone(), seat, run);
        let result = panic::catch_unwind(AssertUnwindSafe(listen));
        let mut recording = self.lock();
        if result.is_err() {
            recording.take(Fact::Panic);
        }
        recording.tape.flush();
        drop(recording);
        set_appetite(Appetite::Everything);
        result.unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    /// The steps so far. Any thread may ask, at any time.
    pub fn trace(&self) -> Trace {
        let mut recording = self.lock();
        let Recording { tape, listener, .. } = &mut *recording;
        tape.flush();
        tape.find_waker_lines(&mut listener.sources);
        tape.trace()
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
    pub fn from_stream(stream: impl BufRead) -> Result<Self, Error> {
        tape::read(stream)
    }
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
    tape: Tape,
    log: Option<LiveLog>,
}

impl Recording {
    fn is_only_in_case(&self) -> bool {
        self.tape.is_in_case && self.log.is_none()
    }

    fn is_deaf(&self) -> bool {
        self.tape.is_full() && self.log.is_none()
    }

    fn hear(&mut self, name: &str, fields: Fields) -> Option<Fact> {
        self.thread.get_or_insert_with(|| thread::current().id());
        self.tape.stamp(fields.ms, fields.seq);
        self.listener.fact(name, fields)
    }

    fn take(&mut self, fact: Fact) {
        for source in std::mem::take(&mut self.listener.sources.new) {
            self.take(Fact::Source(Box::new(source)));
        }
        if let Some(log) = &mut self.log {
            log.show(self.tape.ms(), &fact);
        }
        self.tape.add(fact);
        if self.log.is_none() && !self.tape.is_in_case {
            set_appetite(self.tape.appetite());
        }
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
        } else if about.file().is_none_or(|file| !is_in_a_library(file)) {
            // Only the user's own spans are calls: a library's would bury them.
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
        if recording.is_deaf() && recording.tape.is_in_case {
            let is_this = |it: &Recorder| Arc::ptr_eq(&it.0, &self.0);
            return listeners::remove_from_the_side(|it| it.downcast_ref().is_some_and(is_this));
        }
        if recording.is_deaf() && !matches!(name, "log" | "panic" | "stopped" | "end") {
            return;
        }
        let mut fields = Fields::default();
        event.record(&mut fields);
        if let Some(fact) = recording.hear(name, fields) {
            recording.take(fact);
        }
    }
}
