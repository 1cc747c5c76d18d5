//! The drain runs until the queue is empty
//!
//! The second `then` is queued only when the first has returned, in the middle of the drain. It
//! still beats the timer, because a drain also runs the microtasks that are added while it lasts.

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    log!("1 - Início");
    set_timeout(|| log!("5 - Macrotask (setTimeout)"), 0);
    Promise::resolve(())
        .then(|()| log!("3 - Microtask 1 (Promise)"))
        .then(|()| log!("4 - Microtask 2 (Promise encadeada)"));
    log!("2 - Fim do código síncrono");
}
