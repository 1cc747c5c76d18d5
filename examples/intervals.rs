//! Intervals
//!
//! Each run of an interval is a task of its own, with a drain after it. Node sets the next run only
//! when the callback has returned, so a timeout of the same delay set inside it gets in first.
//! Clearing an interval stops later runs, not the one in progress.

use std::cell::OnceCell;
use std::rc::Rc;

use jsloop::prelude::*;

#[jsloop::main]
fn main() {
    // A Rust closure cannot name the value that it is part of, so the timer goes through a cell.
    let timer = Rc::new(OnceCell::new());
    let own_timer = Rc::clone(&timer);
    let mut run = 0;
    let on_interval = move || {
        run += 1;
        if run == 2 {
            clear_interval(*own_timer.get().expect("set by the script"));
        }
        set_timeout(move || log!("timeout from run {run}"), 100);
        queue_microtask(move || log!("microtask from run {run}"));
        log!("run {run}");
    };
    timer.get_or_init(|| set_interval(on_interval, 100));
}
