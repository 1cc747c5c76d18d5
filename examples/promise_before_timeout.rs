//! Script, microtasks, tasks
//!
//! The whole rule in three lines: the script runs to its end, then the microtasks, then the timers.
//! Here that is the reverse of the order in which they are written.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    set_timeout(|| log!("T"), 0);
    Promise::resolve(()).then(|()| log!("P"));
    log!("S");
}
