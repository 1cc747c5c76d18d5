//! Every span and event that the loop emits, under the target `jsloop`.
//!
//! Spans nest as the loop does: turn, phase, task, drain, job. Nothing here schedules anything.
//! When nobody listens, each call is one cached check, and queued work carries no labels at all.
//! When somebody does, [`Spans::track`] wraps a job in another that opens its span.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tracing::{Level, trace, trace_span};

use crate::clock::{MILLISECOND, Nanos, Time};
use crate::error::Error;
use crate::host::Host;
use crate::position::{Caller, Position};
use crate::raw::Job;

pub(crate) mod listeners;

use listeners::Entered;

/// Names a piece of work in the trace. [`UNWATCHED`] if nobody listened when it was made.
pub(crate) type WorkId = u32;
pub(crate) const UNWATCHED: WorkId = 0;

/// What a piece of work is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Script,
    Tick,
    Microtask,
    Then,
    Catch,
    Finally,
    Adopt,
    Combinator,
    Await,
    Wake,
    /// An engine's promise job, before it is known which sort.
    Promise,
    Timeout,
    Interval,
    Immediate,
    Io,
    Message,
    Event,
    Frame,
    Hook,
}

impl Kind {
    /// Its name, and the queue in which it waits.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Kind::Script => ("script", "task"),
            Kind::Tick => ("tick", "nextTick"),
            Kind::Microtask => ("microtask", "microtask"),
            Kind::Then => ("then", "microtask"),
            Kind::Catch => ("catch", "microtask"),
            Kind::Finally => ("finally", "microtask"),
            Kind::Adopt => ("adopt", "microtask"),
            Kind::Combinator => ("combinator", "microtask"),
            Kind::Await => ("await", "microtask"),
            Kind::Wake => ("wake", "microtask"),
            Kind::Promise => ("promise", "microtask"),
            Kind::Timeout => ("timeout", "timers"),
            Kind::Interval => ("interval", "timers"),
            Kind::Immediate => ("immediate", "immediate"),
            Kind::Io => ("io", "io"),
            Kind::Message => ("message", "io"),
            Kind::Event => ("event", "task"),
            Kind::Frame => ("frame", "frame"),
            Kind::Hook => ("hook", "task"),
        }
    }

    /// A task is followed by a drain; a job runs inside one.
    fn is_task(self) -> bool {
        !matches!(self.names().1, "nextTick" | "microtask")
    }
}

struct Work {
    kind: Kind,
    at: Position,
    label: Option<String>,
    asked: Option<f64>,
}

/// Is anybody listening to this thread's spans?
#[inline]
pub(crate) fn is_watched() -> bool {
    #[cold]
    #[inline(never)]
    fn by_this_thread() -> bool {
        tracing::enabled!(target: "jsloop", Level::TRACE) || listeners::on_the_side() > 0
    }
    tracing::level_enabled!(Level::TRACE) && by_this_thread()
}

/// Keeps the work of describing something off the path that nobody watches.
#[inline]
fn if_watched<R>(emit: impl FnOnce() -> R) -> Option<R> {
    is_watched().then(|| out_of_line(emit))
}

#[cold]
#[inline(never)]
fn out_of_line<R>(emit: impl FnOnce() -> R) -> R {
    emit()
}

/// Is this one of jsloop's own source files?
pub(crate) fn is_ours(file: &str) -> bool {
    file.starts_with(&file!()[..file!().len() - "spans/mod.rs".len()])
}

fn ms(time: Nanos) -> f64 {
    time as f64 / MILLISECOND as f64
}

/// An event stamped with the loop's time.
macro_rules! event {
    ($spans:expr, $name:literal $(, $($field:tt)+)?) => {
        if is_watched() {
            let ms = ms($spans.time.now());
            listeners::tell(|| trace!(name: $name, target: "jsloop", { $($($field)+,)? ms }, $name));
        }
    };
}

/// An entered span stamped with the loop's time.
macro_rules! enter {
    ($spans:expr, $name:literal $(, $($field:tt)+)?) => {{
        let ms = ms($spans.time.now());
        listeners::enter(|| trace_span!(target: "jsloop", $name, $($($field)+,)? ms))
    }};
}

/// What one loop remembers in order to describe itself.
pub(crate) struct Spans {
    time: Rc<Time>,
    last_id: Cell<WorkId>,
    turns: Cell<u64>,
    running: Cell<WorkId>,
    waiting: RefCell<FxHashMap<WorkId, Work>>,
    /// A task's span outlives its callback, so that the drain which follows nests inside it.
    open_task: Cell<Option<Box<Entered>>>,
    frames: RefCell<Vec<Entered>>,
    next_label: Cell<Option<String>>,
    /// The delay that the program gave for the next timer.
    next_asked: Cell<Option<f64>>,
    /// The name of the async function that each line starts, or `None` if it starts several.
    functions: RefCell<FxHashMap<Position, Option<&'static str>>>,
    /// The name of the async function that is being polled.
    polled: Cell<Option<&'static str>>,
    /// Where an embedded engine is. It stands in for every Rust caller.
    pub engine_position: Cell<Option<Position>>,
    /// Work that is dropped along with its loop was not cancelled by the program.
    pub closing: Cell<bool>,
}

