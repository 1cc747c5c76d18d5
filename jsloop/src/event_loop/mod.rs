//! The event loop. Start at `run_loop.rs`, then read `drain.rs` and the phases.
//!
//! The loop is made of parts, each of which keeps its own work and knows nothing of the loop. The
//! files here decide only what runs next, and each adds its methods to [`Core`].

pub(crate) mod browser;
pub(crate) mod builder;
pub(crate) mod check_phase;
mod close_phase;
pub(crate) mod console;
mod drain;
pub(crate) mod driving;
mod exit;
mod hooks;
mod parts;
mod poll_phase;
pub mod process;
pub(crate) mod recovery;
mod run_loop;
mod shutdown;
pub(crate) mod testing;
mod timers_phase;
mod unhandled;
mod wait;
mod watchdog;
pub(crate) mod yielding;

pub(crate) use exit::leave;
pub(crate) use parts::{Core, current, try_current, with_owner};
pub(crate) use run_loop::{Break, Flow};
