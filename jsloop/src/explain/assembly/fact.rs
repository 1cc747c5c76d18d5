//! The loop's spans and events, typed. A recording is a list of facts, and a stream is the same
//! list with one line of JSON for each.

use serde::{Deserialize, Serialize};

use crate::explain::model::{
    At, HostName, Job, Kind, LatencyRange, Part, Phase, Place, Priority, Source,
};

/// The loop's own number for a work.
pub type Id = u32;
/// What the loop or an engine calls a promise. A new promise may take an old one's key.
pub type Key = u64;

/// A fact, and when it became one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stamped {
    /// The loop's time, or 0 if the fact was dated back.
    pub ms: f64,
    /// Its place in the story. One that an engine dated back is lower than the one before it.
    pub seq: u64,
    /// Whether it is part of a flood. It then counts, but gets no step of its own.
    pub folded: bool,
    pub fact: Fact,
}

/// What a work is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mention {
    pub id: Id,
    pub kind: Kind,
    pub job: Option<Job>,
    pub label: Option<Box<str>>,
    pub at: Option<At>,
    /// Whether it is an engine's own job. Nobody says when one of those joins the queue.
    pub is_engines: bool,
}

/// Where a promise comes from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub maker: Maker,
    pub call: Box<str>,
    pub at: Option<At>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Maker {
    Call,
    AsyncFunction,
    Wrapper,
    Internal,
}

/// When a timer or a simulated request runs out, in milliseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    pub delay: Option<f64>,
    /// The delay as the program gave it, if the host changed that.
    pub asked: Option<String>,
    pub due: f64,
}

/// Large parts are boxed, because every fact is as large as the largest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Fact {
    /// A file is mentioned for the first time, and takes the next index.
    Source(Box<Source>),
    Start {
        host: HostName,
        virtual_clock: bool,
    },
    Turn(u64),
    Phase(Phase),
    Idle {
        until: Option<f64>,
    },

    /// A work is made.
    Made(Box<Mention>),
    /// A work that was made in a fold comes out of it. It goes back to the work `origin`.
    Unfolded {
        work: Box<Mention>,
        origin: Option<Id>,
    },
    /// More is known about the work that is running.
    Describe(Box<Mention>),
    /// Something happens to a work that has not run yet.
    Work(Id, Change),
    /// A work begins. A task stays open after its `Finish`, for its drain.
    Run {
        id: Id,
        kind: Kind,
        is_task: bool,
    },
    /// The stand-in `id`, which is running, is for the engine's job `work`.
    Is {
        id: Id,
        work: Id,
    },
    /// The running callback is over: `unwound` if a panic or an exit cut it short.
    Finish {
        unwound: bool,
    },

    PromiseMade(Key, Box<Origin>),
    Promise(Key, News),

    Call {
        name: Box<str>,
        at: Option<At>,
    },
    /// The last call or poll is over.
    Return,
    Statement(Option<At>),
    /// Names and values by turns, one to a line. `None` if they can no longer be followed.
    Variables(Option<Box<str>>),
    Caught {
        value: Box<str>,
        at: Option<At>,
    },
    Log {
        text: Box<str>,
        stderr: bool,
        alert: bool,
        at: Option<At>,
    },
    /// The thread has just been kept busy for this long.
    Block {
        length: f64,
        at: Option<At>,
    },
    /// This much time is about to pass, which on a faster machine would not.
    WarmUp(f64),
    Throw {
        error: Box<str>,
        handled: bool,
        at: Option<At>,
    },
    Unhandled {
        error: Box<str>,
        at: Option<At>,
    },
    DocumentChanged,
    Paint(Box<str>),

    Poll {
        task: u32,
        name: Option<Box<str>>,
        at: Option<At>,
    },
    /// The future that is being polled has answered.
    Polled {
        ready: bool,
    },
    /// A future keeps a task's waker.
    WakerCloned {
        task: u32,
        at: Option<At>,
    },
    Wake {
        task: u32,
        at: Option<At>,
    },
    Aborted {
        task: u32,
    },

    /// These three only shape the live log: a drain begins, a queue that had work in it is empty,
    /// and the turn, phase, task, drain or job that opened last has closed.
    Drain,
    Drained(Place),
    Close,

    /// So much has been folded since the last fact like this one.
    Fold {
        steps: usize,
        callbacks: usize,
        waiting: usize,
    },
    /// The recording has reached its limit. Only prints, and how the program ends, can follow.
    Full,
    /// No more prints can follow either.
    OutputCut,
    /// A limit stops the program.
    Stopped(Box<str>),
    Panic,
    /// `early` if an error or an exit ended the loop before it ran out of work.
    End {
        code: i32,
        early: bool,
        error: Option<Box<str>>,
    },
}

/// What can happen to a work while it waits.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Change {
    /// It is attached to the promise `on`, which may have settled already.
    Waits {
        on: Key,
        settles: Key,
    },
    Enqueue {
        queue: Place,
        timing: Option<Box<Timing>>,
    },
    Due,
    Cancel,
    KeepsAlive(bool),
    /// It is the next round of this timer.
    Repeats(Id),
    Turns(u32),
    Range(LatencyRange),
    Part(Part),
    Worker {
        lane: u8,
        has_to_wait: bool,
    },
    Priority(Priority),
}

/// What can happen to a promise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum News {
    Is(Box<Origin>),
    Named(Box<str>),
    Follows(Key),
    Settled {
        rejected: bool,
        value: Box<str>,
    },
    /// It is resolved again, which does nothing.
    Ignored,
    /// Its key has gone to a promise that was folded.
    Forgotten,
}

impl Fact {
    /// Whether it may become a step of the trace.
    pub fn is_step(&self) -> bool {
        use Fact::*;
        matches!(
            self,
            Idle { .. }
                | Work(
                    _,
                    Change::Waits { .. } | Change::Enqueue { .. } | Change::Due | Change::Cancel
                )
                | Run { .. }
                | Finish { .. }
                | Promise(_, News::Settled { .. } | News::Ignored)
                | Call { .. }
                | Return
                | Statement(_)
                | Caught { .. }
                | Log { .. }
                | Block { .. }
                | Throw { .. }
                | Unhandled { .. }
                | Paint(_)
                | Poll { .. }
                | Wake { .. }
        )
    }

    /// The position that it mentions.
    pub fn at(&self) -> Option<At> {
        use Fact::*;
        match self {
            Made(work) | Unfolded { work, .. } | Describe(work) => work.at,
            PromiseMade(_, origin) | Promise(_, News::Is(origin)) => origin.at,
            Call { at, .. }
            | Statement(at)
            | Caught { at, .. }
            | Log { at, .. }
            | Block { at, .. }
            | Throw { at, .. }
            | Unhandled { at, .. }
            | Poll { at, .. }
            | WakerCloned { at, .. }
            | Wake { at, .. } => *at,
            _ => None,
        }
    }
}
