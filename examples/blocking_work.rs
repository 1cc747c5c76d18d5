//! Blocking the loop, or a worker
//!
//! While slow code runs on the loop's thread, nothing else does, and marking it `async` changes
//! nothing. Handed to the worker pool, the same work is just something to wait for, and timers keep
//! firing.
//!
//! Node sends only its own functions to its pool. `spawn_blocking` takes any closure.

use std::cell::Cell;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use jsloop::prelude::*;
use jsloop::spawn_blocking;

/// Stands for any call that keeps its thread, such as hashing a password.
fn slow_work() {
    thread::sleep(Duration::from_millis(500));
}

#[jsloop::main]
async fn main() -> Result<(), Error> {
    let beats = Rc::new(Cell::new(0));
    let counter = Rc::clone(&beats);
    let heart = set_interval(move || counter.set(counter.get() + 1), 10);
    let pulse = || if beats.take() > 0 { "kept firing" } else { "never fired" };

    slow_work();
    log!("on the loop: the timer {}", pulse());

    spawn_blocking(slow_work).await?;
    log!("on the pool: the timer {}", pulse());

    clear_interval(heart);
    Ok(())
}
