//! What happened in one run, as plain data. Every view is a function of a [`Trace`].
//!
//! A trace is a list of [`Step`]s and the tables that they point into. A step says only what
//! changed, so a trace grows in proportion to the run. Every number that names something is an
//! index into one of the tables, counted from 0.
//!
//! In JSON, names are `camelCase`, and a field that is `None`, `false` or an empty list of moves
//! is left out.

use serde::{Deserialize, Serialize};

/// The format version that this release writes. Every release reads every earlier version.
pub const VERSION: u32 = 1;

/// One run of one program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    /// The format version: [`VERSION`] when it was recorded.
    pub version: u32,
    /// Whose rules the loop followed.
    pub host: HostName,
    /// Whether the times are simulated, rather than measured.
    pub virtual_clock: bool,
    /// The files that positions point into, in order of first use.
    pub sources: Vec<Source>,
    /// Every callback that was handed to the loop, whether or not it ran.
    pub works: Vec<Work>,
    /// Every call. A frame links to its caller, so one index names a whole call stack.
    pub frames: Vec<Frame>,
    /// The sentences of the steps. Each stands once, however many steps say it. They are plain
    /// text in which `backticks` surround code, and may quote the program's own text.
    pub sentences: Vec<String>,
    /// What the program printed, in order.
    pub console: Vec<Line>,
    /// What happened, in order. The last step is always an [`Action::End`].
    pub steps: Vec<Step>,
    /// How the trace ends.
    pub end: End,
}

/// The host that a trace was recorded on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum HostName {
    /// Node, running CommonJS.
    #[default]
    Node,
    /// Node, running an ES module.
    Esm,
    /// A browser.
    Browser,
}

/// One source file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The name that the compiler or the engine gave it. One that ends in `.rs` is Rust, and any
    /// other is JavaScript.
    pub name: String,
    /// Its text, unless it could not be found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct At {
    /// Index into [`Trace::sources`].
    pub source: usize,
    /// Counted from 1.
    pub line: u32,
}

/// One callback, run at most once. Each round of an interval is a `Work` of its own, and so is
/// each resumption of an async function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Work {
    /// What sort of callback it is.
    pub kind: Kind,
    /// A short name to show on it, never empty: `timeout 100 ms`, `then`, `rest of runA`.
    pub label: String,
    /// The line that asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The work that was running when it joined a queue or its timer was set; for a promise
    /// reaction, that is whatever settled the promise. Index into [`Trace::works`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<usize>,
    /// The step at which it was attached to a promise that was still pending.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attached: Option<usize>,
    /// The step at which it joined a queue, or its timer or request began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queued: Option<usize>,
    /// The place that it joined then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue: Option<Place>,
    /// The step at which it began to run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ran: Option<usize>,
    /// For a timer, its delay in milliseconds, as the host rounded it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay: Option<f64>,
    /// For a timer whose delay the host changed, the delay that the program asked for. It is text,
    /// since it may be `NaN` or `Infinity`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asked: Option<String>,
    /// For a timer, or a request whose latency is known, the time at which it falls due.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<f64>,
    /// For a task that ran, the last time before it that the loop looked for due timers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pass: Option<Pass>,
}

/// One look at the timers. The loop reads the clock once, and runs what is due by then.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pass {
    /// The first step after the look.
    pub step: usize,
    /// What the clock said.
    pub ms: f64,
}

/// What sort of callback a [`Work`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// The program's top level.
    Script,
    /// A `process.nextTick` callback.
    Tick,
    /// A `queueMicrotask` callback.
    Microtask,
    /// A `then` callback.
    Then,
    /// A `catch` callback.
    Catch,
    /// A `finally` callback.
    Finally,
    /// One of the hidden jobs by which a promise follows another promise.
    Adopt,
    /// The job that tells `all`, `allSettled`, `race` or `any` about one input.
    Combinator,
    /// The rest of an async function, after an `await`.
    Await,
    /// Another poll of a Rust future whose waker was called.
    Wake,
    /// A promise job of which the engine says no more.
    Promise,
    /// A `setTimeout` callback.
    Timeout,
    /// One round of a `setInterval`.
    Interval,
    /// A `setImmediate` callback.
    Immediate,
    /// The completion of a request: a file, a socket, a fetch, work on the pool.
    Io,
    /// A message from a channel.
    Message,
    /// An event that the host fires, such as a click.
    Event,
    /// A `requestAnimationFrame` callback.
    Frame,
    /// A listener of the process or the window, such as `exit` or `unhandledRejection`.
    Hook,
}

/// One call. The bottom frame of every stack is the running [`Work`], under its label.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The function's name, never empty.
    pub name: String,
    /// Where the function is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The frame below it. Index into [`Trace::frames`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<usize>,
}

