//! The event loop. Start reading here.
//!
//! ```text
//! script ─▶ timers ─▶ ┌▶ poll ─▶ check ─▶ close ─▶ timers ─┐ ─▶ beforeExit ─▶ exit
//!                     └───────── while it is alive ────────┘
//! ```
//!
//! A drain (`drain.rs`) follows the script and every callback of every phase. The order is that of
//! `uv_run` in libuv 1.45 and later, inside Node's `SpinEventLoop`.

use super::Core;
use crate::clock::Nanos;
use crate::host::Turn;

impl Core {
    /// Everything that happens after the script.
    pub(crate) fn run_to_end(&self) -> Flow {
        loop {
            self.run_while_alive()?;
            self.emit_before_exit()?;
            if !self.is_alive() {
                return self.emit_exit();
            }
        }
    }

    pub(crate) fn run_while_alive(&self) -> Flow {
        self.node.owes_opening_pass.set(true);
        while self.is_alive() {
            self.turn(None)?;
        }
        Ok(())
    }

    /// One trip round the loop. It sleeps no later than `horizon`.
    pub(crate) fn turn(&self, horizon: Option<Nanos>) -> Flow {
        // Timers come last in a turn, so those that fell due during the script get a pass first.
        if self.node.owes_opening_pass.take() && self.host.turn() == Turn::Phases {
            self.timers_phase()?;
        }
        let _turn = self.spans.turn();
        match self.host.turn() {
            Turn::Phases => {
                self.poll_phase(horizon)?;
                self.check_phase()?;
                self.close_phase()?;
                self.timers_phase()
            }
            Turn::OneTask => self.browser_turn(horizon),
        }
    }

    /// Can anything still happen? A pending promise does not count: something must settle it.
    pub(crate) fn is_alive(&self) -> bool {
        self.has_pending_work() || self.tasks.is_any_waker_held()
    }

    /// All that keeps the loop alive, except a waker that somebody holds.
    pub(super) fn has_pending_work(&self) -> bool {
        self.node.immediates.any_keeps_alive()
            || self.timers.any_keeps_alive()
            || self.io.keeps_alive()
            || self.browser.keeps_alive()
            || !self.macrotasks.is_empty()
            || !self.node.close_callbacks.is_empty()
    }
}

/// How a phase ended. `?` passes a [`Break`] up to whoever deals with it.
pub(crate) type Flow = Result<(), Break>;

/// Why a phase was cut short.
pub(crate) enum Break {
    /// A throw was handled, but has unwound the phase on its way. See `recovery.rs`.
    Thrown,
    /// The loop has ended, or `block_on` has its answer.
    Stop,
}
