//! How late is a timer, on an idle loop and on a starved one?

use std::time::{Duration, Instant};

use jsloop::prelude::*;

use crate::Run;
use crate::measure::Tally;
use crate::on_jsloop::{microtask_step, run, tick_step};

/// How many microtasks the cure runs before it yields.
const SLICE: u64 = 1000;

/// Each gives the milliseconds that a 0 ms timer waits behind `n` jobs.
pub const STARVATION: [(&str, Run); 3] = [
    ("starve_microtasks", |n| starve(move || microtask_step(Tally::new(n)))),
    ("starve_ticks", |n| starve(move || tick_step(Tally::new(n)))),
    ("starve_slices", |n| starve(move || drop(spawn(slices(n))))),
];

async fn slices(n: u64) {
    for done in (0..n).step_by(SLICE as usize) {
        microtask_step(Tally::new(SLICE.min(n - done)));
        yield_to_loop().await;
    }
}

fn starve(work: impl FnOnce() + 'static) -> f64 {
    run(async {
        let start = Instant::now();
        let fired = fires_at(0);
        work();
        (fired.await.unwrap() - start).as_secs_f64() * 1e3
    })
}

/// The median of how many microseconds late `n` timers are, set one after another.
pub fn lateness(n: u64) -> f64 {
    run(async move {
        let mut late = Vec::new();
        for i in 0..n {
            let (delay, start) = (1 + i % 10, Instant::now());
            let waited = fires_at(delay).await.unwrap() - start;
            late.push(waited.checked_sub(Duration::from_millis(delay)).expect("a timer was early"));
        }
        late.sort();
        late[late.len() / 2].as_secs_f64() * 1e6
    })
}

fn fires_at(delay: u64) -> Promise<Instant> {
    Promise::new(|done| _ = set_timeout(move || done.resolve(Instant::now()), delay))
}
