//! Callbacks, and the places where they wait.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::source::At;

/// One callback, run at most once. Each round of an interval is a `Work` of its own, and so is
/// each resumption of an async function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Work {
    /// What sort of callback it is.
    pub kind: Kind,
    /// For a promise's job, which step of the language it is, where its kind does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<Job>,
    /// Whether it is a job that the language needs, and that runs none of the program's code.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether its promise settled the way that it has no handler for, so that it only passes the
    /// result on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skipped: bool,
    /// A short name to show on it, never empty: `timeout 100 ms`, `then`, `rest of runA`.
    pub label: String,
    /// The line that asked for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The work that asked for it: that attached it, queued it or set it. Index into
    /// `Trace::works`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub made_by: Option<usize>,
    /// The round of an interval, or the part of an async function, that came before it. Index into
    /// `Trace::works`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub previous: Option<usize>,
    /// The promise that it was attached to. Index into `Trace::promises`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waits_on: Option<usize>,
    /// The promise that its result goes to. Index into `Trace::promises`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settles: Option<usize>,
    /// The work that was running when it joined a queue or its timer was set; for a promise
    /// reaction, that is whatever settled the promise. Index into `Trace::works`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<usize>,
    /// The step at which it was attached to a pending promise, or began to wait for its waker.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attached: Option<usize>,
    /// The step at which it joined a queue, or its timer or request began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queued: Option<usize>,
    /// The place that it joined then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue: Option<Place>,
    /// For a task, the step at which it had nothing left to wait for but its turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ready: Option<usize>,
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
    /// For a task of a browser's scheduler, the last priority that it had.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
    /// A browser runs the ready task of lowest rank, and the oldest of those. In Node all are 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: u8,
    /// For a request to the thread pool, the worker that does it, from 0 to 3.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lane: Option<u8>,
    /// For a simulated request that takes no time to speak of, how many turns of the loop it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<u32>,
    /// For a request with a range of latencies, that range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<LatencyRange>,
    /// For a request that is one of several made by a single call, which it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
}

impl Work {
    /// The [`rank`](Self::rank) of a browser's ordinary tasks: timers, messages and requests.
    pub const ORDINARY: u8 = 5;

    /// For a simulated request, how many requests in a row the program's one call makes.
    pub(in crate::explain) fn requests_in_a_row(&self) -> Option<u32> {
        self.part.map(|part| part.of).or(self.turns)
    }

    /// Whether it runs inside a drain, as a tick or a microtask.
    pub fn is_job(&self) -> bool {
        matches!(self.queue, Some(Place::NextTick | Place::Microtask))
    }
}

/// How long a request can take, and how long it took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LatencyRange {
    /// The least milliseconds that it can take.
    pub least: f64,
    /// How many more it can take.
    pub spread: u32,
    /// How many more it took in this run.
    pub more: u32,
}

impl LatencyRange {
    /// The most milliseconds that it can take.
    pub fn most(&self) -> f64 {
        self.least + f64::from(self.spread)
    }

    /// The milliseconds that it took in this run.
    pub fn took(&self) -> f64 {
        self.least + f64::from(self.more)
    }
}

/// One of the requests that a single call makes in a row, as `readFile` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Part {
    /// Counted from 1.
    pub number: u32,
    /// How many there are.
    pub of: u32,
}

/// How urgent a task of a browser's scheduler is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Priority {
    /// Ahead of ordinary tasks.
    UserBlocking,
    /// As urgent as an ordinary task.
    UserVisible,
    /// Behind ordinary tasks.
    Background,
}

/// The step of the language that a promise's job carries out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Job {
    /// `then` with a handler for each outcome.
    ThenCatch,
    /// It calls `then` on whatever a promise was resolved with.
    CallThen,
    /// It copies the result of one promise to the promise that follows it.
    Follow,
    /// It restores the first result after a `finally` callback.
    AfterFinally,
    /// It hands one input to `Promise.all`.
    All,
    /// It hands one input to `Promise.allSettled`.
    AllSettled,
    /// It hands one input to `Promise.race`.
    Race,
    /// It hands one input to `Promise.any`.
    Any,
    /// A `for await` has waited for its next value.
    ForAwait,
    /// A `for await` that is left early has waited for its iterator's `return()`.
    CloseIterator,
    /// A `for await` has waited for one value of a plain iterator.
    SyncIterator,
    /// An async generator has waited for the value that it yields.
    Yield,
    /// An async generator has waited for the value that it returns.
    GeneratorReturn,
    /// It is part of loading a module.
    Module,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// The program's top level.
    #[default]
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
    /// Any other job of an engine.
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
    /// A task that the host queues for a reason of its own.
    Event,
    /// A user's input, such as a click.
    Input,
    /// A `scheduler.postTask` callback.
    Posted,
    /// The task that ends a `scheduler.yield()`.
    Continuation,
    /// A `requestIdleCallback` callback.
    Idle,
    /// The microtask that tells each `MutationObserver` what has changed.
    Observer,
    /// The task in which a browser reports an unhandled rejection.
    Report,
    /// A `requestAnimationFrame` callback.
    Frame,
    /// A listener of the process or the window, such as `exit` or `unhandledRejection`.
    Hook,
}

/// A work leaves one place and joins the back of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// Index into `Trace::works`.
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
    /// A Rust task that waits for its waker to be called, in no queue.
    Waker,
    /// In the thread pool's queue, until a worker is free.
    Pool,
    /// With the pool's worker [`Work::lane`].
    Lane,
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
