//! `all`, `allSettled`, `race` and `any`.
//!
//! Each attaches one reaction to every input, which also marks it as handled. So the result settles
//! one microtask after the input that decides it, and the other inputs carry on regardless.

use std::cell::{Cell, RefCell};
use std::panic::Location;

use super::{Origin, Promise, Resolver};
use crate::error::Error;
use crate::memory::Shared;
use crate::spans::Kind;

impl<T: Clone + 'static> Promise<T> {
    /// `Promise.all`: every value, in input order, or the first rejection.
    ///
    /// ```
    /// use jsloop::prelude::*;
    ///
    /// let values = jsloop::block_on(async {
    ///     Promise::all([sleep(2).then(|()| "slow"), Promise::resolve("fast")]).await
    /// });
    /// assert_eq!(values.unwrap().unwrap(), ["slow", "fast"]);
    /// ```
    #[track_caller]
    pub fn all(promises: impl IntoIterator<Item = Promise<T>>) -> Promise<Vec<T>> {
        gather(Kind::All, "Promise::all", promises, |result| result.map_err(Err), Ok)
    }

    /// `Promise.allSettled`: every result, in input order. It never rejects.
    #[track_caller]
    pub fn all_settled(
        promises: impl IntoIterator<Item = Promise<T>>,
    ) -> Promise<Vec<Result<T, Error>>> {
        gather(Kind::AllSettled, "Promise::all_settled", promises, Ok, Ok)
    }

    /// `Promise.any`: the first value. If all reject, so does this, with their errors as its
    /// [`causes`](Error::causes).
    #[track_caller]
    pub fn any(promises: impl IntoIterator<Item = Promise<T>>) -> Promise<T> {
        let at = Location::caller();
        let sort = |result| match result {
            Ok(value) => Err(Ok(value)),
            Err(error) => Ok(error),
        };
        gather(Kind::Any, "Promise::any", promises, sort, move |errors| {
            let error = Error::at(at.into(), "All promises were rejected");
            Err(error.named("AggregateError").caused_by(errors))
        })
    }

    /// `Promise.race`: the first result. With no inputs it never settles.
    #[track_caller]
    pub fn race(promises: impl IntoIterator<Item = Promise<T>>) -> Promise<T> {
        let at = Location::caller();
        let (winner, resolver) = Promise::pending(Origin::Call("Promise::race", at));
        for promise in promises {
            let resolver = resolver.clone();
            promise.react(Kind::Race, at, winner.key(), move |result| resolver.settle(result));
        }
        winner
    }
}

/// What the inputs have given so far.
struct Gathered<Item, U, Finish> {
    items: RefCell<Items<Item>>,
    /// One extra while the inputs are still being listed, which also settles an empty list.
    missing: Cell<usize>,
    end: Cell<Option<(Resolver<U>, Finish)>>,
}

/// Inputs often settle in their own order, and then `in_order` is the answer as it stands.
struct Items<Item> {
    in_order: Vec<Item>,
    /// By index, from the first that came out of turn.
    others: Vec<Option<Item>>,
}

/// `sort` makes of each result an item to keep (`Ok`), or the whole answer (`Err`). If it keeps
/// them all, `finish` makes the answer from the items.
#[track_caller]
fn gather<T: Clone + 'static, Item: 'static, U: Clone + 'static, Finish>(
    kind: Kind,
    name: &'static str,
    promises: impl IntoIterator<Item = Promise<T>>,
    sort: impl Fn(Result<T, Error>) -> Result<Item, Result<U, Error>> + Copy + 'static,
    finish: Finish,
) -> Promise<U>
where
    Finish: FnOnce(Vec<Item>) -> Result<U, Error> + 'static,
{
    let at = Location::caller();
    let (answer, resolver) = Promise::pending(Origin::Call(name, at));
    let promises = promises.into_iter();
    let in_order = Vec::with_capacity(with_headroom(promises.size_hint().0));
    let gathered = Shared::new(Gathered {
        items: RefCell::new(Items { in_order, others: Vec::new() }),
        missing: Cell::new(1),
        end: Cell::new(Some((resolver, finish))),
    });
    for (index, promise) in promises.enumerate() {
        gathered.missing.update(|missing| missing + 1);
        let gathered = gathered.clone();
        promise.react(kind, at, answer.key(), move |result| match sort(result) {
            Ok(item) => {
                gathered.items.borrow_mut().put(index, item);
                gathered.count_one();
            }
            Err(answer) => gathered.end_with(|_| answer),
        });
    }
    gathered.count_one();
    answer
}

/// An `await` clones the list, so two are freed together. glibc returns memory to the system when it
/// has twice its largest block to spare, and the next batch would then spend most of its time getting
/// that back. With headroom in one of them, the two come to less.
fn with_headroom(items: usize) -> usize {
    items.saturating_add(items / 8)
}

impl<Item, U: Clone + 'static, Finish: FnOnce(Vec<Item>) -> Result<U, Error>>
    Gathered<Item, U, Finish>
{
    fn count_one(&self) {
        self.missing.update(|missing| missing - 1);
        if self.missing.get() == 0 {
            self.end_with_items();
        }
    }

    #[cold]
    fn end_with_items(&self) {
        self.end_with(|finish| {
            let items = self.items.borrow_mut().take();
            finish(items)
        });
    }

    /// Only the first call does anything.
    fn end_with(&self, answer: impl FnOnce(Finish) -> Result<U, Error>) {
        if let Some((resolver, finish)) = self.end.take() {
            resolver.settle(answer(finish));
        }
    }
}

impl<Item> Items<Item> {
    fn put(&mut self, index: usize, item: Item) {
        if index == self.in_order.len() {
            self.in_order.push(item);
        } else {
            self.put_out_of_turn(index, item);
        }
    }

    #[inline(never)]
    fn put_out_of_turn(&mut self, index: usize, item: Item) {
        if index >= self.others.len() {
            self.others.resize_with(index + 1, || None);
        }
        self.others[index] = Some(item);
    }

    fn take(&mut self) -> Vec<Item> {
        if !self.others.is_empty() {
            self.in_order.extend(self.others.drain(..).flatten());
        }
        std::mem::take(&mut self.in_order)
    }
}
