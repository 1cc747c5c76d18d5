//! The rest of the library: plain Rust futures, threads and simulated time.

use jsloop::events::AbortController;
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, Host};

use crate::Run;
use crate::measure::*;
use crate::on_jsloop::{fire, run, run_on};
use crate::plain_futures::{oneshots, self_wake, unordered};

pub const FEATURES: [(&str, Run); 8] = [
    ("self_wake", |n| run(timed(n, self_wake(n)))),
    ("oneshot", |n| run(timed(n, oneshots(n, |task| _ = spawn(task))))),
    ("futures_unordered", |n| run(timed(triangle(n), unordered(n)))),
    ("spawn_blocking", |n| run(timed(triangle(n), blocking(n)))),
    ("interval", |n| run_on(Clock::Virtual, timed(n, interval(n)))),
    ("sleep_loop", |n| run_on(Clock::Virtual, timed(n, sleep_loop(n)))),
    ("aborted_sleeps", |n| run(timed(n, aborted_sleeps(n)))),
    ("browser_timers", browser_timers),
];

async fn interval(n: u64) -> u64 {
    let tally = Tally::new(n);
    set_interval(move || _ = tally.add(1), 1000);
    tally.total().await
}

async fn sleep_loop(n: u64) -> u64 {
    for _ in 0..n {
        sleep(1000).await.unwrap();
    }
    now().as_secs()
}

async fn aborted_sleeps(n: u64) -> u64 {
    let controller = AbortController::new();
    let sleeps = Promise::all_settled((0..n).map(|_| controller.signal().sleep(HOUR_MS)));
    controller.abort();
    sleeps.await.unwrap().iter().filter(|slept| slept.is_err()).count() as u64
}

async fn blocking(n: u64) -> u64 {
    Promise::all((0..n).map(|i| jsloop::spawn_blocking(move || i))).await.unwrap().iter().sum()
}

fn browser_timers(n: u64) -> f64 {
    let page = EventLoop::builder().host(Host::Browser).clock(Clock::Virtual).build();
    page.block_on(timed(n, fire(n, 10_000))).unwrap()
}
