//! `await null`: the shortest wait there is.

use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_core::FusedFuture;

use super::awaiting::poll_await;
use crate::position::Caller;
use crate::promise::{AwaitState, PlainValue};

/// `await null`: the rest of the async function goes to the back of the microtask queue.
///
/// It lets other microtasks run, but no timer and no I/O. For that, use
/// [`yield_to_loop`](crate::yield_to_loop).
#[track_caller]
pub fn null() -> Null {
    Null { awaiting: AwaitState::NOT_STARTED, at: Location::caller() }
}

/// The future that [`null`] returns.
#[must_use = "write `null().await`"]
pub struct Null {
    awaiting: AwaitState,
    at: Caller,
}

impl Future for Null {
    type Output = ();

    #[inline]
    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let Null { awaiting, at } = self.get_mut();
        poll_await(awaiting, PlainValue, at, context.waker())
    }
}

impl FusedFuture for Null {
    fn is_terminated(&self) -> bool {
        self.awaiting == AwaitState::OVER
    }
}

impl fmt::Debug for Null {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Null")
    }
}
