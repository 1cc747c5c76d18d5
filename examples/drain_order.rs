//! One queue for all microtasks
//!
//! Promise callbacks and `queueMicrotask` share a single first-in, first-out queue. Neither outranks
//! the other: the one queued first runs first, and both run before the timer.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("1 sync");
    set_timeout(|| log!("4 macrotask"), 0);
    Promise::resolve(()).then(|()| log!("2 microtask (Promise)"));
    queue_microtask(|| log!("3 microtask (queueMicrotask)"));
}
