//! A full thread pool
//!
//! The pool has four workers, which hashes and files share. While all four are busy, a fifth request
//! queues for one, however quick it is. The loop itself is free all the while, so timers fire on time.

use std::cell::Cell;
use std::rc::Rc;
use std::thread;
use std::time::Duration;

use jsloop::prelude::*;
use jsloop::spawn_blocking;

#[jsloop::main]
fn main() {
    let finished = Rc::new(Cell::new(0));
    for _ in 1..=4 {
        let finished = Rc::clone(&finished);
        spawn_blocking(|| thread::sleep(Duration::from_millis(300)))
            .then(move |()| finished.set(finished.get() + 1));
    }

    spawn_blocking(|| ()).then(move |()| {
        let order = if finished.get() > 0 { "waited for a slow one" } else { "went first" };
        log!("the quick job {order}");
    });
    set_timeout(|| log!("the timer needs no worker"), 10);
}
