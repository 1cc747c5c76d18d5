//! Where waiting work is kept.
//!
//! These are plain data structures. None runs a callback, reads a clock or knows about the loop.
//! Whatever they give up, they hand back rather than drop: a user's destructor may schedule more
//! work, so it must run after the structure is no longer borrowed.

pub(crate) mod arena;
pub(crate) mod batch;
pub(crate) mod hooks;
pub(crate) mod ports;
pub(crate) mod queue;
pub(crate) mod reactions;
pub(crate) mod ready;
pub(crate) mod rejections;
pub(crate) mod requests;
mod spare;
pub(crate) mod table;
pub(crate) mod tasks;
pub(crate) mod timer_lists;
pub(crate) mod wheel;
