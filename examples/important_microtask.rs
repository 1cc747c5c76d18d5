//! A microtask goes before any task
//!
//! When the stack empties, the microtask queue is drained before the loop looks for a task. So a
//! microtask overtakes a timer that was set earlier, though never the script that queued it.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("Task 1");
    set_timeout(|| log!("Task 2"), 0);
    log!("Task 3");
    queue_microtask(|| log!("Task 4 important!"));
    log!("Task 5");
}
