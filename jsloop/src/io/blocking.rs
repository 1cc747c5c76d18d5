//! Work that would block the loop, done on another thread.

use std::io;
use std::panic::{AssertUnwindSafe, Location, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::Error;
use crate::event_loop::{Core, current};
use crate::io::pool::{Pool, Work};
use crate::job::Job;
use crate::key::Key;
use crate::mailbox::Message;
use crate::position::Caller;
use crate::promise::outcome::Outcome;
use crate::promise::{Promise, Resolver};
use crate::spans::Kind;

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
    let core = current();
    core.spans.name_next(|| "spawn_blocking".into());
    core.on_pool(Location::caller(), 1, work)
}

impl Core {
    /// The result comes no sooner than the `turns`-th poll phase from now.
    pub(crate) fn on_pool<O: Outcome + Send + 'static>(
        &self,
        at: Caller,
        turns: u32,
        work: impl FnOnce() -> O + Send + 'static,
    ) -> Promise<O::Value> {
        let (promise, resolver) = Promise::with_resolvers();
        let submit = |work| self.pool.borrow_mut().get_or_insert_with(Pool::new).submit(work);
        let settle =
            |resolver: &Resolver<_>, outcome: O| resolver.follow(outcome.into_resolution());
        self.on_thread(at, turns, submit, work, resolver, settle);
        promise
    }

    /// Has `start` put `work` on some thread, and later calls `settle` with the result on this one.
    pub(crate) fn on_thread<R: Send + 'static, T: Clone + 'static>(
        &self,
        at: Caller,
        turns: u32,
        start: impl FnOnce(Work) -> io::Result<()>,
        work: impl FnOnce() -> R + Send + 'static,
        resolver: Resolver<T>,
        settle: impl FnOnce(&Resolver<T>, R) + 'static,
    ) -> Key {
        let result = Arc::new(Mutex::new(None));
        let (filled, on_failure) = (Arc::clone(&result), resolver.clone());
        let deliver = Job::new(move || {
            let result = result.lock().unwrap_or_else(PoisonError::into_inner).take();
            match result.expect("a request is delivered only after its thread has finished") {
                Ok(value) => settle(&resolver, value),
                Err(panic) => resume_unwind(panic),
            }
            Ok(())
        });
        let (deliver, id) = self.spans.track(Kind::Io, at, deliver);
        self.spans.enqueue(id, None);
        let key = self.requests.borrow_mut().start_on_thread(deliver, id, turns);
        let address = Arc::clone(&self.mailbox.address);
        let started = start(Box::new(move || {
            let outcome = catch_unwind(AssertUnwindSafe(work));
            *filled.lock().unwrap_or_else(PoisonError::into_inner) = Some(outcome);
            address.post(Message::Done(key));
        }));
        if let Err(cause) = started {
            self.cancel_request(key);
            on_failure.reject(
                Error::at(at.into(), format!("cannot start a thread: {cause}")).with_source(cause),
            );
        }
        key
    }

    /// The request no longer keeps the loop alive, and its callback never runs.
    pub(crate) fn cancel_request(&self, key: Key) {
        let job = self.requests.borrow_mut().remove(key);
        drop(job);
    }
}
