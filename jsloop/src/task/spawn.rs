//! Async functions: a Rust future, started at once and given a promise.
//!
//! A Rust future does nothing until it is polled, while a JavaScript async function runs as soon as
//! it is called. [`spawn`] closes that gap by polling once before it returns.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_task::{FutureObj, LocalFutureObj, LocalSpawn, Spawn, SpawnError};
use pin_project_lite::pin_project;

use super::{Tasks, shortcuts};
use crate::current::Part;
use crate::memory::Pinned;
use crate::position::Caller;
use crate::promise::{Origin, Outcome, Promise, Resolver, refuse_wrapped_promise};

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
#[track_caller]
pub fn spawn<F>(future: F) -> Promise<<F::Output as Outcome>::Value>
where
    F: Future<Output: Outcome> + 'static,
{
    spawn_at(future, std::any::type_name::<F>(), Location::caller())
}

#[track_caller]
pub(crate) fn spawn_at<F>(
    future: F,
    name: &'static str,
    at: Caller,
) -> Promise<<F::Output as Outcome>::Value>
where
    F: Future<Output: Outcome> + 'static,
{
    refuse_wrapped_promise::<F::Output>();
    // A future may not move once it has been polled, so it is boxed even if it never waits.
    let function = Pinned::new(AsyncFunction { future, resolver: None });
    Tasks::with(|tasks| shortcuts::spawn(tasks, (name, at), function, call))
}

/// An async function is a task whose result goes to a promise.
fn call<F: Future<Output: Outcome<Value = T>> + 'static, T: Clone + 'static>(
    tasks: &Tasks,
    (name, at): (&'static str, Caller),
    mut function: Pinned<AsyncFunction<F, T>>,
) -> Promise<T> {
    let (promise, resolver) = Promise::pending(Origin::AsyncFunction(name, at));
    *function.as_mut().project().resolver = Some(resolver);
    tasks.start(name, at, function);
    promise
}

pin_project! {
    /// `async { resolver.follow(future.await) }`, which the compiler would store at twice the size.
    pub(super) struct AsyncFunction<F, T> {
        #[pin]
        pub future: F,
        pub resolver: Option<Resolver<T>>,
    }
}

impl<F: Future<Output: Outcome<Value = T>>, T: Clone + 'static> Future for AsyncFunction<F, T> {
    type Output = ();

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<()> {
        let function = self.project();
        let returned = ready!(function.future.poll(context));
        finish(function.resolver, returned);
        Poll::Ready(())
    }
}

/// What an async function returns goes to its promise.
fn finish<O: Outcome>(resolver: &mut Option<Resolver<O::Value>>, returned: O) {
    if let Some(resolver) = resolver.take() {
        resolver.follow(returned.into_resolution(), || Tasks::with(Tasks::polled_from));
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
        Tasks::try_with(|tasks| tasks.map(drop)).ok_or_else(SpawnError::shutdown)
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
