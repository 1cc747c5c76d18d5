//! The workloads on jsloop, through its public API, each on a fresh loop.

use std::cell::Cell;
use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

use jsloop::prelude::*;
use jsloop::{Clock, EventLoop};

use crate::Run;
use crate::measure::*;

pub fn workload(name: &str) -> Option<Run> {
    Some(match name {
        "microtask_chain" => |n| run(timed(n, counted(n, microtask_step))),
        "microtask_fanout" => |n| run(timed(triangle(n), fanout(n))),
        "next_tick_chain" => |n| run(timed(n, counted(n, tick_step))),
        "then_chain" => |n| run(timed(n, then_chain(n))),
        "await_loop" => |n| run(timed(n, await_loop(n))),
        "async_call" => |n| run(timed(triangle(n), async_call(n))),
        "spawn_many" => |n| run(timed(triangle(n), spawn_many(n))),
        "immediate_chain" => |n| run(timed(n, counted(n, immediate_step))),
        "timers_set_clear" => |n| run(timed(n, timers_set_clear(n))),
        "timers_fire" => |n| run(cpu_timed(n, fire(n, 20))),
        "ping_pong" => |n| run(timed(n, ping_pong(n))),
        "cross_thread" => |n| run(timed(triangle(n), cross_thread(n))),
        "sim_time" => |n| run_on(Clock::Virtual, timed(n, sim_time(n))),
        "bytes_timer" => |n| run(bytes_timer(n)),
        "bytes_promise" => |n| run(bytes_promise(n)),
        "bytes_task" => |n| run(bytes_task(n)),
        _ => return None,
    })
}

pub(crate) fn run(work: impl Future<Output = f64> + 'static) -> f64 {
    run_on(Clock::Real, work)
}

/// Runs `work` as a spawned function, as the peers do.
pub(crate) fn run_on(clock: Clock, work: impl Future<Output = f64> + 'static) -> f64 {
    let event_loop = EventLoop::builder().clock(clock).output(|_, _| ()).build();
    event_loop.block_on(async { spawn(work).await }).unwrap().unwrap()
}

macro_rules! chain {
    ($step:ident, $queue:ident) => {
        pub(crate) fn $step(tally: &'static Tally) {
            $queue(move || {
                if tally.add(1) {
                    $step(tally);
                }
            });
        }
    };
}
chain!(microtask_step, queue_microtask);
chain!(tick_step, next_tick);
chain!(immediate_step, set_immediate);

async fn fanout(n: u64) -> u64 {
    let tally = Tally::new(n);
    for i in 0..n {
        queue_microtask(move || _ = tally.add(i));
    }
    tally.total().await
}

async fn then_chain(n: u64) -> u64 {
    let (mut last, resolver) = Promise::<u64>::with_resolvers();
    for _ in 0..n {
        last = last.then(|value| black_box(value) + 1);
    }
    resolver.resolve(0);
    last.await.unwrap()
}

async fn await_loop(n: u64) -> u64 {
    let mut count = 0;
    for _ in 0..n {
        null().await;
        count = black_box(count + 1);
    }
    count
}

async fn async_call(n: u64) -> u64 {
    #[jsloop::async_fn]
    async fn f(i: u64) -> u64 {
        black_box(i)
    }
    let mut sum = 0;
    for i in 0..n {
        sum += f(i).await.unwrap();
    }
    sum
}

async fn spawn_many(n: u64) -> u64 {
    #[jsloop::async_fn]
    async fn f(i: u64) -> u64 {
        null().await;
        black_box(i)
    }
    Promise::all((0..n).map(f)).await.unwrap().iter().sum()
}

async fn timers_set_clear(n: u64) -> u64 {
    let timers: Vec<_> = (0..n).map(|i| set_timeout(must_not_fire, spread(i, 10_000))).collect();
    black_box(timers).into_iter().map(clear_timeout).fold(0, |cleared, ()| cleared + 1)
}

pub(crate) fn must_not_fire() {
    panic!("wrong result");
}

pub(crate) async fn fire(n: u64, span: u64) -> u64 {
    let tally = Tally::new(n);
    for i in 0..n {
        set_timeout(move || _ = tally.add(1), spread(i, span));
    }
    tally.total().await
}

async fn sim_time(n: u64) -> u64 {
    let fired = fire(n, HOUR_MS).await;
    check_simulated(now(), n);
    fired
}

/// The sending end is `put`; each `take` is one promise.
#[derive(Default)]
struct Mailbox {
    waiter: Cell<Option<Resolver<u64>>>,
    value: Cell<Option<u64>>,
}

impl Mailbox {
    fn put(&self, value: u64) {
        match self.waiter.take() {
            Some(waiter) => waiter.resolve(value),
            None => self.value.set(Some(value)),
        }
    }

    fn take(&self) -> Promise<u64> {
        match self.value.take() {
            Some(value) => Promise::resolve(value),
            None => Promise::new(|resolver| self.waiter.set(Some(resolver))),
        }
    }
}

async fn ping_pong(n: u64) -> u64 {
    let (ping, pong) = (Rc::new(Mailbox::default()), Rc::new(Mailbox::default()));
    let (pinged, ponged) = (Rc::clone(&ping), Rc::clone(&pong));
    spawn(async move {
        for _ in 0..n {
            ponged.put(black_box(pinged.take().await.unwrap()) + 1);
        }
    });
    let mut value = 0;
    for _ in 0..n {
        ping.put(value);
        value = pong.take().await.unwrap();
    }
    value
}

async fn cross_thread(n: u64) -> u64 {
    let tally = Tally::new(n);
    let sender = jsloop::channel(move |i| _ = tally.add(i));
    let thread =
        std::thread::spawn(move || (0..n).for_each(|i| sender.send(black_box(i)).unwrap()));
    let sum = tally.total().await;
    thread.join().unwrap();
    sum
}

async fn bytes_timer(n: u64) -> f64 {
    let mut timers = slots(n);
    let before = resident();
    let hour = Duration::from_millis(HOUR_MS);
    timers.extend((0..n).map(|i| set_timeout(must_not_fire, hour + spread(i, 10_000))));
    let grown = resident() - before;
    timers.into_iter().for_each(clear_timeout);
    grown
}

async fn bytes_promise(n: u64) -> f64 {
    let done = Tally::new(n);
    let mut resolvers = slots(n);
    let before = resident();
    for _ in 0..n {
        Promise::new(|resolver| resolvers.push(resolver)).then(move |value| _ = done.add(value));
    }
    let grown = resident() - before;
    resolvers.into_iter().for_each(|resolver| resolver.resolve(1));
    assert_eq!(done.total().await, n, "wrong result");
    grown
}

async fn bytes_task(n: u64) -> f64 {
    let done = Tally::new(n);
    let (gate, open) = Promise::with_resolvers();
    let gate = &*Box::leak(Box::new(gate));
    let before = resident();
    for i in 0..n {
        spawn(async move {
            gate.clone().await.unwrap();
            done.add(i);
        });
    }
    let grown = resident() - before;
    open.resolve(());
    assert_eq!(done.total().await, triangle(n), "wrong result");
    grown
}
