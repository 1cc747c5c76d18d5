//! What a promise tells those who watch. Nothing here affects order.

use std::ptr;

use super::cell::PromiseCell;
use crate::current::{Part, part};
use crate::position::Caller;
use crate::spans::{Maker, PromiseKey, Spans, is_watched, may_be_watched};

part!(Spans);

/// The call that makes a promise, as a trace shows it.
#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// One that the program wrote, such as `then` or `sleep`.
    Call(&'static str, Caller),
    /// An async function, by the name of its future's type.
    AsyncFunction(&'static str, Caller),
    /// A promise that the program never sees.
    Hidden(Caller),
}

impl Origin {
    #[inline(always)]
    pub(super) fn at(self) -> Caller {
        let (Origin::Call(_, at) | Origin::AsyncFunction(_, at) | Origin::Hidden(at)) = self;
        at
    }
}

/// A promise is known by its address.
#[inline(always)]
pub(super) fn key<T>(cell: &PromiseCell<T>) -> PromiseKey {
    ptr::from_ref(cell).addr() as PromiseKey
}

#[inline(always)]
pub(super) fn made<T>(cell: &PromiseCell<T>, origin: Origin) {
    let key = key(cell);
    match origin {
        Origin::Call(call, at) => tell(move |spans| spans.promise_made(key, Maker::Call, call, at)),
        Origin::Hidden(at) => tell(move |spans| spans.promise_made(key, Maker::Internal, "", at)),
        Origin::AsyncFunction(future, at) => tell(move |spans| {
            let name = crate::spans::function_name(future).unwrap_or_default();
            spans.promise_made(key, Maker::AsyncFunction, name, at);
        }),
    }
}

#[inline(always)]
pub(super) fn settled<T: 'static>(cell: &PromiseCell<T>) {
    tell(move |spans| cell.peek().into_iter().for_each(|result| spans.settled(key(cell), result)));
}

#[inline(always)]
pub(super) fn follows<T>(follower: &PromiseCell<T>, leader: &PromiseCell<T>) {
    tell(move |spans| spans.promise_follows(key(follower), key(leader)));
}

#[inline(always)]
pub(super) fn resolve_ignored<T>(cell: &PromiseCell<T>) {
    tell(move |spans| spans.resolve_ignored(key(cell)));
}

/// A promise can be made and settled with no loop running, and then there is nobody to tell.
#[inline(always)]
fn tell(emit: impl FnOnce(&Spans)) {
    #[cold]
    #[inline(never)]
    fn out_of_line(emit: impl FnOnce(&Spans)) {
        Spans::try_with(|spans| spans.filter(|_| is_watched()).map(emit));
    }
    if may_be_watched() {
        out_of_line(emit);
    }
}
