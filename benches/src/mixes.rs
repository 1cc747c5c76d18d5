//! Other closure sizes, value types, depths and mixes. `js/mixes.js` has their twins.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;

use jsloop::events::EventTarget;
use jsloop::prelude::*;

use crate::Run;
use crate::measure::*;
use crate::on_jsloop::{must_not_fire, run};

const DEPTH: u32 = 8;
const FUNCTIONS: u32 = 50;

pub const MIXES: [(&str, Run); 15] = [
    ("large_closures", |n| run(timed(triangle(n), large_closures(n)))),
    ("tick_and_microtask", |n| run(timed(n, tick_and_microtask(n)))),
    ("string_chain", |n| run(timed(n, string_chain(n)))),
    ("adoption_chain", |n| run(timed(n, adoption_chain(n)))),
    ("short_chains", |n| run(timed(triangle(n), summing(n, short_chain)))),
    ("many_thens", |n| run(timed(triangle(n), many_thens(n)))),
    ("catch_finally", |n| run(timed(n, catch_finally(n)))),
    ("nested_calls", |n| run(timed(triangle(n), summing(n, |i| nested(DEPTH, i))))),
    ("interleaved_awaits", |n| run(timed(n, interleaved_awaits(n)))),
    ("string_calls", |n| run(timed(n, string_calls(n)))),
    ("all_settled", |n| run(timed(n, all_settled(n)))),
    ("small_alls", |n| run(timed(triangle(n), small_alls(n)))),
    ("small_races", |n| run(timed(triangle(n), summing(n, small_race)))),
    ("debounce", |n| run(timed(n, debounce(n)))),
    ("events", |n| run(timed(n, events(n)))),
];

async fn summing(n: u64, step: impl Fn(u64) -> Promise<u64>) -> u64 {
    let mut sum = 0;
    for i in 0..n {
        sum += step(i).await.unwrap();
    }
    sum
}

async fn large_closures(n: u64) -> u64 {
    let tally = Tally::new(n);
    for i in 0..n {
        let captured = black_box([i; 12]);
        queue_microtask(move || _ = tally.add(black_box(captured)[11]));
    }
    tally.total().await
}

async fn tick_and_microtask(n: u64) -> u64 {
    fn step(tally: &'static Tally) {
        next_tick(move || {
            queue_microtask(move || {
                if tally.add(1) {
                    step(tally);
                }
            });
        });
    }
    counted(n, step).await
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

fn short_chain(i: u64) -> Promise<u64> {
    Promise::resolve(i).then(|v| black_box(v) + 1).then(|v| v - 1)
}

async fn many_thens(n: u64) -> u64 {
    let ((promise, resolver), tally) = (Promise::with_resolvers(), Tally::new(n));
    for i in 0..n {
        promise.then(move |()| _ = tally.add(i));
    }
    resolver.resolve(());
    tally.total().await
}

async fn catch_finally(n: u64) -> u64 {
    let error = Error::new("boom");
    summing(n, |_| Promise::reject(error.clone()).finally(|| ()).catch(|_| 1)).await
}

#[jsloop::async_fn]
async fn after_null(i: u64) -> u64 {
    null().await;
    black_box(i)
}

#[jsloop::async_fn]
async fn nested(depth: u32, i: u64) -> Result<u64, Error> {
    if depth > 1 { nested(depth - 1, i) } else { after_null(i) }.await
}

async fn interleaved_awaits(n: u64) -> u64 {
    #[jsloop::async_fn]
    async fn take(left: Rc<Cell<u64>>) -> u64 {
        let mut taken = 0;
        while left.get() > 0 {
            left.update(|left| left - 1);
            taken += 1;
            null().await;
        }
        taken
    }
    let left = Rc::new(Cell::new(n));
    Promise::all((0..FUNCTIONS).map(|_| take(Rc::clone(&left)))).await.unwrap().iter().sum()
}

async fn string_calls(n: u64) -> u64 {
    #[jsloop::async_fn]
    async fn name(i: u64) -> String {
        format!("user {i}")
    }
    let mut named = 0;
    for i in 0..n {
        named += u64::from(name(i).await.unwrap().starts_with("user"));
    }
    named
}

async fn all_settled(n: u64) -> u64 {
    Promise::all_settled((0..n).map(Promise::resolve)).await.unwrap().len() as u64
}

async fn small_alls(n: u64) -> u64 {
    let mut sum = 0;
    for i in 0..n {
        sum += Promise::all([after_null(0), after_null(i), after_null(0)]).await.unwrap()[1];
    }
    sum
}

fn small_race(i: u64) -> Promise<u64> {
    Promise::race([Promise::resolve(i), Promise::resolve(0)])
}

async fn debounce(n: u64) -> u64 {
    (0..n).map(|_| clear_timeout(set_timeout(must_not_fire, 250))).fold(0, |set, ()| set + 1)
}

async fn events(n: u64) -> u64 {
    let (target, tally) = (EventTarget::new(), Tally::new(n));
    target.add_event_listener("ping", move |_| _ = tally.add(1));
    (0..n).for_each(|_| target.dispatch_event("ping"));
    tally.total().await
}
