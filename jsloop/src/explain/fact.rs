//! The loop's spans and events, typed. A recording is a list of facts, and a stream is the same
//! list with one line of JSON for each.

use serde::{Deserialize, Serialize};

use super::trace::{At, HostName, Kind, Phase, Place, Source};

/// A fact, and the loop's time in milliseconds when it became one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Stamped(pub f64, pub Fact);

/// What the loop says about a work each time that it mentions it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Mention {
    /// The loop's own number for it.
    pub id: u64,
    pub kind: Kind,
    pub label: Option<Box<str>>,
    pub at: Option<At>,
}

/// When a timer or a simulated request runs out, in milliseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Timing {
    pub delay: Option<f64>,
    /// The delay as the program gave it, if the host changed that.
    pub asked: Option<String>,
    pub due: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Fact {
    /// A file is mentioned for the first time, and takes the next index.
    Source(Source),
    Start {
        host: HostName,
        virtual_clock: bool,
    },
    Turn(u64),
    Phase(Phase),
    Drain,
    /// A queue that had work in it is empty.
    Drained(Place),
    /// The turn, phase, task, drain or job that opened last has closed.
    Close,
    /// The engine has learnt more about the work that is running.
    Describe(Mention),
    /// An engine attaches a handler to a promise that may or may not be pending. `is_second` if it
    /// is for the other outcome of the same promise as the fact before.
    HandlerAttached {
        handler: Mention,
        is_second: bool,
    },
    /// That handler's promise has settled the other way.
    HandlerDropped(u64),
    /// The running job turns out to be that handler's.
    HandlerCalled(u64),
    /// A timer or an immediate starts or stops keeping the loop alive.
    KeepAlive {
        id: u64,
        keeps_alive: bool,
    },

    Attach(Mention),
    /// `timing` is boxed because every fact is as large as the largest.
    Enqueue {
        work: Mention,
        queue: Place,
        timing: Option<Box<Timing>>,
    },
    Due(u64),
    Cancel(u64),
    /// A task stays open after its `Finish`, for its drain.
    Run {
        work: Mention,
        is_task: bool,
    },
    /// The running callback is over: `unwound` if a panic or an exit cut it short.
    Finish {
        unwound: bool,
    },
    Call {
        name: Box<str>,
        at: Option<At>,
    },
    Poll {
        name: Option<Box<str>>,
        at: Option<At>,
    },
    /// The future that is being polled has answered.
    Polled {
        ready: bool,
    },
    /// The last call or poll is over.
    Return,
    Wake,
    Statement(Option<At>),
    Settle {
        fulfilled: bool,
        reactions: u64,
    },
    Log {
        text: Box<str>,
        stderr: bool,
        at: Option<At>,
    },
    Idle {
        until: Option<f64>,
    },
    /// The thread has just been kept busy for this long.
    Block {
        length: f64,
        at: Option<At>,
    },
    Throw {
        error: Box<str>,
        handled: bool,
        at: Option<At>,
    },
    Unhandled {
        error: Box<str>,
        at: Option<At>,
    },

    /// The recording has reached its limit. Only how the program ends can follow.
    Full,
    Panic,
    /// `early` if an error or an exit ended the loop before it ran out of work.
    End {
        code: i32,
        early: bool,
        error: Option<Box<str>>,
    },
}

impl Fact {
    /// Whether it becomes a step of the trace.
    pub(super) fn is_step(&self) -> bool {
        use Fact::*;
        !matches!(
            self,
            Source(_)
                | Start { .. }
                | Turn(_)
                | Phase(_)
                | Drain
                | Drained(_)
                | Close
                | Describe(_)
                | HandlerAttached { .. }
                | HandlerDropped(_)
                | HandlerCalled(_)
                | KeepAlive { .. }
                | Polled { .. }
                | Full
                | Panic
                | End { .. }
        )
    }

    /// The position that it mentions.
    pub(super) fn at(&self) -> Option<At> {
        use Fact::*;
        match self {
            Describe(work) | Attach(work) | Enqueue { work, .. } | Run { work, .. } => work.at,
            HandlerAttached { handler, .. } => handler.at,
            Call { at, .. }
            | Poll { at, .. }
            | Statement(at)
            | Log { at, .. }
            | Block { at, .. }
            | Throw { at, .. }
            | Unhandled { at, .. } => *at,
            _ => None,
        }
    }
}
