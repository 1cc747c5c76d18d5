//! Which rejected promises has nobody handled? `event_loop/unhandled.rs` reports them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::current::{self, Part, part};
use crate::error::Error;
use crate::key::LoopId;
use crate::memory::Shared;

/// A rejected promise's error, and whether anybody has handled it.
pub(crate) struct Rejection {
    error: Error,
    status: Cell<Status>,
}

/// ```text
/// Unhandled ── take_batch ──▶ Batched ── mark_reported ──▶ Reported
///     │ mark_handled             │ mark_handled               │ mark_handled
///     ▼                          ▼                            ▼
///  Handled                 HandledInBatch                  Handled, and `rejectionHandled`
/// ```
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Unhandled,
    Batched,
    /// Too late for Node, which reports it all the same, but in time for a browser.
    HandledInBatch,
    Reported(LoopId),
    Handled,
}

impl Rejection {
    /// One with no handler is noted by the running loop. This is `HostPromiseRejectionTracker`.
    pub(super) fn new(error: Error, has_handler: bool) -> Shared<Rejection> {
        let status = if has_handler { Status::Handled } else { Status::Unhandled };
        let rejection = Shared::new(Rejection { error, status: Cell::new(status) });
        if !has_handler {
            Rejections::try_with(|all| all.map(|all| all.add(rejection.clone())));
        }
        rejection
    }

    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The last reader needs no clone, which for an `Error` is an atomic operation.
    pub(super) fn into_error(this: Shared<Rejection>) -> Error {
        this.try_unwrap().map_or_else(|shared| shared.error.clone(), |own| own.error)
    }

    /// The promise has been given a `then`, a `catch` or an `await`.
    #[cold]
    pub(super) fn mark_handled(&self) {
        match self.status.replace(Status::Handled) {
            Status::Batched | Status::HandledInBatch => self.status.set(Status::HandledInBatch),
            Status::Reported(by) if by == current::running() => {
                Rejections::with(|all| all.on_handled_late)(self.error.clone());
            }
            Status::Unhandled => Rejections::with(|all| all.forget_last_if_handled()),
            _ => {}
        }
    }

    pub fn was_handled_in_batch(&self) -> bool {
        self.status.get() == Status::HandledInBatch
    }

    pub fn mark_reported(&self) {
        let reported = Status::Reported(current::running());
        self.status.set(if self.was_handled_in_batch() { Status::Handled } else { reported });
    }
}

/// One loop's rejections that have not been reported yet.
pub(crate) struct Rejections {
    /// In order of rejection. Some may have been handled since.
    fresh: RefCell<Vec<Shared<Rejection>>>,
    /// An engine's promises, under its own keys.
    of_engine: RefCell<FxHashMap<u64, Shared<Rejection>>>,
    /// Called when a rejection that was reported gets a handler after all.
    on_handled_late: fn(Error),
    /// The errors of those for which Node has yet to emit `rejectionHandled`.
    handled_late: RefCell<VecDeque<Error>>,
}

part!(Rejections);

impl Rejections {
    pub fn new(on_handled_late: fn(Error)) -> Rejections {
        let (fresh, of_engine, handled_late) = Default::default();
        Rejections { fresh, of_engine, on_handled_late, handled_late }
    }

    pub fn is_empty(&self) -> bool {
        self.fresh.borrow().is_empty() && self.handled_late.borrow().is_empty()
    }

    pub fn add_handled_late(&self, error: Error) {
        self.handled_late.borrow_mut().push_back(error);
    }

    pub fn next_handled_late(&self) -> Option<Error> {
        self.handled_late.borrow_mut().pop_front()
    }

    /// Takes those that are still unhandled, to report them.
    pub fn take_batch(&self) -> Vec<Shared<Rejection>> {
        let mut batch = self.fresh.take();
        keep_unhandled(&mut batch);
        batch.iter().for_each(|rejection| rejection.status.set(Status::Batched));
        batch
    }

    pub fn rejected_in_engine(&self, key: u64, error: Error) {
        self.of_engine.borrow_mut().insert(key, Rejection::new(error, false));
    }

    pub fn handled_in_engine(&self, key: u64) {
        let rejection = self.of_engine.borrow_mut().remove(&key);
        rejection.inspect(|rejection| rejection.mark_handled());
    }

    fn add(&self, rejection: Shared<Rejection>) {
        let mut fresh = self.fresh.borrow_mut();
        // Tidying before growing keeps a long drain that catches its errors in constant memory.
        if fresh.len() == fresh.capacity() {
            make_room(&mut fresh);
        }
        fresh.push(rejection);
    }

    /// Most rejections that get a handler get it straight away.
    fn forget_last_if_handled(&self) {
        self.fresh.borrow_mut().pop_if(|last| last.status.get() == Status::Handled);
    }
}

#[cold]
#[inline(never)]
fn make_room(rejections: &mut Vec<Shared<Rejection>>) {
    keep_unhandled(rejections);
    rejections.reserve(rejections.len() + 1);
}

fn keep_unhandled(rejections: &mut Vec<Shared<Rejection>>) {
    rejections.retain(|rejection| rejection.status.get() == Status::Unhandled);
}
