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
    Pending(Pending),
    /// Its reactions joined the microtask queue in a row, beginning with this ticket.
    Settled {
        first_ticket: Ticket,
    },
    Abandoned,
}

#[derive(Clone, Copy)]
struct Pending {
    reactions: ReactionList,
    /// How many `Resolver`s it has. A count that reaches its limit stays there.
    resolvers: u16,
    /// It has been resolved with another promise, and waits for that one.
    is_following: bool,
}

impl<T> PromiseCell<T> {
    /// With one resolver.
    pub fn pending() -> Self {
        let pending = Pending { reactions: ReactionList::EMPTY, resolvers: 1, is_following: false };
        PromiseCell { state: Cell::new(State::Pending(pending)), result: OnceCell::new() }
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
            State::Pending(Pending { reactions: mut list, .. }) => {
                let offset = reactions.append(&mut list, reaction);
                self.while_pending(|pending| pending.reactions = list);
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

    /// `FulfillPromise` and `RejectPromise`: queues the reactions in the order they were attached.
    #[inline(always)]
    pub fn settle(&self, result: Result<T, Error>)
    where
        T: 'static,
    {
        let State::Pending(Pending { reactions: list, .. }) = self.state.get() else { return };
        let _ = self.result.set(result.map_err(|error| Rejection::new(error, !list.is_empty())));
        trace::settled(self);
        let first_ticket = if list.is_empty() { 0 } else { Reactions::queue_all(list) };
        self.state.set(State::Settled { first_ticket });
    }

    /// Whether a resolver has been used already. ECMAScript calls this `alreadyResolved`.
    pub fn is_resolved(&self) -> bool {
        !matches!(self.state.get(), State::Pending(Pending { is_following: false, .. }))
    }

    pub fn start_following(&self) {
        self.while_pending(|pending| pending.is_following = true);
    }

    pub fn add_resolver(&self) {
        self.while_pending(|pending| pending.resolvers = pending.resolvers.saturating_add(1));
    }

    pub fn drop_resolver(&self) {
        match self.state.get() {
            State::Pending(Pending { resolvers: 1, reactions, .. }) => {
                // A reaction holds the promise that it waits for, so neither would ever be freed.
                self.state.set(State::Abandoned);
                Reactions::drop_all(reactions);
            }
            State::Pending(Pending { resolvers, .. }) if resolvers < u16::MAX => {
                self.while_pending(|pending| pending.resolvers -= 1);
            }
            _ => {}
        }
    }

    fn while_pending(&self, change: impl FnOnce(&mut Pending)) {
        if let State::Pending(mut pending) = self.state.get() {
            change(&mut pending);
            self.state.set(State::Pending(pending));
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
