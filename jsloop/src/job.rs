//! A callback that waits to be run.

use std::task::Waker;

use crate::error::Error;

/// Something to run once. `Err` is a throw.
pub(crate) trait Callback: FnOnce() -> Result<(), Error> + 'static {}

impl<F: FnOnce() -> Result<(), Error> + 'static> Callback for F {}

/// Any [`Callback`], as queues hold it. Read it as `Box<dyn FnOnce() -> Result<(), Error>>`.
pub(crate) type Job = crate::memory::Job<Result<(), Error>>;

/// A first-in first-out queue of jobs.
pub(crate) type JobQueue = crate::memory::JobQueue<Result<(), Error>>;

/// A job that wakes `waker`.
pub(crate) fn waking(waker: Waker) -> Job {
    Job::new(move || {
        waker.wake();
        Ok(())
    })
}
