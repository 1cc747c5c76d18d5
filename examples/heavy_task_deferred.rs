//! Always answer later
//!
//! A function that sometimes answers at once and sometimes after a request gives its callers two
//! orders to cope with. Putting the quick answer behind a timer leaves one: the caller always
//! finishes first.

use jsloop::prelude::*;

fn heavy_task() {
    set_timeout(|| log!("Task 2: 지연 없이 실행!"), 0);
}

#[jsloop::main]
fn main() {
    log!("Task 1");
    heavy_task();
    log!("Task 3");
}
