//! Who may settle a promise, and why does returning a promise cost two microtasks more?
//!
//! ```js
//! Promise.resolve().then(() => Promise.resolve()).then(() => console.log('in microtask 4'));
//! Promise.resolve().then(() => 1).then(() => console.log('in microtask 2'));
//! ```
//!
//! A promise that is resolved with another does not look inside it. It queues one microtask to call
//! the other's `then`, and that reaction, like any, is a second.

use std::cell::Cell;
use std::fmt;
use std::panic::Location;

use super::Promise;
use super::cell::PromiseCell;
use super::outcome::Resolution;
use super::outcome::values;
use crate::error::Error;
use crate::event_loop::current;
use crate::memory::Shared;
use crate::position::Caller;
use crate::spans::Kind;

/// The one right to settle a promise. Using it spends it, and dropping it abandons the promise.
pub(crate) struct Settler<T>(Shared<PromiseCell<T>>);

impl<T> Settler<T> {
    #[inline(always)]
    pub(super) fn new(cell: Shared<PromiseCell<T>>) -> Self {
        Settler(cell)
    }

    #[inline(always)]
    pub fn settle(self, result: Result<T, Error>) {
        self.0.settle(result);
    }
}

impl<T: Clone + 'static> Settler<T> {
    /// Does what a callback's return value asks for.
    #[inline(always)]
    #[track_caller]
    pub fn follow(self, resolution: Resolution<T>, at: impl FnOnce() -> Caller) {
        match resolution {
            Resolution::Value(value) => self.settle(Ok(value)),
            Resolution::Throw(error) => self.settle(Err(error)),
            Resolution::Adopt(other) => self.adopt(other, at()),
        }
    }

    /// `NewPromiseResolveThenableJob`.
    #[track_caller]
    fn adopt(self, other: Promise<T>, at: Caller) {
        if self.0.is(&other.cell) {
            let cycle = Error::at(at.into(), "Chaining cycle detected for promise #<Promise>");
            return self.settle(Err(cycle.named("TypeError")));
        }
        let other = other.cell;
        let attach = move || {
            Promise::of(other).react(Kind::Adopt, at, |result| self.settle(result));
            Ok(())
        };
        current().push_microtask(Kind::Adopt, at, attach);
    }
}

impl<T> Drop for Settler<T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.abandon_if_pending();
    }
}

/// The `resolve` and `reject` of `new Promise((resolve, reject) => ..)`.
///
/// Its clones share one right to settle the promise: the first call wins, and the rest do nothing.
pub struct Resolver<T>(Cell<Right<T>>);

/// Most resolvers are never cloned, and so need nothing to share.
#[derive(Default)]
enum Right<T> {
    Sole(Settler<T>),
    Shared(Shared<Cell<Option<Settler<T>>>>),
    #[default]
    Spent,
}

impl<T: Clone + 'static> Resolver<T> {
    #[inline(always)]
    pub(super) fn new(settler: Settler<T>) -> Self {
        Resolver(Cell::new(Right::Sole(settler)))
    }

    /// Fulfils the promise.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resolve(&self, value: T) {
        self.follow(Resolution::Value(value));
    }

    /// Rejects the promise.
    pub fn reject(&self, error: Error) {
        self.follow(Resolution::Throw(error));
    }

    /// `resolve(promise)`: makes the promise follow another, which takes two microtasks at least.
    #[track_caller]
    pub fn adopt(&self, promise: Promise<T>) {
        self.follow(Resolution::Adopt(promise));
    }

    #[inline(always)]
    #[track_caller]
    pub(crate) fn follow(&self, resolution: Resolution<T>) {
        let settler = match self.0.take() {
            Right::Sole(settler) => Some(settler),
            Right::Shared(shared) => shared.take(),
            Right::Spent => None,
        };
        if let Some(settler) = settler {
            let at = Location::caller();
            settler.follow(resolution, || at);
        }
    }
}

impl<T> Clone for Resolver<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let shared = match self.0.take() {
            Right::Sole(settler) => Shared::new(Cell::new(Some(settler))),
            Right::Shared(shared) => shared,
            Right::Spent => return Resolver(Cell::default()),
        };
        self.0.set(Right::Shared(shared.clone()));
        Resolver(Cell::new(Right::Shared(shared)))
    }
}

impl<T> fmt::Debug for Resolver<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Resolver")
    }
}

values!([T] Resolver<T>);
