//! Equal timers keep their order
//!
//! Timers with the same delay run first in, first out, after all of the script. Leaving the delay
//! out in JavaScript is the same as passing 0.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("Task 1");
    set_timeout(|| log!("Task 2"), 0);
    log!("Task 3");
    set_timeout(|| log!("Task 4"), 0);
    log!("Task 5");
}
