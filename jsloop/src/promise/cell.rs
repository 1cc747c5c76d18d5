//! The state that all handles to one promise share.
//!
//! ```text
//!                 ┌──settle───▶ Settled: reactions go straight to the microtask queue
//! Pending ────────┤
//! (keeps a list)  └──abandon──▶ Abandoned: nobody can settle it, so reactions are dropped
//! ```

use std::cell::{Cell, OnceCell};

use super::awaiting::Awaited;
use crate::error::Error;
use crate::key::{Key, LoopId, owner_of};
use crate::position::Caller;
use crate::raw::{Callback, Job, Shared};
use crate::spans::{Kind, UNWATCHED, is_watched};
use crate::state::{Core, try_current, with_owner};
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
            state: Cell::new(State::Pending(ReactionList::empty_for(0))),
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
    pub fn abandon(&self) {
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
        let mut list = match self.state.get() {
            State::Settled { first } => {
                if let Some(Err(rejection)) = self.result.get() {
                    core.mark_handled(rejection);
                }
                let ticket = core.microtasks.next_ticket();
                core.push_microtask(kind, at, reaction);
                return ticket.wrapping_sub(first);
            }
            State::Abandoned => return 0,
            State::Pending(list) if list.len == 0 => ReactionList::empty_for(core.id),
            State::Pending(list) if list.owner == core.id => list,
            State::Pending(list) => take_over(core, list.owner, at),
            State::AwaitedBy { slot, serial } => list_of_one(core, Key { slot, serial }, at),
        };
        core.watchdog.last_caller.set(Some(at));
        if is_watched() {
            list = attach_watched(core, list, kind, at, Job::new(reaction));
        } else {
            core.reactions.borrow_mut().push(&mut list, UNWATCHED, || Job::new(reaction));
        }
        self.state.set(State::Pending(list));
        u64::from(list.len - 1)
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

#[cold]
fn attach_watched(
    core: &Core,
    mut list: ReactionList,
    kind: Kind,
    at: Caller,
    job: Job,
) -> ReactionList {
    let (job, work) = core.spans.track(kind, at, job);
    core.spans.wait(work);
    core.reactions.borrow_mut().push(&mut list, work, || job);
    list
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

/// Reactions run on the loop that attached them, whoever settles the promise.
fn queue_reactions(owner: LoopId, len: u32, last: u32) -> Ticket {
    // In three registers, where the struct would go through memory.
    let mut list = ReactionList { owner, len, last };
    let first = with_owner(list.owner, |core| {
        let first = core.microtasks.next_ticket();
        let mut reactions = core.reactions.borrow_mut();
        while let Some((job, work)) = reactions.pop(&mut list) {
            core.spans.enqueue(work, None);
            if job.is_some() {
                core.microtasks.push(|| job.take().expect("it has just been seen"));
            }
        }
        first
    });
    first.unwrap_or(0)
}

fn queue_lone_await(key: Key) -> Ticket {
    let first = with_owner(owner_of(key.serial), move |core| {
        let first = core.microtasks.next_ticket();
        core.microtasks.push(|| Job::new(resumption(key)));
        first
    });
    first.unwrap_or(0)
}

/// Dropping a reaction abandons the next promise of its chain, which comes back here. That inner
/// call only leaves a note, so a chain of any length is dropped without recursion.
fn drop_reactions(list: ReactionList) {
    with_owner(list.owner, |core| {
        let is_outermost = core.reactions.borrow_mut().abandon(list);
        if is_outermost {
            std::iter::from_fn(|| core.reactions.borrow_mut().pop_abandoned()).for_each(drop);
        }
    });
}

/// A second reaction is coming, so the first needs a list after all.
fn list_of_one(core: &Core, key: Key, at: Caller) -> ReactionList {
    if owner_of(key.serial) != core.id {
        return take_over(core, owner_of(key.serial), at);
    }
    let mut list = ReactionList::empty_for(core.id);
    core.reactions.borrow_mut().push(&mut list, UNWATCHED, || Job::new(resumption(key)));
    list
}

/// A pending promise's reactions all belong to one loop.
#[cold]
fn take_over(core: &Core, from: LoopId, at: Caller) -> ReactionList {
    assert!(
        with_owner(from, |_| ()).is_none(),
        "another event loop is already waiting for the promise used at {at}: give each loop its \
         own, or drop the other loop first"
    );
    ReactionList::empty_for(core.id)
}
