//! Why does aborting a task clear its `sleep`, when dropping a promise cancels nothing?
//!
//! A `sleep` is a promise, so its timer outlives whoever awaited it. After `abort` or `timeout` has
//! dropped a future, that timer would keep the loop alive for nobody. So those two note the sleeps
//! that their future starts, and clear the ones that nothing else is waiting for.

use std::cell::Cell;
use std::pin::Pin;
use std::task::{Context, Poll};

use pin_project_lite::pin_project;

use super::api::{Timer, clear_timeout};
use super::timers::Timers;
use crate::current::Part;
use crate::promise::Promise;

pin_project! {
    /// A future that takes its sleeps with it, if it is dropped before it has finished.
    pub(crate) struct Cancellable<F> {
        // Dropped first, so that the promises which it holds no longer count as readers.
        #[pin]
        future: F,
        sleeps: Sleeps,
    }
}

impl<F> Cancellable<F> {
    pub fn new(future: F) -> Self {
        Cancellable { future, sleeps: Sleeps(None) }
    }
}

impl<F: Future> Future for Cancellable<F> {
    type Output = F::Output;

    #[inline]
    #[track_caller]
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        let this = self.project();
        // A guard and not a closure, so that an `await` in the future still learns the caller's line.
        let polling = Polling::begin(this.sleeps);
        let answer = this.future.poll(context);
        drop(polling);
        if answer.is_ready() {
            this.sleeps.0 = None;
        }
        answer
    }
}

/// One loop's place for the sleeps of the innermost [`Cancellable`] that is being polled.
#[derive(Default)]
pub(super) struct Innermost {
    /// How many are being polled, one inside another.
    depth: Cell<u32>,
    sleeps: Cell<Option<Box<List>>>,
}

impl Innermost {
    #[inline]
    pub fn note(&self, timer: Timer, promise: &Promise<()>) {
        if self.depth.get() > 0 {
            let mut sleeps = self.sleeps.take().unwrap_or_default();
            sleeps.add(timer, promise.clone());
            self.sleeps.set(Some(sleeps));
        }
    }
}

/// While this lives, a future's sleeps have changed places with those of the future around it.
struct Polling<'a>(&'a mut Sleeps);

impl<'a> Polling<'a> {
    #[inline]
    fn begin(sleeps: &'a mut Sleeps) -> Self {
        sleeps.change_places(1);
        Polling(sleeps)
    }
}

impl Drop for Polling<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.change_places(-1);
    }
}

/// The sleeps that one [`Cancellable`] has started. Most start none.
struct Sleeps(Option<Box<List>>);

impl Sleeps {
    #[inline]
    fn change_places(&mut self, deeper: i32) {
        Timers::try_with(|timers| {
            let Some(Timers { innermost, .. }) = timers else { return };
            innermost.depth.update(|depth| depth.wrapping_add_signed(deeper));
            self.0 = innermost.sleeps.replace(self.0.take());
        });
    }
}

impl Drop for Sleeps {
    #[inline]
    fn drop(&mut self) {
        self.0.as_deref().inspect(|sleeps| sleeps.clear_unread());
    }
}

#[derive(Default)]
struct List(Vec<(Timer, Promise<()>)>);

impl List {
    fn add(&mut self, timer: Timer, promise: Promise<()>) {
        // Those that are over are weeded out only when the list is full, and then it is left at
        // most half full. So a sleep costs the same however many there are.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|(_, promise)| !promise.is_settled());
            self.0.reserve(self.0.len());
        }
        self.0.push((timer, promise));
    }

    fn clear_unread(&self) {
        let unread = self.0.iter().filter(|(_, promise)| promise.has_no_other_reader());
        unread.for_each(|&(timer, _)| clear_timeout(timer));
    }
}
