//! The rejections that nobody has handled yet.

use std::cell::Cell;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::key::LoopId;
use crate::memory::Shared;

/// ```text
/// Unhandled ──the drain ends──▶ Batched ──its turn──▶ Reported
///     │ a handler                  │ a handler           │ a handler
///     ▼                            ▼                     ▼
///  Handled                   HandledInBatch           Handled, and `rejectionHandled`
/// ```
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Unhandled,
    Batched,
    /// Too late for Node, which reports it all the same, but in time for a browser.
    HandledInBatch,
    Reported(LoopId),
    Handled,
}

pub(crate) struct Rejection {
    pub error: Error,
    pub status: Cell<Status>,
}

impl Rejection {
    /// The last reader needs no clone, which for an `Error` is an atomic operation.
    pub fn into_error(this: Shared<Rejection>) -> Error {
        this.try_unwrap().map_or_else(|shared| shared.error.clone(), |own| own.error)
    }
}

#[derive(Default)]
pub(crate) struct Rejections {
    /// In order of rejection. Those handled since are weeded out later.
    fresh: Vec<Shared<Rejection>>,
    pub handled_late: VecDeque<Error>,
    /// An engine's promises, under its own keys.
    pub of_engine: FxHashMap<u64, Shared<Rejection>>,
}

impl Rejections {
    pub fn add(&mut self, rejection: Shared<Rejection>) {
        // Weeding before growing keeps a long drain that catches its errors in constant memory.
        if self.fresh.len() == self.fresh.capacity() {
            self.weed();
            self.fresh.reserve(self.fresh.len());
        }
        self.fresh.push(rejection);
    }

    /// Fixes the batch to report.
    pub fn take_batch(&mut self) -> Vec<Shared<Rejection>> {
        self.weed();
        self.fresh.iter().for_each(|rejection| rejection.status.set(Status::Batched));
        std::mem::take(&mut self.fresh)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.fresh.is_empty() && self.handled_late.is_empty()
    }

    fn weed(&mut self) {
        self.fresh.retain(|rejection| rejection.status.get() == Status::Unhandled);
    }
}
