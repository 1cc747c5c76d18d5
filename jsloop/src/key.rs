//! Numbers for loops and their work, which are safe to keep after either has gone.

use std::sync::atomic::{AtomicU32, Ordering};

/// Tells the loops of a process apart.
pub(crate) type LoopId = u32;

/// A serial number is its loop's id followed by this many bits of count.
const COUNT_BITS: u32 = 40;

/// An id that is never 0, and comes round again only after sixteen million loops.
pub(crate) fn next_loop_id() -> LoopId {
    static BUILT: AtomicU32 = AtomicU32::new(0);
    BUILT.fetch_add(1, Ordering::Relaxed) % ((1 << (64 - COUNT_BITS)) - 1) + 1
}

#[inline]
pub(crate) fn owner_of(serial: u64) -> LoopId {
    (serial >> COUNT_BITS) as LoopId
}

/// Where a loop's serial numbers start: far from every other loop's, so that a handle from one
/// loop matches nothing in another.
pub(crate) fn first_serial(owner: LoopId) -> u64 {
    u64::from(owner) << COUNT_BITS
}
