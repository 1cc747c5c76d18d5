//! The run as a whole, and its steps.
//!
//! A trace is a list of [`Step`]s and the tables that they point into. A step says only what
//! changed, so a trace grows in proportion to the run. Every number that names something is an
//! index into one of the tables, counted from 0.
//!
//! In JSON, names are `camelCase`, and a field that is `None`, `false` or an empty list may be
//! left out.

use serde::{Deserialize, Serialize};

use super::frame::Frame;
use super::is_default;
use super::promise::Promise;
use super::source::{At, Source};
use super::work::{Move, Work};
use crate::host::Host;

/// The format version that this release writes. Every release reads every earlier version.
pub const VERSION: u32 = 2;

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
    /// Every promise, in the order that they were made.
    #[serde(default)]
    pub promises: Vec<Promise>,
    /// What a browser's page looked like, each time that it was painted.
    #[serde(default)]
    pub paints: Vec<Paint>,
    /// The stretches of a flood that were counted and not kept.
    #[serde(default)]
    pub folds: Vec<Fold>,
    /// The other orders in which the lines could have been printed. There are none without a race.
    #[serde(default)]
    pub other_orders: Vec<OtherOrder>,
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

impl From<HostName> for Host {
    fn from(name: HostName) -> Host {
        match name {
            HostName::Node => Host::Node,
            HostName::Esm => Host::NodeEsm,
            HostName::Browser => Host::Browser,
        }
    }
}

/// What one call of `log!` or `console.log` printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// The text, without its last newline. It may hold other newlines, and any character at all.
    pub text: String,
    /// Whether it went to stderr, rather than stdout.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stderr: bool,
    /// Whether it ended without a newline, so that the next text continues it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
    /// Whether it was an `alert`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alert: bool,
    /// The step that printed it: an [`Action::Log`], or else a [`Action::Fold`] or the
    /// [`Action::End`] of a full trace, which can each print many lines. The sentence that says why it
    /// was printed *then* is at the step where that step's work began: see [`Work::ran`].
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
    /// At [`Action::Idle`], [`Action::Block`] and [`Action::Fold`], how many milliseconds it
    /// lasted. At the [`Action::Finish`] of a callback that computed for a noticeable time, how
    /// long that was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lasts: Option<f64>,
    /// What happened and by which rule. Index into [`Trace::sentences`].
    pub says: usize,
    /// What that sentence names, in its order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub about: Vec<About>,
    /// At an [`Action::Run`] that won a race, the race.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
}

/// Something that a sentence names, and that a view should keep in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum About {
    /// Index into [`Trace::works`].
    Work(usize),
    /// Index into [`Trace::promises`].
    Promise(usize),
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
    /// A promise is fulfilled or rejected, or `resolve` is called too late to matter.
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
    /// A `catch` clause is entered.
    Catch,
    /// A browser paints the page.
    Paint,
    /// Many steps like the ones before, which [`Trace::folds`] counts.
    Fold,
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
    /// Node tells of handles that have closed, such as a port.
    Close,
    /// A browser runs a task, or waits for one.
    Tasks,
    /// A browser draws a frame.
    Render,
    /// Node has run out of work, and emits `beforeExit`.
    BeforeExit,
    /// Node emits `exit`.
    Exit,
}

/// An order that timing decided, and that a real host may not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    /// The work that could have run first. Index into [`Trace::works`].
    pub rival: usize,
    /// What the race is, and what decides it. Index into [`Trace::sentences`].
    pub says: usize,
}

/// Another order in which a real host could print the lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherOrder {
    /// What has to happen for it, as a clause to follow "if".
    pub when: String,
    /// Indices into [`Trace::console`]. A line that would not be printed is left out.
    pub lines: Vec<usize>,
}

/// A stretch of a flood that was counted and not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fold {
    /// The [`Action::Fold`] step that stands for it.
    pub step: usize,
    /// How many steps it had.
    pub steps: usize,
    /// How many callbacks ran in it.
    pub callbacks: usize,
    /// How many callbacks are waiting after it that the trace leaves out.
    pub waiting: usize,
}

impl Fold {
    /// From this many steps on, an engine may stop reporting its calls, so the count may be too low.
    pub const LONG: usize = 100_000;
}

/// The page as a browser painted it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paint {
    /// The step from which it is on the screen.
    pub step: usize,
    /// The document, as HTML that runs no script and loads nothing.
    pub html: String,
    /// The step from which the document is no longer what is on the screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub changed: Option<usize>,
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
    /// The limit that stopped the program, as a sentence.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// Whether the program went on after the trace was full.
    #[serde(default, skip_serializing_if = "is_default")]
    pub truncated: bool,
}
