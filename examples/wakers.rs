//! Polls and wakers
//!
//! A promise pushes its value to callbacks. A Rust future is asked for it: the loop polls, and a
//! future that is not ready keeps the waker that came with the question. Waking queues a microtask
//! that polls again, so the rest of the timer's callback runs first.

use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use jsloop::prelude::*;

#[derive(Default)]
struct Doorbell {
    rung: Cell<bool>,
    waker: Cell<Option<Waker>>,
}

impl Doorbell {
    fn ring(&self) {
        self.rung.set(true);
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
        log!("rung");
    }

    fn heard(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            if self.rung.get() {
                log!("polled: ready");
                return Poll::Ready(());
            }
            log!("polled: pending");
            // Returning `Pending` is a promise to call this waker. Nothing else polls again.
            self.waker.set(Some(context.waker().clone()));
            Poll::Pending
        })
    }
}

#[jsloop::main]
async fn main() {
    let bell = Rc::new(Doorbell::default());
    let button = Rc::clone(&bell);
    set_timeout(move || button.ring(), 10);
    bell.heard().await;
    log!("door opened");
}
