//! A promise is made, waited on, resolved and settled.

use std::any::{Any, type_name};

use super::{Spans, UNWATCHED, WorkId, if_watched};
use crate::error::Error;
use crate::position::Position;

/// Names a promise in the trace. Its address will do, since each promise that is made binds its
/// key afresh. The key 0 stands for no promise.
pub type PromiseKey = u64;

/// What made a promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Maker {
    /// A call, such as `new Promise`, `then` or `fetch`.
    Call,
    /// A call of an async function.
    AsyncFunction,
    /// `await` or `Promise.resolve`, to wrap a thenable or the promise of a subclass.
    Wrapper,
    /// The language or the host, for its own use. The views do not draw it.
    Internal,
}

impl Maker {
    fn name(self) -> &'static str {
        match self {
            Maker::Call => "call",
            Maker::AsyncFunction => "asyncFunction",
            Maker::Wrapper => "wrapper",
            Maker::Internal => "internal",
        }
    }
}

impl Spans {
    /// `call` is what the program wrote to make it, or an async function's name.
    pub fn promise_made(
        &self,
        promise: PromiseKey,
        maker: Maker,
        call: &str,
        at: impl Into<Position>,
    ) {
        let at = self.engine_position_or(at.into());
        event!(self, "promise", promise, maker = maker.name(), call, %at, column = at.column);
    }

    /// Corrects what [`promise_made`](Self::promise_made) said.
    pub fn promise_is(
        &self,
        promise: PromiseKey,
        maker: Maker,
        call: &str,
        at: impl Into<Position>,
    ) {
        let at = self.engine_position_or(at.into());
        event!(self, "promise_is", promise, maker = maker.name(), call, %at, column = at.column);
    }

    pub fn promise_named(&self, promise: PromiseKey, name: &str) {
        event!(self, "named", promise, name);
    }

    /// This comes before the promise's reactions are queued.
    pub fn promise_settled(&self, promise: PromiseKey, rejected: bool, value: &str) {
        let state = if rejected { "rejected" } else { "fulfilled" };
        event!(self, "settle", promise, state, value);
    }

    /// As [`promise_settled`](Self::promise_settled), for a Rust value.
    pub fn settled<T: 'static>(&self, promise: PromiseKey, result: Result<&T, &Error>) {
        if_watched(|| match result {
            Ok(value) => self.promise_settled(promise, false, &preview(value, type_name::<T>())),
            Err(error) => self.promise_settled(promise, true, error.message()),
        });
    }

    /// A promise is resolved with the promise `leader`, or with some other thenable.
    pub fn promise_follows(&self, promise: PromiseKey, leader: PromiseKey) {
        event!(self, "follows", promise, leader);
    }

    /// Something tries to resolve a promise that is resolved already.
    pub fn resolve_ignored(&self, promise: PromiseKey) {
        event!(self, "ignored", promise);
    }

    /// Work is attached to the promise `on`, pending or not, and its result goes to `settles`.
    pub fn waits(&self, id: WorkId, on: PromiseKey, settles: PromiseKey) {
        if id != UNWATCHED {
            event!(self, "wait", id, cause = self.running.get(), promise = on, settles);
        }
    }
}

/// A promise's value need not be `Debug`. So the common types are shown, and the others are named.
fn preview(value: &dyn Any, type_name: &str) -> String {
    macro_rules! show {
        ($($type:ty),*) => {$(
            if let Some(value) = value.downcast_ref::<$type>() {
                return format!("{value:?}");
            }
        )*};
    }
    show!((), bool, char, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64);
    let text = value.downcast_ref::<String>().map(String::as_str);
    match text.or(value.downcast_ref::<&str>().copied()) {
        Some(text) => format!("{:?}", &text[..text.floor_char_boundary(100)]),
        None => format!("<{}>", without_paths(type_name)),
    }
}

/// `Vec<String>` for `alloc::vec::Vec<alloc::string::String>`.
fn without_paths(type_name: &str) -> String {
    let pieces = type_name.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
    pieces.filter_map(|piece| piece.rsplit("::").next()).collect()
}

#[cfg(test)]
mod tests {
    use std::any::type_name_of_val;

    fn preview<T: 'static>(value: T) -> String {
        super::preview(&value, type_name_of_val(&value))
    }

    #[test]
    fn a_common_value_is_shown_and_any_other_is_named() {
        assert_eq!([preview(7), preview("a"), preview(())], ["7", "\"a\"", "()"]);
        assert_eq!(preview(vec![(String::new(), 1u8)]), "<Vec<(String, u8)>>");
    }
}
