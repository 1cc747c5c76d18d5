//! The rest of the library, which no peer is compared on: other sizes, types and mixes.

use std::hint::black_box;

use futures::StreamExt;
use futures::channel::oneshot;
use futures::stream::FuturesUnordered;
use jsloop::events::{AbortController, EventTarget};
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, Host};

use crate::Run;
use crate::measure::*;
use crate::on_jsloop::{fire, run, run_on};

pub const FEATURES: [(&str, Run); 15] = [
    ("large_closures", |n| run(timed(triangle(n), large_closures(n)))),
    ("string_chain", |n| run(timed(n, string_chain(n)))),
    ("adoption_chain", |n| run(timed(n, adoption_chain(n)))),
    ("catch_finally", |n| run(timed(n, catch_finally(n)))),
    ("all_settled", |n| run(timed(n, all_settled(n)))),
    ("small_races", |n| run(timed(triangle(n), small_races(n)))),
    ("self_wake", |n| run(timed(n, self_wake(n)))),
    ("oneshot", |n| run(timed(triangle(n), oneshots(n)))),
    ("futures_unordered", |n| run(timed(triangle(n), unordered(n)))),
    ("interval", |n| run_on(Clock::Virtual, timed(n, interval(n)))),
    ("sleep_loop", |n| run_on(Clock::Virtual, timed(n, sleep_loop(n)))),
    ("events", |n| run(timed(n, events(n)))),
    ("aborted_sleeps", |n| run(timed(n, aborted_sleeps(n)))),
    ("spawn_blocking", |n| run(timed(triangle(n), blocking(n)))),
    ("browser_timers", browser_timers),
];

async fn large_closures(n: u64) -> u64 {
    let tally = Tally::new(n);
    for i in 0..n {
        let captured = black_box([i; 12]);
        queue_microtask(move || _ = tally.add(black_box(captured)[11]));
    }
    tally.total().await
}

async fn string_chain(n: u64) -> u64 {
    let start = Promise::resolve(String::new());
    (0..n).fold(start, |last, _| last.then(|text| text + "x")).await.unwrap().len() as u64
}

async fn adoption_chain(n: u64) -> u64 {
    (0..n)
        .fold(Promise::resolve(0), |last, _| last.then(|v| Promise::resolve(v + 1)))
        .await
        .unwrap()
}

async fn catch_finally(n: u64) -> u64 {
    let (error, mut caught) = (Error::new("boom"), 0);
    for _ in 0..n {
        caught += Promise::<u64>::reject(error.clone()).finally(|| ()).catch(|_| 1).await.unwrap();
    }
    caught
}

async fn all_settled(n: u64) -> u64 {
    Promise::all_settled((0..n).map(Promise::resolve)).await.unwrap().len() as u64
}

async fn small_races(n: u64) -> u64 {
    let mut sum = 0;
    for i in 0..n {
        sum += Promise::race([Promise::resolve(i), Promise::resolve(0)]).await.unwrap();
    }
    sum
}

async fn oneshots(n: u64) -> u64 {
    let mut sum = 0;
    for i in 0..n {
        let (send, receive) = oneshot::channel();
        queue_microtask(move || send.send(i).unwrap());
        sum += receive.await.unwrap();
    }
    sum
}

async fn unordered(n: u64) -> u64 {
    let all: FuturesUnordered<_> = (0..n).map(Promise::resolve).collect();
    all.fold(0, async |sum, i| sum + i.unwrap()).await
}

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

async fn events(n: u64) -> u64 {
    let (target, tally) = (EventTarget::new(), Tally::new(n));
    target.add_event_listener("ping", move |_| _ = tally.add(1));
    (0..n).for_each(|_| target.dispatch_event("ping"));
    tally.total().await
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
