//! Yielding, and who goes first
//!
//! A browser has several task queues, and serves the most urgent first. `scheduler.yield()` ends the
//! task, so input and user-blocking tasks get in. But its continuation goes ahead of ordinary tasks,
//! even older ones, where a 0 ms timer would go to the back. Idle callbacks come last.

use jsloop::prelude::*;
use jsloop::scheduler::{Priority, post_task, request_idle_callback, yield_now};

async fn work() -> Result<(), Error> {
    log!("first half");
    yield_now(Priority::UserVisible).await?;
    log!("second half");
    Ok(())
}

#[jsloop::main(host = "browser")]
fn main() {
    request_idle_callback(|_| log!("idle callback"), None);
    post_task(Priority::Background, || log!("background task"));
    set_timeout(|| log!("timer"), 0);
    post_task(Priority::UserBlocking, || log!("user-blocking task"));
    spawn(work());
}
