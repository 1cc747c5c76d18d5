//! What returning a promise costs
//!
//! Returning a value settles an async function's promise at once. Returning a promise takes two
//! microtasks, even if it is settled: one to subscribe to it, and one to hear from it. Awaiting it
//! first takes only one. The same two are paid when a `then` callback returns a promise.

use jsloop::prelude::*;

#[jsloop::async_fn]
async fn returns_promise() -> Promise<&'static str> {
    Promise::resolve("return promise")
}

#[jsloop::async_fn]
async fn returns_awaited() -> Result<&'static str, Error> {
    Promise::resolve("return await promise").await
}

#[jsloop::async_fn]
async fn returns_value() -> &'static str {
    "return value"
}

#[jsloop::main]
fn main() {
    let mut ruler = Promise::resolve(());
    for step in 1..=3 {
        ruler = ruler.then(move |()| log!("step {step}"));
    }

    returns_promise().then(|text| log!("{text}"));
    returns_awaited().then(|text| log!("{text}"));
    returns_value().then(|text| log!("{text}"));
}
