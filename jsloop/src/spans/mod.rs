//! Every span and event that the loop emits, under the target `jsloop`.
//!
//! Spans nest as the loop does: turn, phase, task, drain, job. Nothing here schedules anything.
//! When nobody listens, each call is one cached check, and queued work carries no labels at all.
//! When somebody does, [`Spans::track`] wraps a job in another that opens its span.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tracing::Level;

use crate::clock::{MILLISECOND, Nanos, Time};
use crate::position::{Caller, Position};

pub use self::hints::{clock_read, wants_calls, wants_detail, wants_steps};
pub use self::kind::{Kind, Priority};
use self::listeners::Entered;
pub use self::order::{Mark, as_of, mark};
pub(crate) use self::polls::{Polling, function_name};
pub use self::promises::{Maker, PromiseKey};

/// Names a piece of work in the trace. It is 0 if nobody listened when the work was made.
pub type WorkId = u32;
pub(crate) const UNWATCHED: WorkId = 0;

struct Work {
    kind: Kind,
    at: Position,
    label: Option<String>,
    asked: Option<f64>,
}

/// Is anybody listening to this thread's spans?
#[inline(always)]
pub(crate) fn is_watched() -> bool {
    may_be_watched() && listeners::does_anybody_listen()
}

/// The cached half of [`is_watched`]. It calls nothing, so a busy path that leaves the other half
/// to a function of its own has no registers to save.
#[inline(always)]
pub(crate) fn may_be_watched() -> bool {
    if tracing::level_enabled!(Level::TRACE) {
        std::hint::cold_path();
        return !listeners::is_known_that_nobody_listens();
    }
    false
}

/// Keeps the work of describing something off the path that nobody watches.
#[inline]
fn if_watched<R>(emit: impl FnOnce() -> R) -> Option<R> {
    is_watched().then(|| out_of_line(emit))
}

/// Keeps what only a watched run does out of the code of every other run.
#[cold]
#[inline(never)]
pub(crate) fn out_of_line<R>(emit: impl FnOnce() -> R) -> R {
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
        if $crate::spans::is_watched() {
            let (ms, seq) = ($crate::spans::ms($spans.time.now()), $crate::spans::order::next());
            $crate::spans::listeners::tell(|| {
                tracing::trace!(name: $name, target: "jsloop", { $($($field)+,)? ms, seq }, $name)
            });
        }
    };
}

/// An entered span stamped with the loop's time.
macro_rules! enter {
    ($spans:expr, $name:literal $(, $($field:tt)+)?) => {{
        let (ms, seq) = ($crate::spans::ms($spans.time.now()), $crate::spans::order::next());
        $crate::spans::listeners::enter(|| {
            tracing::trace_span!(target: "jsloop", $name, $($($field)+,)? ms, seq)
        })
    }};
}

// After the macros, which they use.
mod engine;
pub(crate) mod hints;
mod kind;
pub(crate) mod listeners;
mod order;
mod phases;
mod polls;
mod program;
mod promises;
mod work;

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
    /// When the engine's job that is running was queued, until the engine says which job it is.
    unknown_job: Cell<Option<Mark>>,
    next_print_is_alert: Cell<bool>,
    document_has_changed: Cell<bool>,
    /// Where an embedded engine is. It stands in for every Rust caller.
    pub engine_position: Cell<Option<Position>>,
    /// Work that is dropped along with its loop was not cancelled by the program.
    pub closing: Cell<bool>,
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
            unknown_job: Cell::default(),
            next_print_is_alert: Cell::default(),
            document_has_changed: Cell::default(),
            engine_position: Cell::default(),
            closing: Cell::default(),
        })
    }

    /// The line to show the user for a call from `caller`.
    pub fn position(&self, caller: Caller) -> Position {
        self.engine_position.get().unwrap_or_else(|| caller.into())
    }

    /// The same, for a position that may be a Rust caller's or an engine's own.
    fn engine_position_or(&self, at: Position) -> Position {
        self.engine_position.get().filter(|_| at.file.ends_with(".rs")).unwrap_or(at)
    }
}
