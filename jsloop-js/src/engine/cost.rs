//! What work costs on the virtual clock: roughly what it costs Node 24 on an idle machine.

use std::time::Duration;

use jsloop::embed::Latency;

pub const LOOP_TURN: Duration = Duration::from_nanos(2);
pub const CALL: Duration = Duration::from_nanos(10);
pub const CALLBACK: Duration = Duration::from_nanos(250);
pub const PRINT: Duration = Duration::from_micros(5);
/// One byte that `JSON.parse` reads or `JSON.stringify` writes.
pub const JSON_BYTE: Duration = Duration::from_nanos(8);
/// One comparison of a `sort` that was given no function.
pub const SORT_ITEM: Duration = Duration::from_nanos(30);
/// The matching that a regular expression does between two of the engine's interrupts.
pub const MATCHING: Duration = Duration::from_micros(30);

/// Something that Node sets up when it is first used.
#[derive(Clone, Copy, PartialEq)]
pub enum First {
    Output,
    Timer,
    Immediate,
    FileRead,
    Fetch,
}

impl First {
    pub(super) fn cost(self) -> Duration {
        Duration::from_micros(match self {
            First::Output => 1000,
            First::Timer | First::Immediate | First::FileRead | First::Fetch => 0,
        })
    }
}

/// One trip to the thread pool and back.
pub fn file_request() -> Latency {
    Latency::Turns(1)
}
