//! [`Task`]: Rust's kind of handle to work that is under way.
//!
//! Inside, it is a promise that has only one reader. So it is awaited, traced and reported just as a
//! promise is, while its value can be moved out and need not be `Clone`.

use std::any::type_name;
use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;

use crate::completion::ignored;
use crate::current::{self, Part};
use crate::io::Requests;
use crate::key::LoopId;
use crate::memory::Key;
use crate::promise::{Origin, Promise};
use crate::spans::Spans;
use crate::task::OwnedTask;
use crate::time::Cancellable;

/// Work that is under way, with one owner and a result of any type.
///
/// | | [`Promise<T>`] | `Task<T>` |
/// |---|---|---|
/// | Readers | any number, each with a clone of the value | one, who is given the value itself |
/// | Awaiting it gives | `Result<T, Error>` | `T`, which may be a `Result` with any error |
/// | An error that nobody reads | ends the program | is dropped, like any other value |
/// | Cancelling | none | [`abort`](Self::abort) |
///
/// Both start at once, cost one microtask to await, and go on if their handle is dropped. A panic
/// in either is a bug, and unwinds out of the loop.
///
/// ```
/// use jsloop::{Task, prelude::*};
///
/// struct Ticket(u32); // Not `Clone`.
///
/// jsloop::block_on(async {
///     let heartbeat = Task::spawn(async {
///         while sleep(1000).await.is_ok() {
///             log!("still here");
///         }
///     });
///     let booking = Task::spawn(async { "7".parse().map(Ticket) });
///     assert!(matches!(booking.await, Ok(Ticket(7))));
///     heartbeat.abort();
/// })
/// .unwrap();
/// ```
pub struct Task<T> {
    /// `None` once the value has been taken.
    promise: Option<Promise<T>>,
    work: Work,
}

enum Work {
    Future(OwnedTask),
    Blocking { owner: LoopId, request: Key, is_aborted: Arc<AtomicBool> },
}

impl<T: 'static> Task<T> {
    /// Runs `future` up to its first suspension, as [`spawn`](crate::spawn) does.
    ///
    /// # Panics
    /// If no loop is running.
    #[track_caller]
    pub fn spawn<F: Future<Output = T> + 'static>(future: F) -> Task<T> {
        let (name, at) = (type_name::<F>(), Location::caller());
        let (promise, resolver) = Promise::pending(Origin::AsyncFunction(name, at));
        let task = OwnedTask::start(name, at, Cancellable::new(future), resolver);
        Task { promise: Some(promise), work: Work::Future(task) }
    }

    /// Runs `work` on the pool, as [`spawn_blocking`](crate::spawn_blocking) does.
    ///
    /// ```
    /// let opened = jsloop::block_on(async {
    ///     jsloop::Task::blocking(|| std::fs::File::open("no such file")).await
    /// });
    /// assert_eq!(opened.unwrap().unwrap_err().kind(), std::io::ErrorKind::NotFound);
    /// ```
    ///
    /// # Panics
    /// If no loop is running, or if the pool cannot start a single thread.
    #[track_caller]
    pub fn blocking(work: impl FnOnce() -> T + Send + 'static) -> Task<T>
    where
        T: Send,
    {
        const CALL: &str = "Task::blocking";
        let (at, is_aborted) = (Location::caller(), Arc::new(AtomicBool::new(false)));
        let (promise, resolver) = Promise::pending(Origin::Call(CALL, at));
        let is_unwanted = Arc::clone(&is_aborted);
        let work = move || (!is_unwanted.load(Relaxed)).then(work);
        let settle = move |value: Option<T>| {
            value.into_iter().for_each(|value| resolver.settle(Ok(value)));
            Ok(())
        };
        Spans::with(|spans| spans.name_next(|| CALL.into()));
        let request = match Requests::with(|requests| requests.on_pool(at, 1, work, settle)) {
            Ok(request) => request,
            Err(error) => panic!("{error}"),
        };
        let work = Work::Blocking { owner: current::running(), request, is_aborted };
        Task { promise: Some(promise), work }
    }
}

impl<T> Task<T> {
    /// Ends the work. If it has finished, this only drops its value.
    ///
    /// A future is never polled again, and a microtask drops it. Each [`sleep`](crate::sleep) that
    /// it started is cleared then, unless something else waits for that. Other promises and tasks
    /// that it started go on. A task that aborts itself runs on until it next has to wait.
    ///
    /// Blocking work is skipped if no thread has begun it. A thread cannot be stopped, so otherwise
    /// it runs to its end. That keeps no loop alive, but dropping the loop waits for it.
    #[track_caller]
    pub fn abort(self) {
        match self.work {
            Work::Future(task) => task.abort(Location::caller()),
            Work::Blocking { owner, request, is_aborted } => {
                is_aborted.store(true, Relaxed);
                drop(Requests::with_owner(owner, |requests| requests.remove(request)));
            }
        }
    }

    /// Whether the work has given its value. Awaiting it still takes a microtask.
    pub fn is_finished(&self) -> bool {
        self.promise.as_ref().is_none_or(Promise::is_settled)
    }
}

impl<T> Future for Task<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        const TAKEN: &str = "this `Task` has given its value already, and cannot be awaited again";
        let promise = &mut self.get_mut().promise;
        ready!(promise.as_mut().expect(TAKEN).poll_settled(Location::caller(), context.waker()));
        Poll::Ready(promise.take().expect(TAKEN).into_value())
    }
}

impl<T> FusedFuture for Task<T> {
    fn is_terminated(&self) -> bool {
        self.promise.is_none()
    }
}

impl<T> fmt::Debug for Task<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if self.is_finished() { "Task { <finished> }" } else { "Task { <pending> }" })
    }
}

ignored!([T] Task<T>);
