//! The host does the waiting
//!
//! `setTimeout` gives its callback to the host and returns at once, so the script carries on. The
//! loop then sleeps, and calls the callback when the two seconds are up.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("A festa começa");
    set_timeout(|| log!("Máquina de fumaça pronta!"), 2000);
    log!("O DJ já está tocando");
}
