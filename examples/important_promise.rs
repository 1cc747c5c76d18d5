//! A promise's callback is a microtask
//!
//! `then` on a promise that is already fulfilled does not call its callback. It queues it as a
//! microtask, which runs after the script and before the timer.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("Task 1");
    set_timeout(|| log!("Task 2"), 0);
    log!("Task 3");
    Promise::resolve(()).then(|()| log!("Task 4 important!"));
    log!("Task 5");
}
