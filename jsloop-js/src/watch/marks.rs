//! When was this job queued?
//!
//! The engine does not say when it queues a job. So after each thing that is reported, a *marker* is
//! queued too: a job that does nothing, on a context of its own by which it can be told apart. The
//! job at the head of the queue was queued just after the last marker that was taken off.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use jsloop::Position;
use jsloop::embed::watch::{self, Mark};
use rquickjs::{Ctx, Function};

use super::{Watched, Watcher};
use crate::engine::{raw, state};

/// A moment of the trace, and where the program was then.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Moment {
    pub mark: Mark,
    pub position: Option<Position>,
}

#[derive(Default)]
pub struct Marks {
    /// When the job at the head of the engine's queue was queued.
    head: Cell<Moment>,
    /// What each marker in that queue stands for.
    queued: RefCell<VecDeque<Moment>>,
}

impl Marks {
    pub fn of_next_job(&self) -> Moment {
        self.head.get()
    }

    fn skip(&self, ctx: &Ctx) {
        while raw::has_job(ctx) && !raw::owns_next_job(ctx) {
            // A marker only fails if the program has been stopped.
            if raw::run_job(ctx).is_err() {
                ctx.catch();
            }
            self.head.set(self.queued.borrow_mut().pop_front().unwrap_or_default());
        }
    }
}

/// Takes markers off the engine's queue until a real job is at its head.
pub fn skip_markers(ctx: &Ctx) {
    state(ctx).part::<Watcher>().marks.skip(ctx);
}

impl Watched<'_, '_> {
    /// Dates any job that is queued between now and the next mark.
    pub(super) fn mark(&self) {
        let marks = &self.watcher.marks;
        let now = Moment { mark: watch::mark(), position: self.state.last_position() };
        marks.skip(self.ctx);
        if !raw::has_job(self.ctx) {
            return marks.head.set(now);
        }
        let is_new = marks.queued.borrow().back() != Some(&now);
        // A long computation may report for ever, and must not fill the engine's memory with markers.
        let has_room = watch::wants_detail() || marks.queued.borrow().len() < 10_000;
        if is_new && has_room && self.queue_marker() {
            marks.queued.borrow_mut().push_back(now);
        }
    }

    fn queue_marker(&self) -> bool {
        raw::with(self.state.observer(), |observer| {
            let nothing = Function::prototype(observer.clone()).into_value().into_function();
            nothing.is_some_and(|nothing| nothing.defer(()).is_ok())
        })
    }
}
