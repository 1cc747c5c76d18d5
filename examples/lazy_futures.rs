//! Lazy futures, eager promises
//!
//! Calling a JavaScript async function starts it. Calling a Rust `async fn` only builds a future,
//! which does nothing until it is awaited or spawned. The nearest thing in JavaScript is a function
//! that has not been called yet.
//!
//! `spawn` starts a future as JavaScript would, and `#[jsloop::async_fn]` does that on every call.

use jsloop::prelude::*;

async fn job(name: &'static str) {
    log!("{name} starts");
    null().await;
    log!("{name} ends");
}

#[jsloop::main]
async fn main() -> Result<(), Error> {
    let lazy = job("lazy");
    let eager = spawn(job("eager"));
    log!("both are made");
    eager.await?;
    lazy.await;
    Ok(())
}
