//! A task's life.
//!
//! ```text
//!  start             suspend
//!  ────▶ Running ──────────────▶ Waiting
//!         │   │  ◀──────────────    │
//!   Ready │   │     begin_poll      │ cancel
//!         │   │ cancel              │
//!         │   ▼                     │
//!         │  Cancelled              │
//!         │   │ its poll returns    │
//!         ▼   ▼                     ▼
//!       it leaves the table, and its future is dropped
//! ```
//!
//! A wake changes no state, and can come in any. It queues a microtask, which calls `begin_poll`.

use std::cell::Cell;
use std::panic::Location;

use super::Tasks;
use crate::memory::{Continuation, Key};
use crate::position::Caller;
use crate::promise::Waiter;

/// The rest of a suspended task: a closure that holds its future, and will poll it again.
pub(super) type Rest = Continuation<Tasks, Task>;

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It is being polled.
    Running(Cause),
    /// It waits for the microtask of an `await` or of a wake.
    Waiting,
    /// It is being polled for the last time.
    Cancelled,
}

/// Why a task is polled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// It has just been spawned.
    Spawn,
    /// The microtask of an `await` inside a combinator is running (`foreign.rs`), or a test has
    /// failed and asks where it waits (`probe.rs`).
    Other,
    /// The microtask of one of its `await`s is running.
    Await,
    /// The microtask that a wake queued is running.
    Wake,
}

/// Its fields are `Cell`s, because the future that is being polled can reach its own task: to wake
/// it, or to note an `await`.
pub(super) struct Task {
    pub key: Cell<Key>,
    state: Cell<State>,
    /// A wake has queued a microtask to poll it, so another wake need not.
    is_woken: Cell<bool>,
    /// `None` during a poll, when `Tasks::run` has the future.
    rest: Cell<Option<Rest>>,
    /// How many of its `await`s have a job waiting. Inside `join!` there can be several. An owner
    /// who may still abort it counts as one more.
    awaits: Cell<u32>,
    /// The name by which its `await`s and a trace know it.
    pub id: Cell<Waiter>,
    pub started_at: Cell<Caller>,
    /// The `.await` where its latest poll stopped, if it stopped at one.
    pub awaits_at: Cell<Option<Caller>>,
    pub shortcuts: ShortcutNotes,
}

impl Task {
    /// Begins a new life in this slot of the table.
    pub fn start(&self, id: Waiter, at: Caller) {
        self.state.set(State::Running(Cause::Spawn));
        self.is_woken.set(false);
        self.awaits.set(0);
        self.id.set(id);
        self.started_at.set(at);
        self.awaits_at.set(None);
        self.shortcuts.clear();
    }

    /// Hands over the rest of the task, unless it is being polled already.
    pub fn begin_poll(&self, cause: Cause) -> Option<Rest> {
        match cause {
            Cause::Await => self.end_await(),
            Cause::Wake => self.is_woken.set(false),
            Cause::Spawn | Cause::Other => {}
        }
        let rest = self.rest.take()?;
        self.state.set(State::Running(cause));
        self.awaits_at.set(None);
        Some(rest)
    }

    /// Takes the rest back after a poll that returned `Pending`.
    pub fn suspend(&self, rest: Rest) {
        self.state.set(State::Waiting);
        // There is nothing to drop, which the compiler cannot see.
        std::mem::forget(self.rest.replace(Some(rest)));
    }

    /// Says whether this wake needs a microtask.
    pub fn wake(&self) -> bool {
        !self.is_woken.replace(true) && !self.is_cancelled()
    }

    /// Hands over the rest for good. If the task is being polled, its poll will be the last.
    pub fn cancel(&self) -> Option<Rest> {
        self.state.set(State::Cancelled);
        self.rest.take()
    }

    #[cfg_attr(jsloop_plain, expect(dead_code))]
    pub fn is_polled_for(&self, cause: Cause) -> bool {
        self.state.get() == State::Running(cause)
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.get() == State::Cancelled
    }

    pub fn is_suspended(&self) -> bool {
        self.state.get() == State::Waiting
    }

    /// One of its `await`s has made a job.
    pub fn add_await(&self) {
        self.awaits.update(|awaits| awaits + 1);
    }

    /// Such a job is running, or has been dropped.
    pub fn end_await(&self) {
        self.awaits.update(|awaits| awaits - 1);
    }

    /// Whether it stopped at an `await`, and none is left to resume it. A waker still might.
    pub fn awaits_in_vain(&self) -> bool {
        self.awaits.get() == 0 && self.awaits_at.get().is_some() && self.is_waiting()
    }

    /// Whether it is suspended, and no wake is on its way.
    pub fn is_waiting(&self) -> bool {
        self.is_suspended() && !self.is_woken.get()
    }
}

/// A slot that no task has used yet.
impl Default for Task {
    fn default() -> Task {
        Task {
            key: Cell::new(Key::NOWHERE),
            state: Cell::new(State::Waiting),
            is_woken: Cell::new(false),
            rest: Cell::new(None),
            awaits: Cell::new(0),
            id: Cell::new(Waiter::NOBODY),
            started_at: Cell::new(Location::caller()),
            awaits_at: Cell::new(None),
            shortcuts: ShortcutNotes::default(),
        }
    }
}

impl AsRef<Cell<Key>> for Task {
    fn as_ref(&self) -> &Cell<Key> {
        &self.key
    }
}

/// What `shortcuts/` notes about a task. A first reading can skip it.
#[derive(Default)]
pub(super) struct ShortcutNotes {
    pub has_bare_ticket: Cell<bool>,
    pub has_own_waker: Cell<bool>,
}

impl ShortcutNotes {
    fn clear(&self) {
        self.has_bare_ticket.set(false);
        self.has_own_waker.set(false);
    }
}
