//! The hard interview question
//!
//! After each callback Node empties the tick queue, then the microtask queue, and repeats until both
//! are empty. Neither interrupts the other, so a tick queued by a microtask waits for every other
//! microtask. Only then does the loop move on, and from a timer it reaches the immediates first.

use jsloop::prelude::*;

#[jsloop::async_fn]
async fn inner() {
    log!("inner");
}

#[jsloop::async_fn]
async fn outer() -> Result<(), Error> {
    log!("outer starts");
    inner().await?;
    next_tick(|| log!("tick from outer"));
    log!("outer resumes");
    Ok(())
}

fn question() {
    set_timeout(|| log!("timeout"), 0);
    set_immediate(|| log!("immediate"));
    outer().then(|()| log!("outer is done"));
    let promise = Promise::new(|resolver| {
        log!("executor");
        resolver.resolve(());
    });
    promise.then(|()| log!("then"));
    next_tick(|| log!("tick"));
}

#[jsloop::main]
fn main() {
    set_timeout(question, 0);
}
