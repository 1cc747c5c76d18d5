//! How to let the rest of the loop have a turn.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_core::FusedFuture;

use super::current;
use crate::job::Job;
use crate::promise::{Origin, Promise};
use crate::spans::Kind;

/// Resumes in a later macrotask, so that timers, I/O and frames get their turn: the cure for starvation.
///
/// On Node it awaits an immediate. In a browser it goes to the back of the task queue.
///
/// ```
/// jsloop::block_on(async {
///     for _slice in 0..3 {
///         // A few milliseconds of work go here.
///         jsloop::yield_to_loop().await;
///     }
/// })
/// .unwrap();
/// ```
#[track_caller]
pub fn yield_to_loop() -> YieldToLoop {
    let (core, at) = (current(), Location::caller());
    let (promise, resolver) = Promise::pending(Origin::Call("yield_to_loop", at));
    let resume = Job::new(move || {
        resolver.resolve(());
        Ok(())
    });
    core.spans.name_next(|| "yield_to_loop".into());
    if core.host.has_process() {
        core.push_immediate(at, resume);
    } else {
        core.macrotasks.push_job(Kind::Event, at, resume);
    }
    YieldToLoop(promise)
}

/// The future that [`yield_to_loop`] returns.
#[derive(Debug)]
#[must_use = "write `yield_to_loop().await`"]
pub struct YieldToLoop(Promise<()>);

impl Future for YieldToLoop {
    type Output = ();

    #[track_caller]
    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        Pin::new(&mut self.0).poll(context).map(drop)
    }
}

impl FusedFuture for YieldToLoop {
    fn is_terminated(&self) -> bool {
        self.0.is_terminated()
    }
}
