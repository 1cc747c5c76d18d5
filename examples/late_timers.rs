//! A blocked loop makes timers late
//!
//! A delay is the least that a timer waits. This one is due after 10 ms, but the script keeps the
//! thread for 100 ms and nothing can interrupt it. Even then the microtask goes first.

use std::time::Duration;

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    let start = now();
    let report = move || {
        let late = now() - start >= Duration::from_millis(100);
        log!("the 10 ms timer is {}", if late { "at least 90 ms late" } else { "on time" });
    };
    set_timeout(report, 10);
    block_for(100);
    queue_microtask(|| log!("microtask"));
    log!("the script lets go");
}