/// A span that is open until this is dropped.
pub(crate) struct Open(#[expect(dead_code, reason = "held for its drop")] Option<Box<Entered>>);

/// A phase's span, which closes any task that is still open inside it.
pub(crate) struct Phase<'a>(Option<(&'a Spans, Box<Entered>)>);

impl Drop for Phase<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some((spans, _)) = &self.0 {
            spans.close_task();
        }
    }
}

/// A poll's span, which is open until this is dropped.
pub(crate) struct Polling<'a>(Option<Box<OpenPoll<'a>>>);

struct OpenPoll<'a> {
    spans: &'a Spans,
    /// The async function that called this one, if this is the first poll.
    outer: Option<&'static str>,
    _span: Entered,
}

impl Polling<'_> {
    /// The future has answered.
    #[inline]
    pub fn end(self, ready: bool) {
        if let Some(open) = self.0 {
            out_of_line(move || event!(open.spans, "polled", ready));
        }
    }
}

impl Drop for OpenPoll<'_> {
    fn drop(&mut self) {
        self.spans.polled.set(self.outer);
    }
}

/// Says that a callback is over, however it ends. A task's span goes on to cover the drain.
struct Returning<'a>(&'a Spans, usize);

impl Drop for Returning<'_> {
    fn drop(&mut self) {
        let Returning(spans, depth) = self;
        spans.pop_frames_to(*depth);
        event!(spans, "return");
    }
}

