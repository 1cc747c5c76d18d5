//! Calls an async function that may well return without waiting.
//!
//! **It skips**, for such a function, entering it in the table and taking it out again, and making a
//! pending promise only to settle it. The first poll borrows a spare task, complete with its waker.
//! If the function waits, or uses its waker, that task becomes its own.
//!
//! **The order cannot change.** Nobody has the promise until `spawn` returns, so nobody can tell when
//! it was made, and a task is kept as a spare only if nothing can resume it. A trace shows the
//! promise during the first poll, so this is not used while watched.
//!
//! **It gains** a factor of about one and a half on calling and awaiting such a function.

use std::cell::Cell;
use std::num::NonZero;
use std::ptr;
use std::task::{Context, Poll};

use super::waker_cache::Entry;
use crate::memory::Pinned;
use crate::position::Caller;
use crate::promise::{Origin, Outcome, Promise, Resolution};
use crate::spans::may_be_watched;
use crate::task::Tasks;
use crate::task::polling::{Polled, RemoveOnDrop};
use crate::task::spawn::AsyncFunction;
use crate::task::state::{Cause, Task};

/// A stack, since calls nest.
#[derive(Default)]
pub struct SpareTasks(Cell<Option<Box<Spare>>>);

struct Spare {
    waker: Entry,
    /// `None` if its task has been given away, which leaves just the waker to use again.
    number: Option<NonZero<u32>>,
    started_at: Caller,
    next: Option<Box<Spare>>,
}

// Forced inline only when optimising. In a debug build it would enlarge each stack frame of a
// recursion of async functions.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn spawn<F: Future<Output: Outcome> + 'static>(
    tasks: &Tasks,
    (name, at): (&'static str, Caller),
    future: F,
    plainly: impl FnOnce(&Tasks, &'static str, Caller, F) -> Promise<<F::Output as Outcome>::Value>,
) -> Promise<<F::Output as Outcome>::Value> {
    if may_be_watched() {
        return out_of_line(move || plainly(tasks, name, at, future));
    }
    let mut function = Pinned::new(AsyncFunction { future, resolver: None });
    let (spare, number) = take_spare(tasks, at);
    let (task, waker) = (spare.waker.task(), spare.waker.waker());
    let polled = Polled::new(task, number, Cause::Spawn, waker);
    let next_ticket = tasks.queues.microtasks().next_ticket();
    let if_it_panics = RemoveOnDrop(tasks, task);
    let answer = tasks.polled.set(
        &polled,
        #[inline(always)]
        || function.as_mut().project().future.poll(&mut Context::from_waker(waker)),
    );
    std::mem::forget(if_it_panics);

    match answer {
        Poll::Pending => suspend(tasks, spare, &polled, function, at),
        Poll::Ready(returned) => {
            // A wake would have queued a microtask.
            let was_woken = tasks.queues.microtasks().next_ticket() != next_ticket;
            give_back(tasks, spare, was_woken || polled.new_awaits.get() != 0);
            promise_for(returned.into_resolution(), function, at)
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn suspend<F: Future<Output: Outcome<Value = T>> + 'static, T: Clone + 'static>(
    tasks: &Tasks,
    spare: Box<Spare>,
    polled: &Polled,
    mut function: Pinned<AsyncFunction<F, T>>,
    at: Caller,
) -> Promise<T> {
    let (promise, resolver) = Promise::pending(Origin::Hidden(at));
    std::mem::forget(function.as_mut().project().resolver.replace(resolver));
    give_task_away(tasks, spare);
    tasks.suspend(polled, function);
    promise
}

/// For a function that has returned. If its task `was_used`, a job may still come for it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn give_back(tasks: &Tasks, spare: Box<Spare>, was_used: bool) {
    if was_used || spare.waker.is_shared() {
        out_of_line(move || {
            let task = spare.waker.task();
            give_task_away(tasks, spare);
            tasks.remove(task);
        });
    } else {
        tasks.spare_tasks.push(spare);
    }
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
        return Promise::fulfilled(value, Origin::Hidden(at));
    }
    let (promise, resolver) = Promise::pending(Origin::Hidden(at));
    resolver.follow(resolution, || at);
    promise
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn take_spare(tasks: &Tasks, started_at: Caller) -> (Box<Spare>, NonZero<u32>) {
    let mut spare = tasks.spare_tasks.0.take().unwrap_or_else(|| new_spare(tasks, started_at));
    std::mem::forget(tasks.spare_tasks.0.replace(spare.next.take()));
    if let Some(number) = spare.number {
        // Most callers call from the same line again.
        if !ptr::eq(spare.started_at, started_at) {
            spare.started_at = started_at;
            if let Some(task) = tasks.table.borrow_mut().get_mut(spare.waker.task()) {
                task.started_at = started_at;
            }
        }
        return (spare, number);
    }
    let number = tasks.next_number();
    let task = tasks.table.borrow_mut().insert(Task::new(number, started_at));
    spare.waker.point_at(task);
    (spare.number, spare.started_at) = (Some(number), started_at);
    (spare, number)
}

#[cold]
#[inline(never)]
fn new_spare(tasks: &Tasks, started_at: Caller) -> Box<Spare> {
    let number = tasks.next_number();
    let task = tasks.table.borrow_mut().insert(Task::new(number, started_at));
    Box::new(Spare { waker: Entry::new(tasks, task), number: Some(number), started_at, next: None })
}

#[inline(always)]
fn give_task_away(tasks: &Tasks, mut spare: Box<Spare>) {
    if spare.waker.is_shared() {
        out_of_line(move || Box::new(spare.waker).give_back(tasks));
    } else {
        spare.number = None;
        tasks.spare_tasks.push(spare);
    }
}

impl SpareTasks {
    #[inline(always)]
    fn push(&self, mut spare: Box<Spare>) {
        // Neither has anything to drop.
        std::mem::forget(std::mem::replace(&mut spare.next, self.0.take()));
        std::mem::forget(self.0.replace(Some(spare)));
    }
}

/// One by one, since the stack is as tall as the deepest recursion was.
impl Drop for SpareTasks {
    fn drop(&mut self) {
        while let Some(mut spare) = self.0.take() {
            self.0.set(spare.next.take());
        }
    }
}

#[cold]
#[inline(never)]
fn out_of_line<R>(seldom: impl FnOnce() -> R) -> R {
    seldom()
}
