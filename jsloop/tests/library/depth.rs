//! How much stack things take. Chains a million long need no more than short ones.

use jsloop::prelude::*;

use crate::support::{Counter, node};

const LINKS: u64 = 1_000_000;

/// `link` adds 1 to its promise's value, and holds the guard until then.
fn check(link: fn(Promise<u64>, &Counter) -> Promise<u64>) {
    let on_small_stack = move || {
        for ending in ["settled", "rejected", "abandoned", "dropped with the loop"] {
            let ((event_loop, _), dropped) = (node(), Counter::default());
            let (first, resolver) = Promise::with_resolvers();
            let mut last = None;
            event_loop
                .enter(|| last = Some((0..LINKS).fold(first, |last, _| link(last, &dropped))))
                .unwrap();
            let last = last.unwrap();
            match ending {
                "settled" => {
                    event_loop.enter(|| resolver.resolve(0)).unwrap();
                    assert_eq!(event_loop.block_on(last).unwrap().unwrap(), LINKS);
                }
                "rejected" => {
                    let result = event_loop.block_on(async {
                        resolver.reject(Error::new("boom"));
                        last.await
                    });
                    assert_eq!(result.unwrap().unwrap_err().message(), "boom");
                }
                "abandoned" => event_loop.enter(|| drop((last, resolver))).unwrap(),
                _ => {}
            }
            drop(event_loop);
            assert_eq!(dropped.get(), LINKS, "{ending}");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(on_small_stack).unwrap().join().unwrap();
}

#[test]
fn thens() {
    check(|last, dropped| {
        let guard = dropped.guard();
        last.then(move |n| (n + 1, drop(guard)).0)
    });
}

#[test]
fn adoptions() {
    check(|last, dropped| {
        let guard = dropped.guard();
        Promise::new(|resolver| resolver.adopt(last)).then(move |n| (n + 1, drop(guard)).0)
    });
}

#[test]
fn awaiting_functions() {
    check(|last, dropped| {
        let guard = dropped.guard();
        spawn(async move {
            let _guard = guard;
            Ok(last.await? + 1)
        })
    });
}
