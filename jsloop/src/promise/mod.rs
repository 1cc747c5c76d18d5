//! Promises. Why does each `then` cost a microtask, even on a promise that has settled?
//!
//! Because a reaction is never called by whoever attaches it or settles the promise. It is only
//! ever *queued*. Every count of microtasks follows from that, and from the ECMAScript operations
//! named below.
//!
//! Read `cell.rs` next, then `settler.rs` for what returning a promise costs, and `awaiting.rs`.

pub(crate) mod awaiting;
mod cell;
mod combinators;
pub(crate) mod outcome;
pub(crate) mod reaction_lists;
mod reactions;
pub(crate) mod rejection_list;
mod rejections;
mod settler;

use std::fmt;
use std::panic::Location;

pub(crate) use outcome::values;
pub use settler::Resolver;
pub(crate) use settler::Settler;

use self::awaiting::{Await, Awaited};
use self::cell::PromiseCell;
use self::outcome::{Outcome, OutcomeOf, Resolution};
use crate::completion::Completion;
use crate::error::Error;
use crate::event_loop::with_current;
use crate::memory::Shared;
use crate::position::Caller;
use crate::spans::{Kind, may_be_watched};

/// A value that comes later, or an [`Error`].
///
/// Unlike a Rust future, the work behind a promise is already under way: nobody has to await it,
/// and dropping it cancels nothing. It is a cheap handle, and each reader gets a clone of the value.
/// Awaiting it gives a `Result`, so `?` rethrows.
///
/// ```
/// use jsloop::prelude::*;
///
/// let answer = jsloop::block_on(async {
///     Promise::resolve(20)
///         .then(|n| n + 1)
///         .then(|n| sleep(1).then(move |()| n * 2))
///         .catch(|_| 0)
///         .await
/// });
/// assert_eq!(answer.unwrap().unwrap(), 42);
/// ```
///
/// Where `futures::FutureExt` is imported, Rust prefers that trait's lazy `then`. Write
/// `(&promise).then(..)` there.
// In this order a new promise is written in the same two pieces that its first move reads.
#[repr(C)]
pub struct Promise<T> {
    awaiting: Await,
    cell: Shared<PromiseCell<T>>,
}

