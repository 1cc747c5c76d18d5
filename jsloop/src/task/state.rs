//! A task's life.
//!
//! ```text
//!                       suspend
//!  new ──▶ Running ───────────────▶ Waiting
//!           │ ▲  ▲   begin_poll       │ │
//!           │ │  └────────────────────┘ │ wake
//!           │ │      begin_poll         ▼
//!           │ └────────────────────── Woken
//!           ▼
//!    its future is ready, and the task leaves the table
//! ```
//!
//! A task that is woken in the middle of its own poll is suspended straight into `Woken`.

use std::num::NonZero;

use crate::memory::BoxedFuture;
use crate::position::Caller;

enum State {
    /// It is being polled, so its future is on the stack and not here.
    Running { is_woken: bool },
    /// It waits for an `await` to resume it, or for a wake.
    Waiting(BoxedFuture),
    /// A wake has queued a microtask to poll it, so another wake need not.
    Woken(BoxedFuture),
}

/// Why a task is polled.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    /// It has just been spawned.
    Spawn,
    /// The microtask of one of its `await`s is running.
    Await,
    /// The microtask that a wake queued is running.
    Wake,
    /// The microtask of an `await` inside a combinator is running. See `foreign.rs`.
    ForeignAwait,
}

pub(super) struct Task {
    state: State,
    /// How many of its `await`s have a job waiting. Inside `join!` there can be several.
    /// A poll's new ones are added when it ends, so until then this may dip below 0.
    awaits: i32,
    pub number: NonZero<u32>,
    pub started_at: Caller,
    /// The `.await` where its latest poll stopped, if it stopped at one.
    pub awaits_at: Option<Caller>,
}

impl Task {
    pub fn new(number: NonZero<u32>, started_at: Caller) -> Task {
        let state = State::Running { is_woken: false };
        Task { state, awaits: 0, number, started_at, awaits_at: None }
    }

    /// Hands over the future, unless it is being polled already.
    pub fn begin_poll(&mut self, cause: Cause) -> Option<BoxedFuture> {
        if cause == Cause::Await {
            self.awaits -= 1;
        }
        // After any other cause, the wake's microtask is still to come.
        let is_woken = self.is_woken() && cause != Cause::Wake;
        self.replace_state(State::Running { is_woken })
    }

    /// Takes the future back after a poll that returned `Pending`.
    pub fn suspend(&mut self, future: BoxedFuture, new_awaits: i32, awaits_at: Option<Caller>) {
        let State::Running { is_woken } = self.state else { unreachable!("it was being polled") };
        self.state = if is_woken { State::Woken(future) } else { State::Waiting(future) };
        self.awaits += new_awaits;
        self.awaits_at = awaits_at;
    }

    /// Says whether this wake needs a microtask.
    pub fn wake(&mut self) -> bool {
        let was_woken = self.is_woken();
        if let Some(future) = self.replace_state(State::Running { is_woken: true }) {
            self.state = State::Woken(future);
        }
        !was_woken
    }

    /// The job of one of its `await`s has been dropped, because the promise can never settle.
    pub fn lose_await(&mut self) {
        self.awaits -= 1;
    }

    /// Whether it stopped at an `await`, and none is left to resume it. A waker still might.
    pub fn awaits_in_vain(&self) -> bool {
        self.awaits == 0 && self.awaits_at.is_some() && self.is_waiting()
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.state, State::Waiting(_))
    }

    pub fn is_suspended(&self) -> bool {
        !matches!(self.state, State::Running { .. })
    }

    fn is_woken(&self) -> bool {
        matches!(self.state, State::Woken(_) | State::Running { is_woken: true })
    }

    fn replace_state(&mut self, new: State) -> Option<BoxedFuture> {
        match std::mem::replace(&mut self.state, new) {
            State::Waiting(future) | State::Woken(future) => Some(future),
            State::Running { .. } => None,
        }
    }
}
