//! The state that all handles to one promise share.
//!
//! ```text
//!            ┌── settle ─────────▶ Settled: a new reaction goes straight to the microtask queue
//! Pending ───┤
//! (keeps a   └── drop_resolver ──▶ Abandoned: nobody can settle it, so reactions are dropped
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
    state: Cell<State>,
    result: OnceCell<Result<T, Shared<Rejection>>>,
}

#[derive(Clone, Copy)]
enum State {
    Pending {
        reactions: ReactionList,
        /// How many `Resolver`s it has. A count that reaches its limit stays there.
        resolvers: u16,
        /// It has been resolved with another promise, and waits for that one.
        is_following: bool,
    },
    /// Its reactions joined the microtask queue in a row, beginning with this ticket.
    Settled {
        first_ticket: Ticket,
    },
    Abandoned,
}

impl<T> PromiseCell<T> {
    /// With one resolver.
    pub fn pending() -> Self {
        let state =
            State::Pending { reactions: ReactionList::EMPTY, resolvers: 1, is_following: false };
        PromiseCell { state: Cell::new(state), result: OnceCell::new() }
    }

    pub fn fulfilled(value: T) -> Self {
        let state = Cell::new(State::Settled { first_ticket: 0 });
        PromiseCell { state, result: Ok(value).into() }
    }

    /// `PerformPromiseThen`: has `reaction` queued once the promise has settled, which may be now.
    /// The answer says how far its ticket comes after [`first_ticket`](Self::first_ticket).
    pub(super) fn subscribe(
        &self,
        reactions: &Reactions,
        reaction: Reaction<impl Callback>,
    ) -> u64 {
        match self.state.get() {
            State::Pending { reactions: mut list, .. } => {
                let offset = reactions.append(&mut list, reaction);
                self.while_pending(|reactions, _, _| *reactions = list);
                offset
            }
            State::Settled { first_ticket } => {
                if let Some(Err(rejection)) = self.result.get() {
                    rejection.mark_handled();
                }
                reactions.queue(reaction).wrapping_sub(first_ticket)
            }
            State::Abandoned => {
                reactions.discard(reaction);
                0
            }
        }
    }

    /// What a resolver does with a result. Only the first call counts. The promise can be abandoned
    /// by then, if the executor of `Promise::new` has dropped its resolver and thrown.
    pub fn resolve(&self, result: Result<T, Error>)
    where
        T: 'static,
    {
        if self.is_resolved() {
            return trace::resolve_ignored(self, result);
        }
        self.settle(result);
    }

    /// `FulfillPromise` and `RejectPromise`: queues the reactions in the order they were attached.
    pub(super) fn settle(&self, result: Result<T, Error>)
    where
        T: 'static,
    {
        let result = result.map_err(|error| Rejection::new(error, !self.reactions().is_empty()));
        let _ = self.result.set(result);
        trace::settled(self);
        let list = self.reactions();
        let first_ticket = if list.is_empty() { 0 } else { Reactions::queue_all(list) };
        self.state.set(State::Settled { first_ticket });
    }

    pub(super) fn pending_reactions(&self) -> Option<ReactionList> {
        match self.state.get() {
            State::Pending { reactions, .. } => Some(reactions),
            _ => None,
        }
    }

    fn reactions(&self) -> ReactionList {
        self.pending_reactions().unwrap_or(ReactionList::EMPTY)
    }

    /// Whether a resolver has been used already. ECMAScript calls this `alreadyResolved`.
    pub fn is_resolved(&self) -> bool {
        matches!(
            self.state.get(),
            State::Pending { is_following: true, .. } | State::Settled { .. }
        )
    }

    pub fn start_following(&self) {
        self.while_pending(|_, _, is_following| *is_following = true);
    }

    pub fn add_resolver(&self) {
        self.while_pending(|_, resolvers, _| *resolvers = resolvers.saturating_add(1));
    }

    pub fn drop_resolver(&self) {
        if let State::Pending { resolvers, .. } = self.state.get() {
            self.drop_unused_resolver(resolvers);
        }
    }

    #[cold]
    fn drop_unused_resolver(&self, resolvers: u16) {
        if resolvers == 1 {
            // A reaction holds the promise that it waits for, so neither would ever be freed.
            let reactions = self.reactions();
            self.state.set(State::Abandoned);
            Reactions::drop_all(reactions);
        } else if resolvers < u16::MAX {
            self.while_pending(|_, resolvers, _| *resolvers -= 1);
        }
    }

    /// `change` gets the three fields of the state.
    pub(super) fn while_pending(
        &self,
        change: impl FnOnce(&mut ReactionList, &mut u16, &mut bool),
    ) {
        if let State::Pending { mut reactions, mut resolvers, mut is_following } = self.state.get()
        {
            change(&mut reactions, &mut resolvers, &mut is_following);
            self.state.set(State::Pending { reactions, resolvers, is_following });
        }
    }

    /// Known once it has settled.
    pub fn first_ticket(&self) -> Option<Ticket> {
        match self.state.get() {
            State::Settled { first_ticket } => Some(first_ticket),
            _ => None,
        }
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
