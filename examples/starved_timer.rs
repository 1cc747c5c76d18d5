//! await does not let the loop in
//!
//! Awaiting something that is ready only goes to the back of the microtask queue, and the drain
//! lasts until that queue is empty. A timer waits through all of it. Awaiting a task, here an
//! immediate, ends the drain and gives the loop a turn.

use std::cell::Cell;
use std::rc::Rc;

use jsloop::prelude::*;

async fn work<Pause: Future>(name: &str, pause: fn() -> Pause) {
    let fired = Rc::new(Cell::new(false));
    let flag = Rc::clone(&fired);
    set_timeout(move || flag.set(true), 0);
    for _ in 0..5 {
        block_for(5);
        pause().await;
    }
    log!("{name}: the timer {}", if fired.get() { "got in" } else { "is still waiting" });
}

#[jsloop::main]
async fn main() {
    work("awaiting null", null).await;
    work("awaiting a task", yield_to_loop).await;
}
