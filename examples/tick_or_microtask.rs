//! Ticks against microtasks, in CommonJS and in a module
//!
//! After a CommonJS script, and after any callback, ticks run before microtasks. The body of an ES
//! module is itself run as a microtask, so that queue is already being drained, and is finished
//! before Node looks at the ticks.
//!
//! Set `JSLOOP_HOST=esm` to see the other order.

use jsloop::prelude::*;

fn contest(place: &'static str) {
    queue_microtask(move || log!("{place}: microtask"));
    next_tick(move || log!("{place}: tick"));
}

#[jsloop::main]
fn main() {
    contest("top level");
    set_timeout(|| contest("timer"), 0);
}
