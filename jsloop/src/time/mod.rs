//! Timers.

pub(crate) mod interval;
pub(crate) mod lists;
pub(crate) mod pause;
pub(crate) mod timers;
pub(crate) mod wheel;
