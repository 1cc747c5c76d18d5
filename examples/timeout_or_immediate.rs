//! A timeout against an immediate
//!
//! Node turns a delay of 0 into 1 ms. From the script it is a race: the timeout wins only if that
//! millisecond has passed when the loop starts. From a timer there is no race, because the check
//! phase comes before the loop next looks at its timers.

use jsloop::prelude::*;

fn contest(place: &'static str) {
    set_timeout(move || log!("{place}: timeout"), 0);
    set_immediate(move || log!("{place}: immediate"));
}

#[jsloop::main]
fn main() {
    contest("script");
    set_timeout(|| contest("timer"), 50);
}
