//! What `task/shortcuts/` needs of a promise. A first reading can skip it.
#![cfg_attr(jsloop_plain, allow(dead_code))]

use super::Promise;
use super::awaited::PlainValue;
use super::cell::PromiseCell;
use super::reactions::ReactionList;
use crate::memory::{Key, Shared};

pub(crate) trait ForShortcuts {
    fn is_rejected(&self) -> bool;

    /// Leaves the task's key in place of a first reaction, unless it has settled or has one already.
    fn subscribe_alone(&self, task: Key) -> bool;
}

impl<T> ForShortcuts for &PromiseCell<T> {
    #[inline]
    fn is_rejected(&self) -> bool {
        matches!(self.peek(), Some(Err(_)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn subscribe_alone(&self, task: Key) -> bool {
        let is_alone = self.pending_reactions().is_some_and(ReactionList::is_empty);
        if is_alone {
            self.while_pending(|reactions, _, _| *reactions = ReactionList::of_key(task));
        }
        is_alone
    }
}

impl ForShortcuts for PlainValue {
    #[inline]
    fn is_rejected(&self) -> bool {
        false
    }

    #[inline]
    fn subscribe_alone(&self, _: Key) -> bool {
        false
    }
}

impl<T> Promise<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fulfilled_unwatched(value: T) -> Promise<T> {
        Promise::of(Shared::new(PromiseCell::fulfilled(value)))
    }

    /// The same promise, in a handle that has not been awaited.
    pub(crate) fn into_new_handle(self) -> Promise<T> {
        Promise::of(self.cell)
    }
}
