//! A stand-in for a request, whose answer can take more or less time.

use std::ops::RangeInclusive;

use super::api::sleep;
use crate::promise::Promise;

/// A promise that stands in for a request of that many milliseconds. A plain run takes the least.
#[track_caller]
pub fn latency(ms: RangeInclusive<u32>) -> Promise<()> {
    sleep(*ms.start())
}
