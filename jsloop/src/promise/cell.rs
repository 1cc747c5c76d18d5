//! The state that all handles to one promise share.
//!
//! ```text
//!            ┌── settle ─────────▶ settled: a new reaction goes straight to the microtask queue
//! pending ───┤
//! (keeps a   └── drop_resolver ──▶ abandoned: nobody can settle it, so reactions are dropped
//!  list)         (the last one)
//! ```

use std::cell::{Cell, OnceCell};

use super::reactions::{Reaction, ReactionList, Reactions};
use super::rejections::Rejection;
use super::trace;
use crate::error::Error;
use crate::job::Callback;
use crate::memory::{Shared, Ticket};

pub(crate) struct PromiseCell<T> {
    /// Empty until it has settled.
    result: OnceCell<Result<T, Shared<Rejection>>>,
    pub(super) reactions: ReactionList,
    /// How many `Resolver`s it has, while it is pending. A count that reaches its limit stays there.
    resolvers: Cell<u16>,
    resolved: Cell<Resolved>,
}

/// Has a resolver been used? ECMAScript calls this `alreadyResolved`. A promise that was resolved with
/// another may still be pending.
#[derive(Clone, Copy, PartialEq)]
#[repr(u16)] // A `bool` would leave a gap in the cell, and a new one would take more writes.
enum Resolved {
    No,
    Yes,
}

impl<T> PromiseCell<T> {
    /// With one resolver.
    pub fn pending() -> Self {
        PromiseCell::new(OnceCell::new())
    }

    pub fn fulfilled(value: T) -> Self {
        PromiseCell::new(Ok(value).into())
    }

    fn new(result: OnceCell<Result<T, Shared<Rejection>>>) -> Self {
        let (reactions, resolved) = (ReactionList::new(), Cell::new(Resolved::No));
        PromiseCell { result, reactions, resolvers: Cell::new(1), resolved }
    }

    /// `PerformPromiseThen`: has `reaction` queued once the promise has settled, which may be now.
    /// The answer says how far its ticket comes after [`first_ticket`](Self::first_ticket).
    pub(super) fn subscribe(&self, all: &Reactions, reaction: Reaction<impl Callback>) -> u64 {
        match self.result.get() {
            Some(result) => {
                if let Err(rejection) = result {
                    rejection.mark_handled();
                }
                all.queue(reaction).wrapping_sub(self.reactions.first_ticket())
            }
            None if self.is_abandoned() => {
                all.discard(reaction);
                0
            }
            None => all.append(&self.reactions, reaction),
        }
    }

    /// Says whether this is the first use of a resolver, which is the only one that counts.
    pub fn begin_resolving(&self) -> bool {
        self.resolved.replace(Resolved::Yes) == Resolved::No
    }

    /// What a resolver does with a result. The promise can be abandoned by then, if the executor of
    /// `Promise::new` has dropped its resolver and thrown.
    pub fn resolve(&self, result: Result<T, Error>)
    where
        T: 'static,
    {
        if !self.begin_resolving() {
            return trace::resolve_ignored(self, result);
        }
        self.settle(result);
    }

    /// `FulfillPromise` and `RejectPromise`: queues the reactions in the order they were attached.
    pub(super) fn settle(&self, result: Result<T, Error>)
    where
        T: 'static,
    {
        let result = result.map_err(|error| Rejection::new(error, !self.reactions.is_empty()));
        let _ = self.result.set(result);
        trace::settled(self);
        Reactions::queue_all(&self.reactions);
    }

    pub(super) fn is_abandoned(&self) -> bool {
        self.result.get().is_none() && self.resolvers.get() == 0
    }

    pub fn add_resolver(&self) {
        self.resolvers.update(|count| count.saturating_add(1));
    }

    pub fn drop_resolver(&self) {
        if self.result.get().is_none() {
            self.drop_unused_resolver();
        }
    }

    #[cold]
    fn drop_unused_resolver(&self) {
        let before = self.resolvers.get();
        if before < u16::MAX {
            self.resolvers.set(before - 1);
        }
        if before == 1 {
            // A reaction holds the promise that it waits for, so neither would ever be freed.
            Reactions::drop_all(&self.reactions);
        }
    }

    /// Known once it has settled.
    pub fn first_ticket(&self) -> Option<Ticket> {
        self.result.get().map(|_| self.reactions.first_ticket())
    }

    pub fn peek(&self) -> Option<Result<&T, &Error>> {
        self.result.get().map(|result| result.as_ref().map_err(|rejection| rejection.error()))
    }

    pub fn clone_result(&self) -> Result<T, Error>
    where
        T: Clone,
    {
        self.peek().expect(SETTLED).cloned().map_err(Error::clone)
    }

    pub fn into_result(self) -> Result<T, Error> {
        self.result.into_inner().expect(SETTLED).map_err(Rejection::into_error)
    }
}

const SETTLED: &str = "a reaction runs only once its promise has settled";
