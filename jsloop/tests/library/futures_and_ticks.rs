//! An `await` costs one microtask whatever polls it. The reference is a bare `await`, which the
//! corpus holds to Node.

use std::future::{poll_fn, ready};
use std::pin::Pin;
use std::task::Poll;

use futures::stream::FuturesUnordered;
use futures::{StreamExt, join, poll, select};
use jsloop::prelude::*;

use crate::support::printed_by;

/// `work` logs `done`, among a chain of microtasks that count themselves.
fn beside_a_ruler(work: impl Future<Output = ()> + 'static) -> String {
    printed_by(|| {
        (1..=3).fold(Promise::resolve(()), |last, step| last.then(move |()| log!("{step}")));
        spawn(async { (work.await, log!("done")).1 });
    })
}

async fn twice() {
    null().await;
    Promise::resolve(()).await.unwrap();
}

#[test]
fn combinators_neither_add_nor_save_a_microtask() {
    let bare = beside_a_ruler(twice());
    assert_eq!(bare, "1, 2, done, 3");
    assert_eq!(beside_a_ruler(async { _ = join!(twice(), twice(), null()) }), bare);
    let unordered = async { _ = FuturesUnordered::from_iter([twice(), twice()]).count().await };
    assert_eq!(beside_a_ruler(unordered), bare);
    let selected = async {
        let (mut never, _resolver) = Promise::<()>::with_resolvers();
        select! { _ = never => unreachable!(), _ = Promise::resolve(()).then(|()| ()) => {} }
    };
    assert_eq!(beside_a_ruler(selected), bare);
}

#[test]
fn polling_early_does_not_make_an_await_ready() {
    let impatient = async {
        let mut promise = Promise::resolve(());
        for _ in 0..5 {
            assert!(poll!(&mut promise).is_pending());
        }
        assert!(poll!(promise.clone()).is_pending());
        promise.await.unwrap();
    };
    assert_eq!(beside_a_ruler(impatient), beside_a_ruler(null()));
}

/// This is why an `await` clones even the last handle's value.
#[test]
fn a_handle_that_was_awaited_by_reference_still_has_its_value() {
    let printed = printed_by(|| {
        spawn(async {
            let mut promise = Promise::resolve(String::from("kept"));
            select! { first = promise => log!("{}", first.unwrap()) }
            log!("{}", (&mut promise).await.unwrap());
            promise.then(|last| log!("{last}"));
        });
    });
    assert_eq!(printed, "kept, kept, kept");
}

#[test]
fn a_future_that_awaits_only_null_is_send() {
    let sendable: Pin<Box<dyn Future<Output = ()> + Send + Sync>> =
        Box::pin(async { null().await });
    assert_eq!(beside_a_ruler(sendable), beside_a_ruler(null()));
}

#[test]
fn a_plain_future_costs_nothing_and_a_wake_costs_one_microtask() {
    assert_eq!(beside_a_ruler(ready(())), "done, 1, 2, 3");
    let mut wakes = 2;
    let self_waking = poll_fn(move |context| {
        wakes -= 1;
        context.waker().wake_by_ref();
        context.waker().wake_by_ref();
        if wakes < 0 { Poll::Ready(()) } else { Poll::Pending }
    });
    assert_eq!(beside_a_ruler(self_waking), beside_a_ruler(twice()));
}

#[test]
fn a_half_awaited_promise_can_move_to_another_function() {
    let printed = printed_by(|| {
        spawn(async {
            let mut promise = sleep(5);
            assert!(poll!(&mut promise).is_pending());
            spawn(async { (promise.await, log!("resumed")).0 });
        });
    });
    assert_eq!(printed, "resumed");
}
