//! The loop itself: turns, phases, drains and sleep.

use super::listeners::Entered;
use super::{Spans, if_watched, ms, out_of_line};
use crate::clock::Nanos;
use crate::error::Error;
use crate::host::Host;
use crate::position::Caller;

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

impl Spans {
    pub fn start(&self, host: Host) {
        event!(self, "start", %host, clock = %self.time.clock);
    }

    /// `early` if the loop did not run out of work, but was ended by `error` or by an exit.
    pub fn end(&self, code: i32, early: bool, error: Option<&Error>) {
        event!(self, "end", code, early, error = error.map(Error::message));
    }

    pub fn panicked(&self) {
        event!(self, "panic");
    }

    #[inline]
    pub fn turn(&self) -> Open {
        super::listeners::ask_again();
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
    #[inline(always)]
    pub fn empty_drain(&self) {
        if let Some(task) = self.open_task.take() {
            out_of_line(move || drop((self.drain(), task)));
        }
    }

    /// A queue that had work in it is empty.
    #[inline]
    pub fn drained(&self, queue: &'static str) {
        if_watched(move || event!(self, "drained", queue));
    }

    /// The loop has nothing to run, and waits until `until` at the latest.
    #[inline]
    pub fn idle(&self, until: Option<Nanos>) {
        if_watched(|| event!(self, "idle", until = until.map(ms)));
    }

    /// This much time is about to pass, as it usually would on a real host, though not always.
    pub fn warms_up(&self, length: Nanos) {
        event!(self, "warm_up", length = ms(length));
    }

    /// The thread has just been blocked for this long.
    pub fn block(&self, length: Nanos, at: Caller) {
        if_watched(|| event!(self, "block", length = ms(length), at = %self.position(at)));
    }
}
