//! Timers have no priority
//!
//! However much a callback matters, as a timer it waits behind every equal timer that was set
//! before it. To go first it needs a different queue.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("Task 1");
    set_timeout(|| log!("Task 2"), 0);
    log!("Task 3");
    set_timeout(|| log!("Task 4 important!"), 0);
    log!("Task 5");
}
