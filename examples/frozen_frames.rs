//! Microtasks freeze the page
//!
//! A browser draws only between tasks. Work that pauses with microtasks is all one task, so the page
//! is frozen until it ends. The same work, paused with timers, leaves gaps for frames.

use std::cell::Cell;
use std::rc::Rc;

use jsloop::prelude::*;

async fn work<Pause: Future>(name: &str, pause: fn() -> Pause) {
    let drawn = Rc::new(Cell::new(false));
    let flag = Rc::clone(&drawn);
    request_animation_frame(move || flag.set(true));
    for _ in 0..10 {
        block_for(30);
        pause().await;
    }
    log!("{name}: {}", if drawn.get() { "the page was drawn" } else { "no frame in 300 ms" });
}

#[jsloop::main(host = "browser")]
async fn main() {
    work("awaiting null", null).await;
    work("awaiting a timer", || sleep(0)).await;
}
