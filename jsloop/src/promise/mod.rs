//! Promises. Why does each `then` cost a microtask, even on a promise that has settled?
//!
//! Because a reaction is never called by whoever attaches it or settles the promise. It is only
//! ever *queued*. Every count of microtasks follows from that, and from the ECMAScript operations
//! named below.
//!
//! Read `cell.rs` next, then `resolver.rs` for what returning a promise costs. Promises know nothing
//! of Rust's futures: `task/awaiting.rs` is what makes one awaitable.

mod awaited;
mod cell;
mod combinators;
mod for_shortcuts;
mod making;
mod outcome;
mod reactions;
mod rejections;
mod resolver;
mod sole;
mod trace;

use std::fmt;
use std::panic::Location;

pub(crate) use awaited::{AwaitState, Awaitable, PlainValue, Waiter};
pub use outcome::{Outcome, OutcomeOf, Resolution};
pub(crate) use outcome::{Plain, refuse_wrapped_promise, values};
pub(crate) use reactions::Reactions;
pub(crate) use rejections::{Rejection, Rejections};
pub use resolver::Resolver;
pub(crate) use trace::Origin;

use self::cell::PromiseCell;
use self::reactions::Reaction;
use crate::completion::Completion;
use crate::current::Part;
use crate::error::Error;
use crate::memory::Shared;
use crate::position::Caller;
use crate::spans::{Kind, PromiseKey};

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
#[repr(C)] // In this order, a new handle is written in the same two pieces that a move reads.
pub struct Promise<T> {
    /// Each handle is awaited separately.
    awaiting: AwaitState,
    cell: Shared<PromiseCell<T>>,
}

impl<T: Clone + 'static> Promise<T> {
    /// `new Promise(executor)`. The executor runs at once, and if it throws, that rejects.
    #[track_caller]
    pub fn new<R: Completion>(executor: impl FnOnce(Resolver<T>) -> R) -> Promise<T> {
        let (promise, resolver) =
            Promise::pending(Origin::Call("Promise::new", Location::caller()));
        if let Err(error) = executor(resolver).into_result() {
            promise.cell.resolve(Err(error));
        }
        promise
    }

    /// `Promise.withResolvers()`: a pending promise, and the means to settle it.
    #[track_caller]
    pub fn with_resolvers() -> (Promise<T>, Resolver<T>) {
        Promise::pending(Origin::Call("Promise::with_resolvers", Location::caller()))
    }

    /// `Promise.resolve(value)`: a promise that is already fulfilled.
    #[track_caller]
    pub fn resolve(value: T) -> Promise<T> {
        Promise::fulfilled(value, Origin::Call("Promise::resolve", Location::caller()))
    }

    /// `Promise.reject(error)`: a promise that is already rejected. It needs a handler before the
    /// drain ends.
    #[track_caller]
    pub fn reject(error: Error) -> Promise<T> {
        let origin = Origin::Call("Promise::reject", Location::caller());
        let (promise, resolver) = Promise::pending(origin);
        resolver.reject(error);
        promise
    }

    /// Calls `on_fulfilled` with the value, in a microtask. A rejection skips it, and also takes a
    /// microtask to pass on.
    #[track_caller]
    pub fn then<O: Outcome>(
        &self,
        on_fulfilled: impl FnOnce(T) -> O + 'static,
    ) -> Promise<O::Value> {
        refuse_wrapped_promise::<O>();
        self.chain(Kind::Then, Origin::Call("then", Location::caller()), |result| match result {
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
        refuse_wrapped_promise::<O>();
        self.chain(Kind::ThenCatch, Origin::Call("then_or_catch", Location::caller()), |result| {
            match result {
                Ok(value) => on_fulfilled(value).into_resolution(),
                Err(error) => on_rejected(error).into_resolution_of(),
            }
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
        self.chain(Kind::Catch, Origin::Call("catch", Location::caller()), |result| match result {
            Ok(value) => Resolution::Value(value),
            Err(error) => on_rejected(error).into_resolution_of(),
        })
    }

    /// Calls `cleanup` either way, then passes the result on, unless `cleanup` fails. That takes
    /// two microtasks more than `then`, because it waits for whatever `cleanup` returned.
    #[track_caller]
    pub fn finally<O: Outcome>(&self, cleanup: impl FnOnce() -> O + 'static) -> Promise<T> {
        refuse_wrapped_promise::<O>();
        let at = Location::caller();
        self.chain(Kind::Finally, Origin::Call("finally", at), move |result| {
            let cleaned = match cleanup().into_resolution() {
                Resolution::Throw(error) => return Resolution::Throw(error),
                Resolution::Value(value) => Promise::fulfilled(value, Origin::Hidden(at)),
                Resolution::Adopt(promise) => promise,
            };
            let restore = |cleaned: Result<_, _>| cleaned.and(result).into();
            Resolution::Adopt(cleaned.chain(Kind::AfterFinally, Origin::Hidden(at), restore))
        })
    }

    /// Adds a link to a chain: a new promise, and a reaction that resolves it.
    #[track_caller]
    fn chain<U: Clone + 'static>(
        &self,
        kind: Kind,
        origin: Origin,
        handler: impl FnOnce(Result<T, Error>) -> Resolution<U> + 'static,
    ) -> Promise<U> {
        let ((next, resolver), at) = (Promise::pending(origin), origin.at());
        self.react(kind, at, next.key(), move |result| resolver.follow(handler(result), || at));
        next
    }

    /// Has `callback` called with the result, in a microtask. `settles` is only for the trace.
    #[track_caller]
    fn react(
        &self,
        kind: Kind,
        at: Caller,
        settles: PromiseKey,
        callback: impl FnOnce(Result<T, Error>) + 'static,
    ) {
        let cell = self.cell.clone();
        let reaction = Reaction::new(kind, at, move || {
            // The last reader needs no clone, so a value moves down a chain for nothing.
            callback(match cell.try_unwrap() {
                Ok(own) => own.into_result(),
                Err(shared) => shared.clone_result(),
            });
            Ok(())
        });
        Reactions::with(|all| self.cell.subscribe(all, all.note(reaction, (self.key(), settles))));
    }
}

impl<T> Promise<T> {
    fn of(cell: Shared<PromiseCell<T>>) -> Promise<T> {
        Promise { cell, awaiting: AwaitState::NOT_STARTED }
    }

    fn key(&self) -> PromiseKey {
        trace::key(&self.cell)
    }
}

/// Another handle to the same promise. Awaiting it is a new `await`.
impl<T> Clone for Promise<T> {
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
