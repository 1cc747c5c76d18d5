//! The state that all handles to one promise share.
//!
//! ```text
//!                 ┌──settle───▶ Settled: reactions go straight to the microtask queue
//! Pending ────────┤
//! (keeps a list)  └──abandon──▶ Abandoned: nobody can settle it, so reactions are dropped
//! ```

use std::cell::{Cell, OnceCell};

use super::awaiting::Awaited;
use super::reactions::{drop_reactions, list_of_one, queue_lone_await, queue_reactions, take_over};
use crate::error::Error;
use crate::key::Key;
use crate::position::Caller;
use crate::raw::{Callback, Shared};
use crate::spans::{Kind, is_watched};
use crate::state::{Core, try_current};
use crate::store::queue::Ticket;
use crate::store::reactions::ReactionList;
use crate::store::rejections::{Rejection, Status};
use crate::task::polling::resumption;

pub(super) struct PromiseCell<T> {
    result: OnceCell<Result<T, Shared<Rejection>>>,
    state: Cell<State>,
}

#[derive(Clone, Copy)]
enum State {
    Pending(ReactionList),
    /// Pending, with a list of just one `await`. That is so common that it is worth keeping no list.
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
        PromiseCell {
            result: OnceCell::new(),
            state: Cell::new(State::Pending(ReactionList::default())),
        }
    }

    #[inline(always)]
    pub fn fulfilled(value: T) -> Self {
        PromiseCell { result: Ok(value).into(), state: Cell::new(State::Settled { first: 0 }) }
    }

    /// `FulfillPromise` and `RejectPromise`: queues the reactions in the order they were attached.
    #[inline(always)]
    pub fn settle(&self, result: Result<T, Error>) {
        let state = self.state.get();
        let reactions = match state {
            State::Pending(list) => list.len,
            State::AwaitedBy { .. } => 1,
            State::Settled { .. } | State::Abandoned => return,
        };
        announce_settling(result.is_ok(), reactions);
        let _ = self.result.set(result.map_err(|error| rejection(error, reactions > 0)));
        let first = match state {
            State::Pending(list) if list.len > 0 => {
                queue_reactions(list.owner, list.len, list.last)
            }
            State::AwaitedBy { slot, serial } => queue_lone_await(Key { slot, serial }),
            _ => 0,
        };
        self.state.set(State::Settled { first });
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
        match self.state.replace(State::Abandoned) {
            State::Pending(list) if list.len > 0 => drop_reactions(list),
            _ => {}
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
        self.result.into_inner().expect(SETTLED).map_err(|rejection| rejection.error.clone())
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
        let (len, last) = match self.state.get() {
            State::Settled { first } => {
                if let Some(Err(rejection)) = self.result.get() {
                    core.mark_handled(rejection);
                }
                let ticket = core.microtasks.next_ticket();
                core.push_microtask(kind, at, reaction);
                return ticket.wrapping_sub(first);
            }
            State::Abandoned => {
                core.never_attach(kind, at, reaction);
                return 0;
            }
            State::Pending(list) if list.len == 0 || list.owner == core.id => (list.len, list.last),
            State::Pending(list) => take_over(list.owner, at),
            State::AwaitedBy { slot, serial } => list_of_one(core, Key { slot, serial }, at),
        };
        let last = core.attach((len, last), kind, at, reaction);
        self.state.set(State::Pending(ReactionList { owner: core.id, len: len + 1, last }));
        u64::from(len)
    }

    #[inline(always)]
    fn subscribe_function(&self, core: &Core, at: Caller, key: Key) -> u64 {
        match self.state.get() {
            State::Pending(list) if list.len == 0 && !is_watched() => {
                core.watchdog.last_caller.set(Some(at));
                self.state.set(State::AwaitedBy { slot: key.slot, serial: key.serial });
                0
            }
            State::Settled { first } if matches!(self.result.get(), Some(Ok(_))) => {
                core.queue_resumption(key, at).wrapping_sub(first)
            }
            _ => self.subscribe_in_full(core, at, key),
        }
    }
}

impl<T> PromiseCell<T> {
    #[inline(never)]
    fn subscribe_in_full(&self, core: &Core, at: Caller, key: Key) -> u64 {
        self.subscribe(core, Kind::Await, at, resumption(key))
    }
}

const SETTLED: &str = "a reaction runs only once its promise has settled";

#[inline(always)]
pub(super) fn announce_settling(is_fulfilled: bool, reactions: u32) {
    if is_watched() {
        try_current().inspect(|core| core.spans.settle(is_fulfilled, reactions));
    }
}

#[cold]
fn rejection(error: Error, has_handler: bool) -> Shared<Rejection> {
    let status = if has_handler { Status::Handled } else { Status::Unhandled };
    let rejection = Shared::new(Rejection { error, status: Cell::new(status) });
    if let Some(core) = try_current().filter(|_| !has_handler) {
        core.rejections.borrow_mut().add(rejection.clone());
    }
    rejection
}
