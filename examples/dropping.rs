//! Dropping a future, dropping a promise
//!
//! A promise is only a receipt: throw it away and the work goes on. A Rust future is the work
//! itself, so dropping it cancels it at the `await` where it stands, and cleans up its locals.
//! JavaScript comes closest with a generator that is told to return.

use futures::FutureExt;
use jsloop::prelude::*;

/// Rust's `finally` block.
struct Cleanup(&'static str);

impl Drop for Cleanup {
    fn drop(&mut self) {
        log!("{} cleans up", self.0);
    }
}

async fn job(name: &'static str) -> Result<(), Error> {
    let _cleanup = Cleanup(name);
    log!("{name} starts");
    sleep(10).await?;
    log!("{name} finishes");
    Ok(())
}

#[jsloop::main]
fn main() {
    drop(spawn(job("promise")));

    let mut future = Box::pin(job("future"));
    future.as_mut().now_or_never(); // One poll takes it as far as the `await`.
    drop(future);

    log!("script ends");
}
