//! The event loop. Start at `run_loop.rs`.

pub(crate) mod browser;
pub(crate) mod builder;
pub(crate) mod console;
pub(crate) mod drain;
pub(crate) mod driving;
pub(crate) mod hooks;
pub(crate) mod immediates;
mod poll_phase;
pub mod process;
pub(crate) mod recovery;
mod run_loop;
mod shutdown;
mod state;
mod timers_phase;
mod wait;
pub(crate) mod watchdog;

pub(crate) use state::*;
