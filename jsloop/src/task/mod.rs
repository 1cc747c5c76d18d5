//! The executor proper: polling Rust futures, and hearing their wakers.
//!
//! It knows nothing of promises. `spawn.rs` and `promise/awaiting.rs` join the two.

pub(crate) mod loan;
pub(crate) mod polling;
pub(crate) mod spawn;
pub(crate) mod stray;
pub(crate) mod table;
pub(crate) mod waker;
pub(crate) mod waking;
