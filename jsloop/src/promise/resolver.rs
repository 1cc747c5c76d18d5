//! Who may settle a promise, and why does returning a promise cost two microtasks more?
//!
//! ```js
//! Promise.resolve().then(() => Promise.resolve()).then(() => console.log('in microtask 4'));
//! Promise.resolve().then(() => 1).then(() => console.log('in microtask 2'));
//! ```
//!
//! A promise that is resolved with another does not look inside it. It queues one microtask to call
//! the other's `then`, and that reaction, like any, is a second.

use std::fmt;
use std::panic::Location;

use super::cell::PromiseCell;
use super::outcome::Resolution;
use super::reactions::{Reaction, Reactions};
use super::{Promise, trace, values};
use crate::current::Part;
use crate::error::Error;
use crate::memory::Shared;
use crate::position::Caller;
use crate::spans::Kind;

/// The `resolve` and `reject` of `new Promise((resolve, reject) => ..)`.
///
/// Its clones share one right to settle the promise: the first call wins, and the rest do nothing.
pub struct Resolver<T>(pub(super) Shared<PromiseCell<T>>);

impl<T: Clone + 'static> Resolver<T> {
    /// Fulfils the promise.
    pub fn resolve(&self, value: T) {
        self.settle(Ok(value));
    }

    /// Rejects the promise.
    pub fn reject(&self, error: Error) {
        self.settle(Err(error));
    }

    /// `resolve(promise)`: makes the promise follow another, which takes two microtasks at least.
    #[track_caller]
    pub fn adopt(&self, promise: Promise<T>) {
        self.clone().adopt_at(promise, Location::caller());
    }

    /// Does what a callback's return value asks for. `at` gives the callback's line.
    pub(crate) fn follow(self, resolution: Resolution<T>, at: impl FnOnce() -> Caller) {
        match resolution {
            Resolution::Value(value) => self.settle(Ok(value)),
            Resolution::Throw(error) => self.settle(Err(error)),
            Resolution::Adopt(leader) => self.adopt_at(leader, at()),
        }
    }

    /// `NewPromiseResolveThenableJob`.
    fn adopt_at(self, leader: Promise<T>, at: Caller) {
        let leader = leader.cell;
        if !self.0.begin_resolving() {
            return trace::resolve_ignored(&self.0, leader);
        }
        let (follower_key, leader_key) = (trace::key(&self.0), trace::key(&leader));
        if follower_key == leader_key {
            let cycle = Error::at(at.into(), "Chaining cycle detected for promise #<Promise>");
            return self.0.settle(Err(cycle.named("TypeError")));
        }
        trace::follows(&self.0, &leader);
        let call_then = Reaction::new(Kind::CallThen, at, move || {
            let follower_key = trace::key(&self.0);
            let copy_result = move |result| self.0.settle(result);
            Promise::of(leader).react(Kind::Adopt, at, follower_key, copy_result);
            Ok(())
        });
        Reactions::with(|all| all.queue(all.note(call_then, (0, follower_key))));
    }
}

impl<T: 'static> Resolver<T> {
    pub(crate) fn settle(&self, result: Result<T, Error>) {
        self.0.resolve(result);
    }
}

impl<T> Clone for Resolver<T> {
    fn clone(&self) -> Self {
        self.0.add_resolver();
        Resolver(self.0.clone())
    }
}

impl<T> Drop for Resolver<T> {
    fn drop(&mut self) {
        self.0.drop_resolver();
    }
}

impl<T> fmt::Debug for Resolver<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Resolver")
    }
}

values!([T] Resolver<T>);
