//! The two ways in which the library makes a promise.
//!
//! Both are forced inline, since a call would pass the handle and its origin through memory, which
//! costs a `then` about a tenth of its instructions. In a debug build that would only enlarge stack frames.

use super::cell::PromiseCell;
use super::{Origin, Promise, Resolver, trace};
use crate::memory::Shared;

impl<T: 'static> Promise<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pending(origin: Origin) -> (Promise<T>, Resolver<T>) {
        let cell = Shared::new(PromiseCell::pending());
        let (promise, resolver) = (Promise::of(cell.clone()), Resolver(cell));
        trace::made(&promise.cell, origin);
        (promise, resolver)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fulfilled(value: T, origin: Origin) -> Promise<T> {
        let cell = Shared::new(PromiseCell::fulfilled(value));
        trace::made(&cell, origin);
        Promise::of(cell)
    }
}
