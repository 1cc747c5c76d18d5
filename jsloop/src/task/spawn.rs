//! Async functions: a Rust future, started at once and given a promise.
//!
//! A Rust future does nothing until it is polled, while a JavaScript async function runs as soon as
//! it is called. [`spawn`] closes that gap by polling once before it returns. Each later poll is a
//! microtask (`task/polling.rs`).

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, Waker, ready};

use futures_task::{FutureObj, LocalFutureObj, LocalSpawn, Spawn, SpawnError};
use pin_project_lite::pin_project;

use crate::event_loop::{try_current, with_current};
use crate::memory::arena::fill;
use crate::memory::{Pinned, lend};
use crate::position::Caller;
use crate::promise::outcome::Outcome;
use crate::promise::{Promise, Settler};
use crate::task::loan::Loan;

/// Calls an async function: runs `future` up to its first suspension, and returns its promise.
///
/// ```
/// use jsloop::prelude::*;
///
/// jsloop::run(|| {
///     spawn(async {
///         log!("first");
///         null().await;
///         log!("third");
///     });
///     log!("second");
/// })
/// .unwrap();
/// ```
///
/// # Panics
/// If no loop is running.
#[inline]
#[track_caller]
pub fn spawn<F>(future: F) -> Promise<<F::Output as Outcome>::Value>
where
    F: Future<Output: Outcome> + 'static,
{
    spawn_at(future, std::any::type_name::<F>(), Location::caller())
}

#[inline]
#[track_caller]
pub(crate) fn spawn_at<F>(
    future: F,
    name: &'static str,
    at: Caller,
) -> Promise<<F::Output as Outcome>::Value>
where
    F: Future<Output: Outcome> + 'static,
{
    with_current(
        #[inline(always)]
        |core| {
            core.tasks.begin_poll();
            let serial = core.tasks.next_serial();
            let span = core.spans.call(serial as u32, name, at);
            // A future may not move once it has been polled, so it is boxed even if it never waits.
            let mut body = Pinned::new(Body { future, settler: None });
            let outcome = {
                let mut loan = Loan::for_call(core, serial, at);
                let answer = lend(
                    &loan,
                    #[inline(always)]
                    |context| body.as_mut().project().future.poll(context),
                );
                let Poll::Ready(outcome) = answer else {
                    let (promise, settler) = Promise::pending();
                    fill(body.as_mut().project().settler, settler);
                    loan.put_away(body.erase());
                    span.end(false);
                    return promise;
                };
                loan.finish();
                outcome
            };
            span.end(true);
            Promise::from_resolution(outcome.into_resolution(), at)
        },
    )
}

pin_project! {
    /// `async { settler.follow(future.await) }`, which the compiler would store at twice the size.
    struct Body<F, T> {
        #[pin]
        future: F,
        settler: Option<Settler<T>>,
    }
}

impl<F: Future<Output: Outcome<Value = T>>, T: Clone + 'static> Future for Body<F, T> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let body = self.project();
        let outcome = ready!(body.future.poll(context));
        finish(body.settler, outcome, context.waker());
        Poll::Ready(())
    }
}

/// Out of line, so that a poll which ends in `Pending` has few registers to save.
#[inline(never)]
fn finish<O: Outcome>(settler: &mut Option<Settler<O::Value>>, outcome: O, waker: &Waker) {
    let Some(settler) = settler.take() else { return };
    settler.follow(outcome.into_resolution(), || {
        with_current(|core| {
            core.owner_of_waker(waker).map_or(Location::caller(), |key| core.started_at(key))
        })
    });
}

/// [`spawn`] for code that is written against the `futures` crate's `LocalSpawn` or `Spawn`.
/// It uses whichever loop is running, and reports a shutdown if there is none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spawner;

impl LocalSpawn for Spawner {
    #[track_caller]
    fn spawn_local_obj(&self, future: LocalFutureObj<'static, ()>) -> Result<(), SpawnError> {
        self.status_local()?;
        spawn(future);
        Ok(())
    }

    fn status_local(&self) -> Result<(), SpawnError> {
        try_current().map(drop).ok_or_else(SpawnError::shutdown)
    }
}

impl Spawn for Spawner {
    #[track_caller]
    fn spawn_obj(&self, future: FutureObj<'static, ()>) -> Result<(), SpawnError> {
        self.spawn_local_obj(future.into())
    }

    fn status(&self) -> Result<(), SpawnError> {
        self.status_local()
    }
}
