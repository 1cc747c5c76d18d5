//! The order of modules
//!
//! Imports run first, in the order they are written, wherever they stand in the file. A top-level
//! `await` pauses only its own module and those that import it. So the sibling goes ahead without
//! waiting, and the main module runs once both have finished.
//!
//! Rust's modules run no code. Here each is an async function, which is how JavaScript runs them.

use jsloop::prelude::*;

async fn slow() {
    log!("slow starts");
    null().await;
    log!("slow ends");
}

async fn sibling() {
    log!("sibling");
}

#[jsloop::main(host = "esm")]
async fn main() -> Result<(), Error> {
    Promise::all([spawn(slow()), spawn(sibling())]).await?;
    log!("main");
    Ok(())
}
