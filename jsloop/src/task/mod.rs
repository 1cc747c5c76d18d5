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

use std::cell::{Cell, RefCell};
use std::num::NonZero;
use std::rc::Rc;
use std::sync::Arc;

pub(crate) use feed::{Feed, feed};
pub use null::{Null, null};
pub(crate) use owned::OwnedTask;
pub(crate) use probe::AwaitLines;
pub(crate) use spawn::spawn_at;
pub use spawn::{Spawner, spawn};
pub(crate) use stuck::{Suspended, WaitsFor};

use crate::current::part;
use crate::mailbox::Address;
use crate::memory::{Scoped, Table};
use crate::queues::microtasks::JobQueues;
use crate::spans::Spans;

/// One loop's tasks.
pub(crate) struct Tasks {
    /// Those that have started and not finished.
    table: RefCell<Table<state::Task>>,
    last_number: Cell<u32>,
    /// The innermost poll in progress. A first poll happens inside its caller's.
    polled: Scoped<polling::Polled>,
    wakers: waker::Wakers,
    foreign: foreign::ForeignWakers,
    freed: stuck::Freed,
    #[cfg_attr(jsloop_plain, expect(dead_code))]
    waker_cache: shortcuts::WakerCache,
    #[cfg_attr(jsloop_plain, expect(dead_code))]
    spare_tasks: shortcuts::SpareTasks,
    queues: Rc<JobQueues>,
    spans: Rc<Spans>,
}

part!(Tasks);

impl Tasks {
    pub fn new(queues: Rc<JobQueues>, spans: Rc<Spans>, mailbox: Arc<Address>) -> Tasks {
        Tasks {
            table: RefCell::default(),
            last_number: Cell::new(0),
            polled: Scoped::new(),
            wakers: waker::Wakers::new(mailbox),
            foreign: Default::default(),
            freed: Default::default(),
            waker_cache: Default::default(),
            spare_tasks: Default::default(),
            queues,
            spans,
        }
    }

    /// Numbers a task, or anything else that can await.
    fn next_number(&self) -> NonZero<u32> {
        let number = NonZero::new(self.last_number.get().wrapping_add(1));
        let number = number.unwrap_or(NonZero::<u32>::MIN);
        self.last_number.set(number.get());
        number
    }
}
