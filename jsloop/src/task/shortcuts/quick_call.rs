//! Makes an async function's promise after its first poll, and not before.
//!
//! **It skips**, for a function that returns without waiting, making a pending promise and a
//! resolver only to settle the one and drop the other.
//!
//! **The order cannot change.** Nobody has the promise until `spawn` returns, so nobody can tell when
//! it was made. A trace shows the promise during the first poll, so this is not used while watched.
//!
//! It is tried only on a future that is too small to hold an `await`. Any other will probably wait,
//! and with a second copy of its poll here, the compiler would join neither to `Tasks::run`.
//!
//! **It gains** a sixth of the cost of calling and awaiting such a function.

use std::task::Poll;

use crate::memory::Pinned;
use crate::position::Caller;
use crate::promise::{Origin, Outcome, Promise, Resolution};
use crate::spans::{may_be_watched, out_of_line};
use crate::task::spawn::AsyncFunction;
use crate::task::state::Task;
use crate::task::{Null, Tasks};

// Forced inline only when optimising. In a debug build it would enlarge each stack frame of a
// recursion of async functions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn spawn<F: Future<Output: Outcome<Value = T>> + 'static, T: Clone + 'static>(
    tasks: &Tasks,
    (name, at): (&'static str, Caller),
    function: Pinned<AsyncFunction<F, T>>,
    plainly: impl FnOnce(&Tasks, (&'static str, Caller), Pinned<AsyncFunction<F, T>>) -> Promise<T>,
) -> Promise<T> {
    let promise = if size_of::<F>() > size_of::<Null>() {
        plainly(tasks, (name, at), function)
    } else if may_be_watched() {
        out_of_line(move || plainly(tasks, (name, at), function))
    } else {
        call(tasks, at, function)
    };
    // Made after the ways have met, the handle stays in registers.
    promise.into_new_handle()
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn call<F: Future<Output: Outcome<Value = T>> + 'static, T: Clone + 'static>(
    tasks: &Tasks,
    at: Caller,
    mut function: Pinned<AsyncFunction<F, T>>,
) -> Promise<T> {
    let task = tasks.add(at);
    match tasks.poll(task, function.as_mut().project().future) {
        Poll::Pending => suspend(tasks, task, function, at),
        Poll::Ready(returned) => {
            tasks.forget(task);
            promise_for(returned.into_resolution(), function, at)
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn suspend<F: Future<Output: Outcome<Value = T>> + 'static, T: Clone + 'static>(
    tasks: &Tasks,
    task: &Task,
    mut function: Pinned<AsyncFunction<F, T>>,
    at: Caller,
) -> Promise<T> {
    let (promise, resolver) = Promise::pending(Origin::Hidden(at));
    // There is nothing to drop, which the compiler cannot see.
    std::mem::forget(function.as_mut().project().resolver.replace(resolver));
    tasks.suspend(task, function);
    promise
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn promise_for<T: Clone + 'static, F>(
    resolution: Resolution<T>,
    function: F,
    at: Caller,
) -> Promise<T> {
    if let Resolution::Value(value) = resolution {
        // Nobody can tell that its destructor comes first, and the promise then stays in registers.
        drop(function);
        return Promise::fulfilled_unwatched(value);
    }
    let (promise, resolver) = Promise::pending(Origin::Hidden(at));
    resolver.follow(resolution, || at);
    promise
}
