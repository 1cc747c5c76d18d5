//! Timers. `api.rs` has the calls, and `timers.rs` sets, repeats and fires them. `lists.rs` explains
//! the order in which they wait, and `wheel.rs` how the first is found.
//! `interval.rs` and `timeout.rs` are for async Rust, and are built on the calls.
//!
//! The loop runs them in `event_loop/timers_phase.rs`, and `clock.rs` tells the time.

mod api;
mod interval;
mod lists;
mod refresh;
mod sleeps;
mod timeout;
mod timers;
mod wheel;

pub use api::{
    Timer, block_for, clear_interval, clear_timeout, now, set_interval, set_timeout, sleep,
};
pub use interval::{Interval, interval};
pub(crate) use sleeps::Cancellable;
pub use timeout::{Timeout, timeout};
pub(crate) use timers::Timers;
