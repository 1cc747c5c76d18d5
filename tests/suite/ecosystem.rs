//! Code written for the `futures` crate runs unchanged.
//!
//! `FutureExt` is imported only where it is needed, because its `then` hides a promise's own.

use std::pin::pin;
use std::thread;
use std::time::Duration;

use futures::channel::{mpsc, oneshot};
use futures::future::{self, AbortHandle, Abortable};
use futures::lock::Mutex;
use futures::stream::{self, FuturesUnordered};
use futures::task::{LocalSpawnExt, SpawnExt};
use futures::{SinkExt, StreamExt, join, select, try_join};
use jsloop::prelude::*;
use jsloop::{Spawner, interval};

use crate::support::printed;

async fn after(ms: u32) -> u32 {
    sleep(ms).await.unwrap();
    ms
}

fn elapsed_ms() -> u128 {
    now().as_millis()
}

#[jsloop::test]
async fn join_waits_for_both_at_once() {
    assert_eq!(join!(after(30), after(20)), (30, 20));
    assert_eq!(elapsed_ms(), 30);
}

#[jsloop::test]
async fn try_join_stops_at_the_first_rejection() {
    let failing = sleep(5).then(|()| Err::<(), _>(Error::new("first")));
    assert_eq!(try_join!(sleep(50), failing).unwrap_err().message(), "first");
    assert_eq!(elapsed_ms(), 5);
}

#[jsloop::test]
async fn select_takes_the_earlier_and_the_other_can_still_be_awaited() {
    use futures::FutureExt;
    let (mut slow, mut fast) = (sleep(30).fuse(), sleep(10).fuse());
    select! {
        _ = slow => panic!("the slow one won"),
        _ = fast => assert_eq!(elapsed_ms(), 10),
    }
    slow.await.unwrap();
    assert_eq!(elapsed_ms(), 30);
}

#[jsloop::test]
async fn futures_unordered_yields_in_order_of_completion() {
    let all: FuturesUnordered<_> = (1..=200).rev().map(after).collect();
    assert_eq!(all.collect::<Vec<_>>().await, (1..=200).collect::<Vec<_>>());
}

#[test]
fn an_await_inside_a_combinator_still_costs_its_step() {
    async fn count(name: &str) {
        for n in 1..=2 {
            null().await;
            log!("{name} {n}");
        }
    }
    fn ruler() {
        Promise::resolve(()).then(|()| log!("step 1")).then(|()| log!("step 2"));
    }
    // What Node prints for `count('a'); count('b'); ruler()`.
    let expected = "a 1\nb 1\nstep 1\na 2\nb 2\nstep 2\n";
    let joined = printed(|| {
        spawn(async { join!(count("a"), count("b")) });
        ruler();
    });
    let unordered = printed(|| {
        spawn(FuturesUnordered::from_iter(["a", "b"].map(count)).count());
        ruler();
    });
    assert_eq!([joined, unordered], [expected; 2]);
}

#[jsloop::test]
async fn a_buffered_stream_overlaps_its_waits() {
    let done: Vec<_> = stream::iter([10, 20, 10, 20]).map(after).buffered(2).collect().await;
    assert_eq!((done, elapsed_ms()), (vec![10, 20, 10, 20], 40));
}

#[jsloop::test]
async fn an_interval_is_a_stream_that_stops_when_dropped() {
    let times: Vec<_> = interval(100).take(3).map(|_| elapsed_ms()).collect().await;
    assert_eq!(times, [100, 200, 300]);
}

#[test]
fn a_wake_on_the_loops_thread_is_a_microtask() {
    let stdout = printed(|| {
        let (sender, receiver) = oneshot::channel();
        spawn(async { log!("{}", receiver.await.unwrap()) });
        set_immediate(|| {
            queue_microtask(|| log!("before"));
            sender.send("woken").unwrap();
            queue_microtask(|| log!("after"));
        });
    });
    assert_eq!(stdout, "before\nwoken\nafter\n");
}

#[test]
fn a_wake_from_another_thread_arrives_in_the_poll_phase() {
    let stdout = printed(|| {
        let (sender, receiver) = oneshot::channel();
        spawn(async { log!("{}", receiver.await.unwrap()) });
        thread::spawn(|| sender.send("woken")).join().unwrap().unwrap();
        set_immediate(|| log!("check"));
        set_timeout(|| log!("timers"), 1);
        queue_microtask(|| log!("microtask"));
        block_for(5);
    });
    assert_eq!(stdout, "microtask\ntimers\nwoken\ncheck\n");
}

#[jsloop::test]
async fn a_waker_held_by_another_thread_keeps_the_loop_alive() {
    for is_sent in [true, false] {
        let (sender, receiver) = oneshot::channel();
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(20));
            is_sent.then(|| sender.send(()))
        });
        assert_eq!(receiver.await.is_ok(), is_sent);
    }
}

#[test]
fn a_waker_may_outlive_its_loop() {
    let waker = future::poll_fn(|context| context.waker().clone().into());
    let waker: std::task::Waker = jsloop::block_on(waker).unwrap();
    let stdout = printed(|| {
        waker.wake_by_ref();
        thread::spawn(|| waker.wake()).join().unwrap();
        set_immediate(|| log!("undisturbed"));
    });
    assert_eq!(stdout, "undisturbed\n");
}

#[jsloop::test]
async fn a_bounded_channel_pushes_back_on_one_thread_and_across_two() {
    let produce = async |mut sender: mpsc::Sender<u32>| {
        for n in 0..1000 {
            sender.send(n).await.unwrap();
        }
    };
    let (sender, local) = mpsc::channel(1);
    spawn(produce(sender));
    let (sender, remote) = mpsc::channel(1);
    thread::spawn(move || jsloop::block_on(produce(sender)));
    let expected: Vec<_> = (0..1000).collect();
    let (local, remote): (Vec<_>, Vec<_>) = join!(local.collect(), remote.collect());
    assert!(local == expected && remote == expected);
}

#[jsloop::test]
async fn the_spawner_serves_both_spawn_traits() {
    let local = Spawner.spawn_local_with_handle(after(10)).unwrap();
    let sendable = Spawner.spawn_with_handle(async { 2 }).unwrap();
    assert_eq!(join!(local, sendable), (10, 2));
}

#[test]
fn the_spawner_reports_that_no_loop_is_running() {
    assert!(Spawner.spawn_local(async {}).unwrap_err().is_shutdown());
}

#[jsloop::test]
async fn an_async_mutex_takes_turns() {
    let total = Mutex::new(0);
    let hold = async |ms| {
        let mut total = total.lock().await;
        *total += after(ms).await;
    };
    join!(hold(10), hold(20), hold(5));
    assert_eq!((total.into_inner(), elapsed_ms()), (35, 35));
}

#[jsloop::test]
async fn shared_and_abortable_futures_work_across_tasks() {
    use futures::FutureExt;
    let shared = after(10).shared();
    assert_eq!(join!(spawn(shared.clone()), shared).1, 10);

    let (handle, registration) = AbortHandle::new_pair();
    set_timeout(move || handle.abort(), 5);
    assert!(Abortable::new(pin!(after(100)), registration).await.is_err());
    assert_eq!(elapsed_ms(), 15);
}
