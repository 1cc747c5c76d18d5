//! The earlier deadline goes first
//!
//! Timers run by when they are due, not by when they were set, so the 1 ms timer overtakes the 2 ms
//! one. On a real clock that is a race: each delay counts from its own call, and if a millisecond
//! passes between the two calls the first timer is no longer due later.
//!
//! That is why this lesson runs on the virtual clock, where code takes no time.

use jsloop::prelude::*;

#[jsloop::main(clock = "virtual")]
fn main() {
    log!("Task 1");
    set_timeout(|| log!("Task 2"), 2);
    log!("Task 3");
    set_timeout(|| log!("Task 4"), 1);
    log!("Task 5");
}
