//! Async functions: a Rust future, started at once and given a promise.
//!
//! A Rust future does nothing until it is polled, while a JavaScript async function runs as soon as
//! it is called. [`spawn`] closes that gap by polling once before it returns. Each later poll is a
//! microtask (`task/polling.rs`).

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_task::{FutureObj, LocalFutureObj, LocalSpawn, Spawn, SpawnError};
use pin_project_lite::pin_project;

use crate::position::Caller;
use crate::promise::outcome::Outcome;
use crate::promise::{Promise, Settler};
use crate::raw::Pinned;
use crate::state::{try_current, with_current};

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
            let key = core.add_function(name, at);
            let mut body = Pinned::new(Body { future, settler: None });
            match core.poll(key, |context| body.as_mut().project().future.poll(context)) {
                Poll::Ready(outcome) => {
                    core.remove_function(key);
                    Promise::from_resolution(outcome.into_resolution(), at)
                }
                Poll::Pending => {
                    let (promise, settler) = Promise::pending();
                    *body.as_mut().project().settler = Some(settler);
                    core.suspend(key, body.erase());
                    promise
                }
            }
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
        if let Some(settler) = body.settler.take() {
            settler.follow(outcome.into_resolution(), || {
                with_current(|core| {
                    core.owner_of_waker(context.waker())
                        .map_or(Location::caller(), |key| core.started_at(key))
                })
            });
        }
        Poll::Ready(())
    }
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
