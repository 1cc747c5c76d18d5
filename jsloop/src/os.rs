//! All that the loop asks of the operating system, sockets aside: a clock, sleep and threads.
//!
//! Under `--cfg loom` whatever crosses threads is swapped for a version that loom can see into, so
//! the models in `tests/loom.rs` check the real wake, sleep and shutdown code.

pub(crate) mod threads;

pub(crate) use std::thread::sleep;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

/// Bare WebAssembly has no clock, and the standard `Instant` panics there. With this one no real
/// time ever passes, which leaves the virtual clock working and the watchdog quiet.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
#[derive(Clone, Copy)]
pub(crate) struct Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
impl Instant {
    pub fn now() -> Instant {
        Instant
    }

    pub fn elapsed(&self) -> std::time::Duration {
        std::time::Duration::ZERO
    }
}

#[cfg(loom)]
pub(crate) mod model;
#[cfg(loom)]
pub(crate) use model::*;

#[cfg(not(loom))]
pub(crate) use {
    crossbeam_channel::{Receiver, Sender, unbounded},
    std::sync::atomic::{AtomicBool, AtomicU8},
    std::sync::{Mutex, MutexGuard, Weak},
    std::thread::{self, LocalKey, park, park_timeout},
    std::thread_local as per_thread,
};

/// `Arc::downgrade`.
#[cfg(not(loom))]
pub(crate) fn downgrade<T>(arc: &std::sync::Arc<T>) -> Weak<T> {
    std::sync::Arc::downgrade(arc)
}

/// `Arc::strong_count`.
#[cfg(not(any(loom, jsloop_plain)))]
pub(crate) fn owners<T>(arc: &std::sync::Arc<T>) -> usize {
    std::sync::Arc::strong_count(arc)
}
