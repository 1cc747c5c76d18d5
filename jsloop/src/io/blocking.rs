//! Work that would block the loop, done on another thread.

use std::io;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use super::pool::Work;
use super::requests::Requests;
use crate::current::Part;
use crate::error::Error;
use crate::job::Job;
use crate::mailbox::Message;
use crate::memory::Key;
use crate::position::Caller;
use crate::promise::{Origin, Outcome, Promise};

/// Runs `work` on a pool of four threads, and settles the promise in a later poll phase.
///
/// A panic in `work` is raised again on the loop's thread. Work that was handed over is finished
/// before the loop is gone, whether or not anybody awaits it.
///
/// ```
/// let sum = jsloop::block_on(async { jsloop::spawn_blocking(|| (1..=100).sum::<u32>()).await });
/// assert_eq!(sum.unwrap().unwrap(), 5050);
/// ```
///
/// # Panics
/// If no loop is running.
#[track_caller]
pub fn spawn_blocking<O: Outcome + Send + 'static>(
    work: impl FnOnce() -> O + Send + 'static,
) -> Promise<O::Value> {
    promise_from_pool("spawn_blocking", || "spawn_blocking".into(), 1, work)
}

/// The result comes no sooner than the `turns`-th poll phase from now. A trace shows the promise
/// as made by `call`, and the request under `label`.
#[track_caller]
pub(super) fn promise_from_pool<O: Outcome + Send + 'static>(
    call: &'static str,
    label: impl FnOnce() -> String,
    turns: u32,
    work: impl FnOnce() -> O + Send + 'static,
) -> Promise<O::Value> {
    let at = Location::caller();
    let (promise, resolver) = Promise::pending(Origin::Call(call, at));
    let on_failure = resolver.clone();
    let settle = move |outcome: O| {
        resolver.follow(outcome.into_resolution(), || at);
        Ok(())
    };
    let started = Requests::with(|requests| {
        requests.spans.name_next(label);
        requests.on_pool(at, turns, work, settle)
    });
    if let Err(error) = started {
        on_failure.reject(error);
    }
    promise
}

impl Requests {
    /// As [`on_thread`](Self::on_thread), with one of the pool's threads.
    pub fn on_pool<R: Send + 'static>(
        &self,
        at: Caller,
        turns: u32,
        work: impl FnOnce() -> R + Send + 'static,
        on_done: impl FnOnce(R) -> Result<(), Error> + 'static,
    ) -> Result<Key, Error> {
        if self.is_pool_steered() {
            let (key, started) = self.start_on_steered_pool(at, hand_over(work, on_done), turns);
            return self.unless_it_failed(at, key, started);
        }
        self.on_thread(at, turns, |work| self.submit(work), work, on_done)
    }

    /// Has `start` put `work` on some thread, and later calls `on_done` with the result on this one.
    /// It fails if `start` does.
    pub fn on_thread<R: Send + 'static>(
        &self,
        at: Caller,
        turns: u32,
        start: impl FnOnce(Work) -> io::Result<()>,
        work: impl FnOnce() -> R + Send + 'static,
        on_done: impl FnOnce(R) -> Result<(), Error> + 'static,
    ) -> Result<Key, Error> {
        let (deliver, work) = hand_over(work, on_done);
        let (key, mailbox) = (self.start_on_thread(at, deliver, turns), Arc::clone(&self.mailbox));
        let started = start(Box::new(move || {
            work();
            mailbox.post(Message::RequestDone(key));
        }));
        self.unless_it_failed(at, key, started)
    }

    fn unless_it_failed(
        &self,
        at: Caller,
        key: Key,
        started: io::Result<()>,
    ) -> Result<Key, Error> {
        started.map(|()| key).map_err(|cause| {
            self.remove(key);
            Error::at(at.into(), format!("cannot start a thread: {cause}")).with_source(cause)
        })
    }
}

/// The job that takes a result on the loop's thread, and the work that leaves it there.
fn hand_over<R: Send + 'static>(
    work: impl FnOnce() -> R + Send + 'static,
    on_done: impl FnOnce(R) -> Result<(), Error> + 'static,
) -> (Job, impl FnOnce() + Send + 'static) {
    let result = Arc::new(Mutex::new(None));
    let filled = Arc::clone(&result);
    let deliver = Job::new(move || {
        let result = result.lock().unwrap_or_else(PoisonError::into_inner).take();
        match result.expect("a request is delivered only after its thread has finished") {
            Ok(value) => on_done(value),
            Err(panic) => resume_unwind(panic),
        }
    });
    (deliver, move || {
        let outcome = catch_unwind(AssertUnwindSafe(work));
        *filled.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
    })
}
