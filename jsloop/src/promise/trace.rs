//! What a promise tells those who watch. Nothing here affects order.

use std::ptr;

use super::cell::PromiseCell;
use crate::current::{Part, part};
use crate::position::Caller;
use crate::spans::{Maker, PromiseKey, Spans, function_name, is_watched, may_be_watched};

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

/// It may have been made fulfilled.
#[inline(always)]
pub(super) fn made<T: 'static>(cell: &PromiseCell<T>, origin: Origin) {
    // The parts travel as separate arguments so that they stay in registers.
    #[cold]
    #[inline(never)]
    fn out_of_line<T: 'static>(
        cell: &PromiseCell<T>,
        maker: Maker,
        name: &'static str,
        at: Caller,
    ) {
        let name = match maker {
            Maker::AsyncFunction => function_name(name).unwrap_or_default(),
            _ => name,
        };
        tell(|spans| spans.promise_made(key(cell), maker, name, at));
        settled(cell);
    }
    if may_be_watched() {
        let (maker, name) = match origin {
            Origin::Call(call, _) => (Maker::Call, call),
            Origin::AsyncFunction(future, _) => (Maker::AsyncFunction, future),
            Origin::Hidden(_) => (Maker::Internal, ""),
        };
        out_of_line(cell, maker, name, origin.at());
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

/// A resolver is used a second time, so `unused` is dropped.
#[cold]
#[inline(never)]
pub(super) fn resolve_ignored<T>(cell: &PromiseCell<T>, unused: impl Sized) {
    tell(move |spans| spans.resolve_ignored(key(cell)));
    drop(unused);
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
