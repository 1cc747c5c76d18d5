//! Long runs hold no more memory than short ones. It counts bytes, so it has its own allocator.
#![cfg(not(loom))]

use std::alloc::System;

use cap::Cap;
use jsloop::prelude::*;
use jsloop::{Clock, EventLoop, Host};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

fn check(name: &str, host: Host, script: fn()) {
    let before = HEAP.max_allocated();
    EventLoop::builder()
        .host(host)
        .clock(Clock::Virtual)
        .output(|_, _| ())
        .build()
        .run(script)
        .unwrap();
    let grown = HEAP.max_allocated() - before;
    assert!(grown < 200_000, "{name} grew by {grown} bytes on {host}");
}

fn chain(left: u32) {
    if left > 0 {
        queue_microtask(move || chain(left - 1));
    }
}

fn set_and_clear() {
    let kept = set_timeout(|| (), 5);
    (0..1_000_000).for_each(|n| clear_timeout(set_timeout(|| (), n % 5000)));
    clear_timeout(kept);
}

#[test]
fn work_that_comes_one_after_another_runs_in_constant_memory() {
    check("microtasks", Host::Node, || chain(10_000_000));
    check("timers", Host::Node, set_and_clear);
    check("timers", Host::Browser, set_and_clear);
    check("immediates", Host::Node, || {
        set_immediate(|| ());
        (0..200_000).for_each(|_| clear_immediate(set_immediate(|| ())));
    });
    check("caught rejections and abandoned promises", Host::Node, || {
        spawn(async {
            for _ in 0..200_000 {
                assert!(spawn(async { Err::<(), _>(Error::new("boom")) }).await.is_err());
                Promise::<()>::new(|_resolver| ()).then(|()| ());
                Promise::race([Promise::new(|_resolver| ()), sleep(1)]).await.unwrap();
            }
        });
    });
    check("functions that nothing can resume", Host::Node, || {
        for _ in 0..20_000 {
            spawn(async {
                let large = vec![1_u8; 10_000];
                Promise::<()>::new(|_resolver| ()).await.map(|()| large)
            });
        }
    });
    a_thread_returns_its_free_list_although_one_block_is_in_use();
    async_functions_nest_two_thousand_deep_on_a_main_threads_stack();
}

/// Not a test of its own, since two would count each other's bytes.
fn a_thread_returns_its_free_list_although_one_block_is_in_use() {
    let before = HEAP.allocated();
    let thread = std::thread::spawn(|| {
        let mut promises: Vec<_> = (0..100_000).map(Promise::resolve).collect();
        std::mem::forget(promises.swap_remove(50_000));
    });
    thread.join().unwrap();
    let leaked = HEAP.allocated().saturating_sub(before);
    assert!(leaked < 50_000, "{leaked} bytes");
}

/// Calls do take stack, as in JavaScript. A debug build must not make each take a great deal.
/// It is here because in this binary nothing subscribes to spans, which would add frames.
fn async_functions_nest_two_thousand_deep_on_a_main_threads_stack() {
    fn nested(depth: u64) -> Promise<u64> {
        spawn(async move {
            if depth == 0 {
                null().await;
                return Promise::new(|resolver| resolver.resolve(0)).await;
            }
            nested(depth - 1).then(|below| below + 1).await
        })
    }
    let run = || jsloop::block_on(async { nested(2000).await }).unwrap().unwrap();
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), 2000);
}
