//! Overdue timers in Node and in a browser
//!
//! All three timers are overdue when the script ends. A browser runs them by due time. Node keeps
//! one list for each delay and finishes a list before it starts the next, so the second 10 ms timer
//! overtakes one that was due long before it.
//!
//! Set `JSLOOP_HOST=browser` to see the other order.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    set_timeout(|| log!("10 ms, due at 10"), 10);
    set_timeout(|| log!("30 ms, due at 30"), 30);
    block_for(50);
    set_timeout(|| log!("10 ms, due at 60"), 10);
    block_for(30);
}
