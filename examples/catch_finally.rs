//! catch and finally
//!
//! A rejection travels down a chain one link per microtask, even through a `then` that has no
//! handler for it. `catch` turns it back into a value. `finally` runs either way and passes the
//! value on, which takes two microtasks more than a `then` would. The steps count the microtasks.
//!
//! In Rust, a callback throws by returning `Err`.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    let mut ruler = Promise::resolve(());
    for step in 1..=6 {
        ruler = ruler.then(move |()| log!("step {step}"));
    }

    Promise::<String>::reject(Error::new("no coffee"))
        .then(|drink| format!("hot {drink}"))
        .catch(|error| {
            log!("catch: {}", error.message());
            "tea".to_string()
        })
        .finally(|| log!("finally"))
        .then(|drink| log!("served {drink}"));
}
