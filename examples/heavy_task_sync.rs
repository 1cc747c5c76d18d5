//! A call that finishes on the stack
//!
//! This function has its answer at hand and prints it before it returns, so the lines come out in
//! the order they are written. A function is asynchronous only if it hands a callback to the host.

use jsloop::prelude::*;

fn heavy_task() {
    log!("Task 2: 지연 없이 실행!");
}

#[jsloop::main]
fn main() {
    log!("Task 1");
    heavy_task();
    log!("Task 3");
}
