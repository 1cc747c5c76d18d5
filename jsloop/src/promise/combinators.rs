//! `all`, `allSettled`, `race` and `any`.
//!
//! Each attaches one reaction to every input, which also marks it as handled. So the result settles
//! one microtask after the input that decides it, and the other inputs carry on regardless.

use std::cell::RefCell;
use std::panic::Location;

use super::outcome::Resolution;
use super::{Promise, Resolver};
use crate::error::Error;
use crate::raw::Shared;
use crate::spans::{Kind, is_watched};
use crate::state::try_current;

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
        gather("Promise::all", promises, |result| result.map_err(Err), Ok)
    }

    /// `Promise.allSettled`: every result, in input order. It never rejects.
    #[track_caller]
    pub fn all_settled(
        promises: impl IntoIterator<Item = Promise<T>>,
    ) -> Promise<Vec<Result<T, Error>>> {
        gather("Promise::all_settled", promises, Ok, Ok)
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
        gather("Promise::any", promises, sort, move |errors| {
            let error = Error::at(at.into(), "All promises were rejected");
            Err(error.named("AggregateError").caused_by(errors))
        })
    }

    /// `Promise.race`: the first result. With no inputs it never settles.
    #[track_caller]
    pub fn race(promises: impl IntoIterator<Item = Promise<T>>) -> Promise<T> {
        let (winner, resolver) = Promise::with_resolvers();
        for promise in promises {
            let resolver = resolver.clone();
            let finish = move |result| resolver.follow(Resolution::from(result));
            label("Promise::race");
            promise.react(Kind::Combinator, Location::caller(), finish);
        }
        winner
    }
}

/// What the inputs have given so far.
struct Gathered<Item, U, Finish> {
    items: Vec<Option<Item>>,
    /// One extra while the inputs are still being listed, which also settles an empty list.
    missing: usize,
    end: Option<(Resolver<U>, Finish)>,
}

/// `sort` makes of each result an item to keep (`Ok`), or the whole answer (`Err`). If it keeps
/// them all, `finish` makes the answer from the items.
#[track_caller]
fn gather<T: Clone + 'static, Item: 'static, U: Clone + 'static, Finish>(
    name: &'static str,
    promises: impl IntoIterator<Item = Promise<T>>,
    sort: impl Fn(Result<T, Error>) -> Result<Item, Result<U, Error>> + Copy + 'static,
    finish: Finish,
) -> Promise<U>
where
    Finish: FnOnce(Vec<Item>) -> Result<U, Error> + 'static,
{
    let (answer, resolver) = Promise::with_resolvers();
    let promises = promises.into_iter();
    let items = Vec::with_capacity(promises.size_hint().0);
    let shared =
        Shared::new(RefCell::new(Gathered { items, missing: 1, end: Some((resolver, finish)) }));
    for (index, promise) in promises.enumerate() {
        let mut gathered = shared.borrow_mut();
        gathered.items.push(None);
        gathered.missing += 1;
        drop(gathered);
        let shared = shared.clone();
        label(name);
        promise.react(Kind::Combinator, Location::caller(), move |result| match sort(result) {
            Ok(item) => {
                shared.borrow_mut().items[index] = Some(item);
                count_one(&shared);
            }
            Err(answer) => {
                let end = shared.borrow_mut().end.take();
                if let Some((resolver, _)) = end {
                    resolver.follow(answer.into());
                }
            }
        });
    }
    count_one(&shared);
    answer
}

#[inline]
fn count_one<Item, U: Clone + 'static>(
    shared: &RefCell<Gathered<Item, U, impl FnOnce(Vec<Item>) -> Result<U, Error>>>,
) {
    let mut gathered = shared.borrow_mut();
    gathered.missing -= 1;
    if gathered.missing == 0
        && let Some((resolver, finish)) = gathered.end.take()
    {
        let items = std::mem::take(&mut gathered.items).into_iter();
        drop(gathered);
        resolver.follow(finish(items.map(|item| item.expect("none is missing")).collect()).into());
    }
}

/// Names the next reaction in the trace.
#[inline]
fn label(name: &str) {
    if is_watched() {
        try_current().inspect(|core| core.spans.name_next(|| name.into()));
    }
}
