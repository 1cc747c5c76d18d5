//! What `task/shortcuts/` needs of a promise. A first reading can skip it.
#![cfg_attr(jsloop_plain, allow(dead_code))]

use super::Promise;
use super::awaited::PlainValue;
use super::cell::PromiseCell;
use crate::memory::{Key, Shared};

pub(crate) trait ForShortcuts {
    fn is_rejected(&self) -> bool;

    /// For a promise that has not settled: leaves the task's key in place of a first reaction, and
    /// says whether it could.
    fn subscribe_alone(&self, task: Key) -> bool;
}

impl<T> ForShortcuts for &PromiseCell<T> {
    #[inline]
    fn is_rejected(&self) -> bool {
        matches!(self.peek(), Some(Err(_)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn subscribe_alone(&self, task: Key) -> bool {
        let is_alone = self.reactions.is_empty() && !self.is_abandoned();
        if is_alone {
            self.reactions.begin_with_key(task);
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