/// What one call of `log!` or `console.log` printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The text, without its last newline. It may hold other newlines, and any character at all.
    pub text: String,
    /// Whether it went to stderr, rather than stdout.
    #[serde(default, skip_serializing_if = "is_false")]
    pub stderr: bool,
    /// Whether it ended without a newline, so that the next text continues it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub open: bool,
    /// The [`Action::Log`] step that printed it. The sentence that says why it was printed *then*
    /// is at the step where that step's work began: see [`Work::ran`].
    pub step: usize,
}

/// One thing that happened. Its fields describe the moment just after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// What happened.
    pub action: Action,
    /// The loop's time in milliseconds, when the step began. It never goes back.
    pub ms: f64,
    /// The turn of the loop, counted from 1. It is 0 until the first turn.
    pub turn: u64,
    /// Where the loop is. A drain belongs to the phase of the task before it; [`Work::kind`] tells
    /// the two apart.
    pub phase: Phase,
    /// The work that is running, or at [`Action::Finish`] the work that has just ended. Index into
    /// [`Trace::works`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub work: Option<usize>,
    /// The line to light.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The top of the call stack, or `None` when it is empty. Index into [`Trace::frames`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stack: Option<usize>,
    /// The work that changed place, in order. Any step may have some.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moves: Vec<Move>,
    /// At [`Action::Log`], what it printed. Index into [`Trace::console`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub printed: Option<usize>,
    /// At [`Action::Idle`] and [`Action::Block`], how many milliseconds it lasted. At the
    /// [`Action::Finish`] of a callback that computed for a noticeable time, how long that was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts: Option<f64>,
    /// What happened and by which rule. Index into [`Trace::sentences`].
    pub says: usize,
    /// At an [`Action::Run`] that won a race, the race.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
}

/// What a [`Step`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// The loop takes a work and runs it. The sentence says why this one, and why now.
    Run,
    /// That work returns, and the call stack is empty.
    Finish,
    /// A function is called.
    Call,
    /// A function returns, or is suspended at an `await`.
    Return,
    /// A Rust future is polled. Its frame leaves the stack at an [`Action::Return`].
    Poll,
    /// A Rust future's waker is called.
    Wake,
    /// A JavaScript statement begins.
    Statement,
    /// The program prints.
    Log,
    /// A callback is attached to a pending promise.
    Attach,
    /// A callback joins a queue, or a timer or a request begins.
    Queue,
    /// A promise is fulfilled or rejected.
    Settle,
    /// A timer has run out, or a request has completed.
    Due,
    /// A callback is cancelled.
    Cancel,
    /// The loop has nothing to run, and sleeps.
    Idle,
    /// The running code keeps the thread busy.
    Block,
    /// An error reaches the loop, or a rejection is found to have no handler.
    Throw,
    /// The trace ends, for the reason in [`Trace::end`].
    End,
}

/// A part of the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    /// The script and its drain, before the loop starts.
    Script,
    /// Node runs the timers that are due.
    Timers,
    /// Node waits for I/O and delivers it.
    Poll,
    /// Node runs immediates.
    Check,
    /// A browser runs a task, or waits for one.
    Tasks,
    /// A browser draws a frame.
    Render,
    /// Node has run out of work, and emits `beforeExit`.
    BeforeExit,
    /// Node emits `exit`.
    Exit,
}

/// A work leaves one place and joins the back of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// Index into [`Trace::works`].
    pub work: usize,
    /// Where it was, or `None` if it is new.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Place>,
    /// Where it is now, or `None` if it has finished or was cancelled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Place>,
}

/// Where a work can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Place {
    /// Attached to a pending promise, in no queue.
    Promise,
    /// With the host, counting down to [`Work::due`].
    Timer,
    /// With the host, as a request in flight.
    Io,
    /// In the nextTick queue.
    NextTick,
    /// In the microtask queue.
    Microtask,
    /// Ready to run as a task: a timer that is due, a request that has completed, an event.
    Task,
    /// In the queue of immediates.
    Immediate,
    /// Waiting for the next animation frame.
    Frame,
    /// On the call stack.
    Running,
}

/// An order that timing decided, and that a real host may not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    /// The work that could have run first. Index into [`Trace::works`].
    pub rival: usize,
    /// What the race is, and what decides it. Index into [`Trace::sentences`].
    pub says: usize,
}

/// How a trace ends. The last step says the same in a sentence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct End {
    /// The exit code, or `None` if the loop was not seen to end: it panicked, was killed, or is
    /// still running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<i32>,
    /// The message of the error that ended the program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Whether the program went on after the trace was full.
    #[serde(default, skip_serializing_if = "is_false")]
    pub truncated: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}
