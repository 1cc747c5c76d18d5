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
pub const MATCHING: Duration = Duration::from_micros(100);

/// Something that is slow the first few times, while Node loads and compiles its own code for it.
///
/// These costs decide the races at the start of a program, such as a 0 ms timer against an immediate.
/// They were timed on Node 24 with its output piped, and rounded so that the programs in
/// `tests/corpus/usual` print the order that Node prints most often.
#[derive(Clone, Copy, PartialEq)]
pub enum First {
    /// Getting from the end of the script to the loop.
    Loop,
    /// Setting up the stream behind `console.log`.
    Output,
    /// Writing a line to that stream.
    Line,
    Tick,
    Microtask,
    Immediate,
    /// Starting the pool's threads.
    FileRead,
    /// One trip to the pool and back.
    FileRequest,
    /// Loading `fs/promises`.
    FilePromises,
    /// Loading `fetch`. It is free, so that a route answers after just the delay that it was given.
    Fetch,
}

impl First {
    pub(super) const COUNT: usize = First::Fetch as usize + 1;

    /// What it costs, and for how many times.
    pub(super) fn cost(self) -> (Duration, u8) {
        let (micros, times) = match self {
            First::Loop => (300, 1),
            First::Output => (5000, 1),
            First::Line => (200, 4),
            First::Tick | First::Microtask => (120, 1),
            First::Immediate => (15, 1),
            First::FileRead => (800, 1),
            First::FileRequest => (60, 4),
            First::FilePromises => (3000, 1),
            First::Fetch => (0, 1),
        };
        (Duration::from_micros(micros), times)
    }
}

/// Charges for one trip to the thread pool and back, and says how long it takes.
pub fn file_request() -> Latency {
    super::state::current().meter.first_use(First::FileRequest);
    Latency::Turns(1)
}
