//! await splits a function in two
//!
//! An async function runs inside its caller as far as its first `await`. The rest becomes a
//! microtask, even when there is nothing to wait for. So it runs after the `for` loop, which is
//! still part of the script, and before the timer, which is a task.

use jsloop::prelude::*;

#[jsloop::async_fn]
async fn run_a() {
    log!("PRE await A - runA");
    null().await;
    log!("POS await A - runA");
}

#[jsloop::main]
fn main() {
    log!("A");
    set_timeout(|| log!("setTimeout A"), 0);
    run_a();
    for i in 0..2 {
        log!("For loop A - {i}");
    }
}