// What user code calls is forced inline only when optimising. In a debug build it would add
// kilobytes to each frame, and a recursion of async functions would soon overflow the stack.
impl<T: Clone + 'static> Promise<T> {
    /// `new Promise(executor)`. The executor runs at once, and if it throws, that rejects.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new<R: Completion>(executor: impl FnOnce(Resolver<T>) -> R) -> Promise<T> {
        let (promise, resolver) = Promise::with_resolvers();
        let on_throw = R::MAY_THROW.then(|| resolver.clone());
        if let (Err(error), Some(resolver)) = (executor(resolver).into_result(), on_throw) {
            resolver.reject(error);
        }
        promise
    }

    /// `Promise.withResolvers()`: a pending promise, and the means to settle it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with_resolvers() -> (Promise<T>, Resolver<T>) {
        let (promise, settler) = Promise::pending();
        (promise, Resolver::new(settler))
    }

    /// `Promise.resolve(value)`: a promise that is already fulfilled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn resolve(value: T) -> Promise<T> {
        Promise::of(Shared::new(PromiseCell::fulfilled(value)))
    }

    /// `Promise.reject(error)`: a promise that is already rejected. It needs a handler before the
    /// drain ends.
    pub fn reject(error: Error) -> Promise<T> {
        let (promise, settler) = Promise::pending();
        settler.settle(Err(error));
        promise
    }

    /// Calls `on_fulfilled` with the value, in a microtask. A rejection skips it, and also takes a
    /// microtask to pass on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    pub fn then<O: Outcome>(
        &self,
        on_fulfilled: impl FnOnce(T) -> O + 'static,
    ) -> Promise<O::Value> {
        self.chain((Kind::Then, Location::caller()), O::MAY_ADOPT, |result| match result {
            Ok(value) => on_fulfilled(value).into_resolution(),
            Err(error) => Resolution::Throw(error),
        })
    }

    /// `then(onFulfilled, onRejected)`: one link that handles both. Unlike a `catch` after a `then`,
    /// `on_rejected` does not see what `on_fulfilled` throws.
    #[track_caller]
    pub fn then_or_catch<O: Outcome, R: OutcomeOf<O::Value>>(
        &self,
        on_fulfilled: impl FnOnce(T) -> O + 'static,
        on_rejected: impl FnOnce(Error) -> R + 'static,
    ) -> Promise<O::Value> {
        self.chain((Kind::Then, Location::caller()), true, |result| match result {
            Ok(value) => on_fulfilled(value).into_resolution(),
            Err(error) => on_rejected(error).into_resolution_of(),
        })
    }

    /// Calls `on_rejected` with the error, in a microtask. It recovers by giving a `T`.
    ///
    /// Before edition 2024, a closure that only panics must say so: `|_| -> ! { panic!() }`.
    #[track_caller]
    pub fn catch<O: OutcomeOf<T>>(
        &self,
        on_rejected: impl FnOnce(Error) -> O + 'static,
    ) -> Promise<T> {
        self.chain((Kind::Catch, Location::caller()), true, |result| match result {
            Ok(value) => Resolution::Value(value),
            Err(error) => on_rejected(error).into_resolution_of(),
        })
    }

    /// Calls `cleanup` either way, then passes the result on, unless `cleanup` fails. That takes
    /// two microtasks more than `then`, because it waits for whatever `cleanup` returned.
    #[track_caller]
    pub fn finally<O: Outcome>(&self, cleanup: impl FnOnce() -> O + 'static) -> Promise<T> {
        let at = Location::caller();
        self.chain((Kind::Finally, at), true, move |result| {
            let cleaned = match cleanup().into_resolution() {
                Resolution::Throw(error) => return Resolution::Throw(error),
                Resolution::Value(value) => Promise::resolve(value),
                Resolution::Adopt(promise) => promise,
            };
            Resolution::Adopt(
                cleaned.chain((Kind::Adopt, at), false, |cleaned| cleaned.and(result).into()),
            )
        })
    }

    /// The promise of an async function that has returned without suspending.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_resolution(resolution: Resolution<T>, at: Caller) -> Promise<T> {
        if let Resolution::Value(value) = resolution {
            let promise = Promise::resolve(value);
            if may_be_watched() {
                promise.cell.announce();
            }
            return promise;
        }
        let (promise, settler) = Promise::pending();
        settler.follow(resolution, || at);
        promise
    }

    /// `PerformPromiseThen`: one more link.
    #[inline(always)]
    #[track_caller]
    fn chain<U: Clone + 'static>(
        &self,
        (kind, at): (Kind, Caller),
        may_adopt: bool,
        handler: impl FnOnce(Result<T, Error>) -> Resolution<U> + 'static,
    ) -> Promise<U> {
        let (next, settler) = Promise::pending();
        if may_adopt {
            self.react(kind, at, move |result| settler.follow(handler(result), || at));
        } else {
            // Only an adoption needs the line, and a job that leaves it out is more likely to fit.
            self.react(kind, at, move |result| {
                settler.follow(handler(result), || Location::caller())
            });
        }
        next
    }

    /// Has `reaction` called with the result, in a microtask.
    #[inline(always)]
    #[track_caller]
    fn react(&self, kind: Kind, at: Caller, reaction: impl FnOnce(Result<T, Error>) + 'static) {
        let cell = self.cell.clone();
        let job = move || {
            // The last reader needs no clone, so a value moves down a chain for nothing.
            reaction(cell.try_unwrap().map_or_else(|cell| cell.result(), PromiseCell::into_result));
            Ok(())
        };
        with_current(
            #[inline(always)]
            |core| self.cell.subscribe(core, kind, at, job),
        );
    }
}

impl<T> Promise<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pending() -> (Promise<T>, Settler<T>) {
        let cell = Shared::new(PromiseCell::pending());
        (Promise::of(cell.clone()), Settler::new(cell))
    }

    #[inline(always)]
    fn of(cell: Shared<PromiseCell<T>>) -> Promise<T> {
        Promise { cell, awaiting: Await::NOT_STARTED }
    }
}

/// Another handle to the same promise. Awaiting it is a new `await`.
impl<T> Clone for Promise<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Promise::of(self.cell.clone())
    }
}

/// As Node prints it: `Promise { <pending> }`.
impl<T: fmt::Debug> fmt::Debug for Promise<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell.peek() {
            None => write!(out, "Promise {{ <pending> }}"),
            Some(Ok(value)) => write!(out, "Promise {{ {value:?} }}"),
            Some(Err(error)) => write!(out, "Promise {{ <rejected> {}: {error} }}", error.name()),
        }
    }
}
