//! Node's two extra queues
//!
//! `process.nextTick` has a queue of its own, emptied as soon as the running code returns and ahead
//! of the microtasks. `setImmediate` queues a task for the check phase, which comes after the loop
//! has polled for I/O. Despite the names, the tick is the more immediate of the two.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    next_tick(|| log!("nextTick fires before other microtasks"));
    set_immediate(|| log!("setImmediate fires after I/O callbacks in the current loop iteration"));
}
