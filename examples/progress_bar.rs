//! A progress bar, three ways
//!
//! Changing the document does not draw it. The browser paints between tasks, so work that pauses
//! only with microtasks shows its last value and nothing before. A timer lets a frame in when one is
//! due. Waiting for a frame shows every step, and slows the work to the screen's pace.

use std::cell::Cell;
use std::rc::Rc;

use jsloop::prelude::*;

fn frame() -> Promise<()> {
    let (promise, resolver) = Promise::with_resolvers();
    request_animation_frame(move || resolver.resolve(()));
    promise
}

async fn fill<Pause: Future>(name: &str, pause: fn() -> Pause) -> Result<(), Error> {
    let bar = Rc::new(Cell::new(0));
    let screen = Rc::clone(&bar);
    let seen = frame().then(move |()| screen.get());
    for done in 1..=4 {
        block_for(40);
        bar.set(done);
        pause().await;
    }
    frame().await?;
    log!("{name}: the bar {}", if seen.await? == 4 { "jumped to the end" } else { "moved" });
    Ok(())
}

#[jsloop::main(host = "browser")]
async fn main() -> Result<(), Error> {
    fill("microtasks", null).await?;
    fill("timers", || sleep(0)).await?;
    fill("frames", frame).await
}
