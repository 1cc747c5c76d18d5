//! The executor proper: how a Rust future is polled, and how it comes to be polled again.
//!
//! A *task* is a future that the loop drives to its end. (What JavaScript calls a task, such as a
//! timer's callback, is a *macrotask* in this crate.)
//!
//! | A task is polled because | That poll is | Read |
//! |---|---|---|
//! | it was spawned | part of the caller | `spawn.rs` |
//! | a promise that it awaits has settled | that promise's reaction | `awaiting.rs` |
//! | its waker was woken on the loop's thread | a new microtask | `waker.rs` |
//! | its waker was woken elsewhere | a microtask after a poll-phase macrotask | `waker.rs` |
//!
//! All four lead to the one call of `poll`, in `polling.rs`. `state.rs` draws a task's life, and
//! `owned.rs` ends one early.

mod awaiting;
mod feed;
mod foreign;
mod null;
mod owned;
mod polling;
mod probe;
mod shortcuts;
mod spawn;
mod state;
mod stuck;
mod trace;
mod waker;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use feed::{Feed, feed};
pub use null::{Null, null};
pub(crate) use owned::OwnedTask;
pub(crate) use probe::AwaitLines;
pub(crate) use shortcuts::lone_await_jobs;
pub(crate) use spawn::spawn_at;
pub use spawn::{Spawner, spawn};
pub(crate) use stuck::{Suspended, WaitsFor};

use crate::current::part;
use crate::key::LoopId;
use crate::mailbox::Address;
use crate::memory::StableTable;
use crate::promise::Waiter;
use crate::queues::microtasks::JobQueues;
use crate::spans::Spans;

/// One loop's tasks.
pub(crate) struct Tasks {
    /// Those that have started and not finished.
    table: StableTable<state::Task>,
    last_id: Cell<Waiter>,
    wakers: waker::Wakers,
    foreign: foreign::ForeignWakers,
    freed: stuck::Freed,
    probe: probe::Probe,
    /// The polls in progress, and their wakers. A first poll happens inside its caller's.
    polls: shortcuts::Polls,
    queues: Rc<JobQueues>,
    spans: Rc<Spans>,
}

part!(Tasks);

impl Tasks {
    pub fn new(
        owner: LoopId,
        queues: Rc<JobQueues>,
        spans: Rc<Spans>,
        mailbox: Arc<Address>,
    ) -> Tasks {
        Tasks {
            table: StableTable::default(),
            last_id: Cell::new(Waiter::before_first(owner)),
            wakers: waker::Wakers::new(mailbox),
            foreign: Default::default(),
            freed: Default::default(),
            probe: Default::default(),
            polls: Default::default(),
            queues,
            spans,
        }
    }

    /// Names a task, or anything else that can await.
    fn next_id(&self) -> Waiter {
        self.last_id.update(Waiter::next);
        self.last_id.get()
    }
}
