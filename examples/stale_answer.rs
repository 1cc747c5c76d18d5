//! A stale answer
//!
//! Answers come in the order that they are ready, which need not be the order that they were asked
//! for. Here the first request is the slower one, so its answer comes last and overwrites the one that
//! the user wants. Nothing ran in parallel: the world simply changed during an `await`.

use jsloop::prelude::*;

/// A stand-in for a server, which has more to look through for a short query.
fn ask(query: &str) -> Promise<()> {
    sleep(if query == "c" { 600 } else { 10 })
}

#[jsloop::async_fn]
async fn search(query: &'static str) -> Result<(), Error> {
    log!("the user types {query:?}");
    ask(query).await?;
    log!("the box shows results for {query:?}");
    Ok(())
}

#[jsloop::main]
fn main() {
    search("c");
    set_timeout(|| _ = search("cat"), 150);
}
