//! The one thing that Node's timers can do and ours cannot: run a timeout a second time.
//!
//! `refresh()` revives a timeout that has fired, but its Rust callback is an `FnOnce`, and is spent.
//! So the program is told. On a timeout that was cleared, `refresh()` does nothing in Node either.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use crate::current::Part;
use crate::memory::Key;
use crate::output::Output;
use crate::position::{Caller, Position};

#[derive(Default)]
pub(super) struct SpentTimers {
    /// By slot, the last timer that fired there. To remember every one would take memory without
    /// end, so one that was cleared looks spent once a later timer has fired in its slot.
    last_fired: RefCell<Vec<Option<Key>>>,
    warned_at: RefCell<FxHashSet<Caller>>,
}

impl SpentTimers {
    #[inline]
    pub fn note(&self, timer: Key) {
        let (mut last_fired, slot) = (self.last_fired.borrow_mut(), timer.slot() as usize);
        if slot >= last_fired.len() {
            last_fired.resize(slot + 1, None);
        }
        last_fired[slot] = Some(timer);
    }

    #[inline]
    pub fn may_have_fired(&self, timer: Key) -> bool {
        self.last_fired.borrow().get(timer.slot() as usize).is_some_and(|&last| last >= Some(timer))
    }

    /// Once for each line.
    #[cold]
    pub fn warn_of_refresh(&self, at: Caller) {
        if self.warned_at.borrow_mut().insert(at) {
            let at = Position::from(at);
            let warning = format!(
                "jsloop: refresh() at {at} did nothing, because its timeout is over.\n  \
                 Node would run a timeout that has fired again, but a Rust `FnOnce` runs once. \
                 Write `clear_timeout(timer); timer = set_timeout(..)` instead."
            );
            Output::with(|output| output.report(&warning));
        }
    }
}
