//! The rest of the library: plain Rust futures, tasks, threads and simulated time.

use std::future::pending;
use std::hint::black_box;

use jsloop::events::AbortController;
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, Host, Task, timeout};

use crate::Run;
use crate::measure::*;
use crate::on_jsloop::{fire, run, run_on};
use crate::plain_futures::{after_yielding, oneshots, self_wake, unordered, yield_once};

pub const FEATURES: [(&str, Run); 14] = [
    ("self_wake", |n| run(timed(n, self_wake(n)))),
    ("oneshot", |n| run(timed(n, oneshots(n, |task| _ = spawn(task))))),
    ("futures_unordered", |n| run(timed(triangle(n), unordered(n)))),
    ("spawn_blocking", |n| run(timed(triangle(n), blocking(n)))),
    ("interval", |n| run_on(Clock::Virtual, timed(n, interval(n)))),
    ("sleep_loop", |n| run_on(Clock::Virtual, timed(n, sleep_loop(n)))),
    ("task_call", |n| run(timed(triangle(n), task_call(n)))),
    ("task_many", |n| run(timed(triangle(n), task_many(n)))),
    ("timeout_ready", |n| run(timed(n, timeouts_met(n, async || ())))),
    ("timeout_wake", |n| run(timed(n, timeouts_met(n, yield_once)))),
    ("timeout_turn", |n| run(timed(n, timeouts_met(n, yield_to_loop)))),
    ("timeout_missed", |n| run_on(Clock::Virtual, timed(n, timeouts_missed(n)))),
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

async fn task_call(n: u64) -> u64 {
    let mut sum = 0;
    for i in 0..n {
        sum += Task::spawn(async move { black_box(i) }).await;
    }
    sum
}

async fn task_many(n: u64) -> u64 {
    let tasks: Vec<_> = (0..n).map(|i| Task::spawn(after_yielding(i))).collect();
    let mut sum = 0;
    for task in tasks {
        sum += task.await;
    }
    sum
}

async fn timeouts_met<F: Future>(n: u64, wait: impl Fn() -> F) -> u64 {
    let mut met = 0;
    for _ in 0..n {
        met += u64::from(black_box(timeout(1000, wait()).await).is_ok());
    }
    met
}

async fn timeouts_missed(n: u64) -> u64 {
    for _ in 0..n {
        timeout(1000, pending::<()>()).await.unwrap_err();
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
