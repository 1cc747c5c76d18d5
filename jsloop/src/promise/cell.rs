//! The state that all handles to one promise share.
//!
//! ```text
//!                 ┌──settle───▶ Settled: reactions go straight to the microtask queue
//! Pending ────────┤
//! (keeps a list)  └──abandon──▶ Abandoned: nobody can settle it, so reactions are dropped
//! ```

use std::cell::{Cell, OnceCell};

use super::awaiting::Awaited;
use super::reactions::{
    drop_reactions, list_of_one, queue_lone_await, queue_lone_reaction, queue_reactions, take_over,
};
use crate::error::Error;
use crate::event_loop::{Core, try_current};
use crate::job::Callback;
use crate::key::Key;
use crate::memory::Shared;
use crate::position::Caller;
use crate::promise::reaction_lists::{EMPTY, ReactionList, Tail};
use crate::promise::rejection_list::{Rejection, Status};
use crate::queues::queue::Ticket;
use crate::spans::{Kind, may_be_watched};
use crate::task::loan::Loan;
use crate::task::polling::resumption;

pub(super) struct PromiseCell<T> {
    result: OnceCell<Result<T, Shared<Rejection>>>,
    state: Cell<State>,
}

#[derive(Clone, Copy)]
enum State {
    /// Nobody waits for it yet.
    Pending,
    /// Pending, with at least one reaction.
    Followed(ReactionList),
    /// Pending, with just one `await`. That is so common that it is worth keeping no list.
    AwaitedBy {
        slot: u32,
        serial: u64,
    },
    /// Its reactions joined the microtask queue in a row, beginning with this ticket.
    Settled {
        first: Ticket,
    },
    Abandoned,
}

impl<T> PromiseCell<T> {
    #[inline(always)]
    pub fn pending() -> Self {
        PromiseCell { result: OnceCell::new(), state: Cell::new(State::Pending) }
    }

    #[inline(always)]
    pub fn fulfilled(value: T) -> Self {
        PromiseCell { result: Ok(value).into(), state: Cell::new(State::Settled { first: 0 }) }
    }

    /// `FulfillPromise` and `RejectPromise`: queues the reactions in the order they were attached.
    #[inline(always)]
    pub fn settle(&self, result: Result<T, Error>) {
        let _ = self.result.set(result.map_err(|error| self.rejection(error)));
        if may_be_watched() {
            self.announce();
        }
        let first = match self.state.get() {
            State::AwaitedBy { slot, serial } => queue_lone_await(Key { slot, serial }),
            State::Followed(list) if list.len == 1 => queue_lone_reaction(list.owner, list.last),
            State::Followed(list) => queue_reactions(list.owner, list.len, list.last),
            _ => 0,
        };
        self.state.set(State::Settled { first });
    }

    #[cold]
    #[inline(never)]
    fn rejection(&self, error: Error) -> Shared<Rejection> {
        let has_handler = self.reactions() > 0;
        let status = if has_handler { Status::Handled } else { Status::Unhandled };
        let rejection = Shared::new(Rejection { error, status: Cell::new(status) });
        if let Some(core) = try_current().filter(|_| !has_handler) {
            core.rejections.borrow_mut().add(rejection.clone());
        }
        rejection
    }

    /// Tells the trace that it has just settled.
    #[cold]
    #[inline(never)]
    pub fn announce(&self) {
        let is_fulfilled = matches!(self.peek(), Some(Ok(_)));
        try_current().inspect(|core| core.spans.settle(is_fulfilled, self.reactions()));
    }

    fn reactions(&self) -> u32 {
        match self.state.get() {
            State::Followed(list) => list.len,
            State::AwaitedBy { .. } => 1,
            _ => 0,
        }
    }

    /// A reaction holds the promise that it waits for, so neither would be freed without this.
    #[inline(always)]
    pub fn abandon_if_pending(&self) {
        if self.first_ticket().is_none() {
            self.abandon();
        }
    }

    #[inline(never)]
    fn abandon(&self) {
        if let State::Followed(list) = self.state.replace(State::Abandoned) {
            drop_reactions(list);
        }
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<Result<&T, &Error>> {
        self.result.get().map(|result| result.as_ref().map_err(|rejection| &rejection.error))
    }

    #[inline(always)]
    pub fn result(&self) -> Result<T, Error>
    where
        T: Clone,
    {
        self.peek().expect(SETTLED).cloned().map_err(Error::clone)
    }

    #[inline(always)]
    pub fn into_result(self) -> Result<T, Error> {
        self.result.into_inner().expect(SETTLED).map_err(Rejection::into_error)
    }
}

impl<T> Awaited for PromiseCell<T> {
    #[inline(always)]
    fn first_ticket(&self) -> Option<Ticket> {
        match self.state.get() {
            State::Settled { first } => Some(first),
            _ => None,
        }
    }

    #[inline(always)]
    fn subscribe(&self, core: &Core, kind: Kind, at: Caller, reaction: impl Callback) -> u64 {
        let tail = match self.state.get() {
            State::Settled { first } => {
                if let Some(Err(rejection)) = self.result.get() {
                    core.mark_handled(rejection);
                }
                return core.push_microtask(kind, at, reaction).wrapping_sub(first);
            }
            State::Pending => EMPTY,
            _ => match self.tail(core, at) {
                Some(tail) => tail,
                None => {
                    core.never_attach(kind, at, reaction);
                    return 0;
                }
            },
        };
        self.lengthen(core, tail, core.attach(tail, kind, at, reaction))
    }

    #[inline(always)]
    fn subscribe_function(&self, loan: &Loan<'_>, at: Caller) -> u64 {
        let core = loan.core;
        match self.state.get() {
            State::Pending if !may_be_watched() => {
                let key = loan.key();
                core.tasks.awaits_at.set(Some(at));
                core.watchdog.last_caller.set(Some(at));
                self.state.set(State::AwaitedBy { slot: key.slot, serial: key.serial });
                0
            }
            State::Settled { first } if matches!(self.result.get(), Some(Ok(_))) => {
                loan.queue_resumption(at).wrapping_sub(first)
            }
            _ => self.subscribe_in_full(loan, at),
        }
    }
}

impl<T> PromiseCell<T> {
    /// Where a further reaction goes, if the promise is pending and has one already.
    #[inline(never)]
    fn tail(&self, core: &Core, at: Caller) -> Option<Tail> {
        match self.state.get() {
            State::Followed(list) if list.owner == core.id => Some((list.len, list.last)),
            State::Followed(list) => Some(take_over(list.owner, at)),
            State::AwaitedBy { slot, serial } => Some(list_of_one(core, Key { slot, serial }, at)),
            _ => None,
        }
    }

    #[inline(never)]
    fn subscribe_in_full(&self, loan: &Loan<'_>, at: Caller) -> u64 {
        let (core, key) = (loan.core, loan.key());
        core.tasks.awaits_at.set(Some(at));
        if !may_be_watched()
            && let Some(tail) = self.tail(core, at)
        {
            core.watchdog.last_caller.set(Some(at));
            return self.lengthen(core, tail, core.reactions.borrow_mut().push_await(tail, key));
        }
        self.subscribe(core, Kind::Await, at, resumption(key))
    }

    /// Notes the list's new last slot, and gives that reaction's place in it.
    #[inline(always)]
    fn lengthen(&self, core: &Core, (len, _): Tail, last: u32) -> u64 {
        self.state.set(State::Followed(ReactionList { owner: core.id, len: len + 1, last }));
        u64::from(len)
    }
}

const SETTLED: &str = "a reaction runs only once its promise has settled";