/// The function that a future's type is named after: `greet` for `app::greet::{{closure}}`.
/// A block inside a closure or another block, or a future made by hand, has no such name.
fn function_name(future: &'static str) -> Option<&'static str> {
    let Some(path) = future.strip_suffix("::{{closure}}") else {
        return (future == "main").then_some(future);
    };
    let mut depth = 0;
    // Type arguments come after the name, and have paths of their own.
    let path = path.trim_end_matches(|c| {
        depth += i32::from(c == '>') - i32::from(c == '<');
        depth > 0 || c == '<'
    });
    path.rsplit("::").next().filter(|&name| !["{{closure}}", "main"].contains(&name))
}

/// Goes with a watched job, and reports it as cancelled if it never runs.
struct Tracked(Rc<Spans>, WorkId);

impl Drop for Tracked {
    fn drop(&mut self) {
        let Tracked(spans, id) = self;
        if spans.waiting.borrow_mut().remove(id).is_some() && !spans.closing.get() {
            event!(spans, "cancel", id = *id);
        }
    }
}

impl Spans {
    pub fn new(time: Rc<Time>) -> Rc<Spans> {
        Rc::new(Spans {
            time,
            last_id: Cell::default(),
            turns: Cell::default(),
            running: Cell::default(),
            waiting: RefCell::default(),
            open_task: Cell::default(),
            frames: RefCell::default(),
            next_label: Cell::default(),
            next_asked: Cell::default(),
            functions: RefCell::default(),
            polled: Cell::default(),
            engine_position: Cell::default(),
            closing: Cell::default(),
        })
    }

    /// The line to show the user for a call from `caller`.
    pub fn position(&self, caller: Caller) -> Position {
        self.engine_position.get().unwrap_or_else(|| caller.into())
    }

    // Work: made, queued, run.

    /// Gives `job` an id and a span, if anybody is listening.
    #[inline]
    pub fn track(self: &Rc<Self>, kind: Kind, at: Caller, job: Job) -> (Job, WorkId) {
        if is_watched() { self.wrap(kind, at, job) } else { (job, UNWATCHED) }
    }

    /// As [`track`](Self::track), for work that joins its queue at once.
    #[inline]
    pub fn queued(self: &Rc<Self>, kind: Kind, at: Caller, job: Job) -> Job {
        let (job, id) = self.track(kind, at, job);
        self.enqueue(id, None);
        job
    }

    #[cold]
    fn wrap(self: &Rc<Self>, kind: Kind, at: Caller, job: Job) -> (Job, WorkId) {
        let id = self.next_id();
        let function = match kind {
            Kind::Await => self.polled.get(),
            Kind::Wake => self.function_at(at),
            _ => None,
        };
        // Work that the loop makes for itself belongs to no line of an engine's program.
        let at = if is_ours(at.file()) { at.into() } else { self.position(at) };
        let label = self.next_label.take().or(function.map(str::to_owned));
        let work = Work { kind, at, label, asked: self.next_asked.take() };
        self.waiting.borrow_mut().insert(id, work);
        let tracked = Tracked(Rc::clone(self), id);
        let watched = Job::new(move || {
            let Tracked(spans, id) = &tracked;
            let work = spans.waiting.borrow_mut().remove(id).expect("a job runs once");
            spans.run(*id, &work, || job.run())
        });
        (watched, id)
    }

    fn next_id(&self) -> WorkId {
        self.last_id.set(self.last_id.get().checked_add(1).unwrap_or(1));
        self.last_id.get()
    }

    fn run<R>(&self, id: WorkId, work: &Work, callback: impl FnOnce() -> R) -> R {
        let (kind, at, label) = (work.kind.names().0, work.at, work.label.as_deref());
        let outer = self.running.replace(id);
        let _job = if work.kind.is_task() {
            self.close_task();
            let task = enter!(self, "task", id, kind, label, %at, column = at.column);
            self.open_task.set(Some(Box::new(task)));
            None
        } else {
            Some(enter!(self, "job", id, kind, label, %at, column = at.column))
        };
        let _returning = Returning(self, self.frames.borrow().len());
        let result = callback();
        self.running.set(outer);
        result
    }

    /// Runs work that was never in a queue: the script, or a hook as a task or inside something.
    pub fn run_now<R>(&self, kind: Kind, label: &str, at: Position, work: impl FnOnce() -> R) -> R {
        if !is_watched() {
            return work();
        }
        let id = self.next_id();
        if kind == Kind::Script {
            return self.run(id, &Work { kind, at, label: None, asked: None }, work);
        }
        let cause = self.running.replace(id);
        let kind = kind.names().0;
        let _job = enter!(self, "job", id, kind, label, cause, %at, column = at.column);
        let _returning = Returning(self, self.frames.borrow().len());
        let result = work();
        self.running.set(cause);
        result
    }

    #[inline]
    pub fn close_task(&self) {
        drop(self.open_task.take());
    }

    /// Work joins its queue. For a timer, `timing` is its delay in ms and when it is due.
    #[inline]
    pub fn enqueue(&self, id: WorkId, timing: Option<(u32, Nanos)>) {
        self.about(id, |work| {
            let ((kind, queue), at) = (work.kind.names(), work.at);
            let (delay, due) = timing.map(|(delay, due)| (delay, ms(due))).unzip();
            let (cause, label, asked) = (self.running.get(), work.label.as_deref(), work.asked);
            event!(self, "enqueue", id, kind, queue, cause, label, asked, delay, due, %at, column = at.column);
        });
    }

    /// Work is attached to a promise that has not settled.
    #[inline]
    pub fn wait(&self, id: WorkId) {
        self.about(id, |work| {
            let (kind, at, cause) = (work.kind.names().0, work.at, self.running.get());
            let label = work.label.as_deref();
            event!(self, "wait", id, kind, cause, label, %at, column = at.column);
        });
    }

    /// A timer or a request has become a task, and waits only for those ahead of it.
    #[inline]
    pub fn due(&self, id: WorkId) {
        self.about(id, |_| event!(self, "due", id));
    }

    /// Work starts or stops keeping the loop alive.
    pub fn keeps_alive(&self, id: WorkId, keeps_alive: bool) {
        self.about(id, |_| event!(self, "ref", id, keeps_alive));
    }

    #[inline]
    fn about(&self, id: WorkId, emit: impl FnOnce(&Work)) {
        if id != UNWATCHED {
            out_of_line(|| self.waiting.borrow().get(&id).map(emit));
        }
    }

    /// Labels the next piece of work.
    pub fn name_next(&self, label: impl FnOnce() -> String) {
        self.next_label.set(if_watched(label));
    }

    /// The next timer was given this delay, which the host may have changed.
    #[inline]
    pub fn asked(&self, ms: f64) {
        if_watched(|| self.next_asked.set(Some(ms)));
    }

    /// Corrects what is known of the work that is running.
    pub fn describe(&self, kind: &str, label: &str, at: Position) {
        let id = self.running.get();
        event!(self, "describe", id, kind, label, %at, column = at.column);
    }

    /// An engine's job has no id until it is queued, so its handler is numbered instead.
    pub fn handler_attached(&self) -> WorkId {
        let (id, at) = (self.next_id(), self.engine_position.get().map(tracing::field::display));
        event!(self, "attached", id, at);
        id
    }

    pub fn handler_called(&self, id: WorkId) {
        event!(self, "called", id);
    }

    // The loop.

    pub fn start(&self, host: Host) {
        event!(self, "start", %host, clock = %self.time.clock);
    }

    /// `early` if the loop did not run out of work, but was ended by `error` or by an exit.
    pub fn end(&self, code: i32, early: bool, error: Option<&Error>) {
        event!(self, "end", code, early, error = error.map(Error::message));
    }

    #[inline]
    pub fn turn(&self) -> Open {
        Open(if_watched(|| {
            self.turns.set(self.turns.get() + 1);
            Box::new(enter!(self, "turn", n = self.turns.get()))
        }))
    }

    #[inline]
    pub fn phase(&self, name: &'static str) -> Phase<'_> {
        Phase(if_watched(|| (self, Box::new(enter!(self, "phase", name)))))
    }

    #[inline]
    pub fn drain(&self) -> Open {
        Open(if_watched(|| Box::new(enter!(self, "drain"))))
    }

    /// A task left nothing to drain, which is worth showing.
    #[inline]
    pub fn empty_drain(&self) {
        if let Some(_task) = self.open_task.take() {
            self.drain();
        }
    }

    /// A queue that had work in it is empty.
    #[inline]
    pub fn drained(&self, queue: &'static str) {
        if_watched(|| event!(self, "drained", queue));
    }

    /// The loop has nothing to run, and waits until `until` at the latest.
    #[inline]
    pub fn idle(&self, until: Option<Nanos>) {
        if_watched(|| event!(self, "idle", until = until.map(ms)));
    }

    /// The thread has just been blocked for this long.
    pub fn block(&self, length: Nanos, at: Caller) {
        if_watched(|| event!(self, "block", length = ms(length), at = %self.position(at)));
    }

    // What the program does.

    pub fn log(&self, stream: &str, text: &str, at: Caller) {
        let at = self.position(at);
        event!(self, "log", text, stream, %at, column = at.column);
    }

    #[inline]
    pub fn settle(&self, fulfilled: bool, reactions: u32) {
        let state = if fulfilled { "fulfilled" } else { "rejected" };
        if_watched(|| event!(self, "settle", state, reactions));
    }

    pub fn throw(&self, error: &Error, handled: bool) {
        event!(self, "throw", error = error.message(), handled, at = %error.position());
    }

    pub fn unhandled(&self, error: &Error) {
        event!(self, "unhandled", error = error.message(), at = %error.position());
    }

    /// A Rust future is polled. `task` tells the async functions apart.
    #[inline]
    pub fn poll(&self, task: u32, at: Caller) -> Polling<'_> {
        Polling(if_watched(|| {
            let name = self.function_at(at);
            let _span = enter!(self, "poll", task, name, at = %self.position(at));
            Box::new(OpenPoll { spans: self, outer: self.polled.replace(name), _span })
        }))
    }

    fn function_at(&self, started_at: Caller) -> Option<&'static str> {
        self.functions.borrow().get(&started_at.into()).copied().flatten()
    }

    /// An async function is called. `future` is the name of its future's type.
    #[inline]
    pub fn spawn(&self, task: u32, future: &'static str, at: Caller) {
        if_watched(|| {
            let name = function_name(future);
            let mut functions = self.functions.borrow_mut();
            functions.entry(at.into()).or_insert(name).take_if(|known| Some(*known) != name);
            drop(functions);
            event!(self, "spawn", task, future, at = %self.position(at));
        });
    }

    #[inline]
    pub fn wake(&self, task: u32) {
        if_watched(|| event!(self, "wake", task));
    }

    // An engine's call stack.

    pub fn push_frame(&self, name: &str, at: Position) {
        if_watched(|| {
            let frame = enter!(self, "frame", name, %at, column = at.column);
            self.frames.borrow_mut().push(frame);
        });
    }

    pub fn pop_frame(&self) {
        let frame = self.frames.borrow_mut().pop();
        drop(frame);
    }

    /// Closes the frames that a throw or an exit left open, innermost first.
    pub fn pop_frames_to(&self, depth: usize) {
        while self.frames.borrow().len() > depth {
            self.pop_frame();
        }
    }

    pub fn statement(&self, at: Position) {
        event!(self, "statement", %at, column = at.column);
    }
}

#[cfg(test)]
mod tests {
    use super::function_name;

    #[test]
    fn a_future_is_named_after_its_async_function() {
        assert_eq!(function_name("app::greet::{{closure}}"), Some("greet"));
        assert_eq!(function_name("app::Shop<a::B>::buy<Vec<a::C>>::{{closure}}"), Some("buy"));
        assert_eq!(function_name("app::greet::{{closure}}::{{closure}}"), None);
        assert_eq!(function_name("app::main::{{closure}}"), None);
        assert_eq!(function_name("futures::Join<app::greet::{{closure}}>"), None);
    }
}
