//! Who hears the spans: the thread's `tracing` subscriber, and any listeners on the side.
//!
//! A thread has one subscriber. When a program that is being explained installs its own, the
//! explainer moves to the side, so that both hear everything.

use std::cell::RefCell;

use tracing::span::EnteredSpan;
use tracing::{Dispatch, Span, dispatcher};

thread_local! {
    static ON_THE_SIDE: RefCell<Vec<Dispatch>> = const { RefCell::new(Vec::new()) };
}

/// How many listen on the side.
pub(crate) fn on_the_side() -> usize {
    // A loop that is kept in another thread-local may outlive this one.
    ON_THE_SIDE.try_with(|listeners| listeners.borrow().len()).unwrap_or(0)
}

#[cfg(feature = "explain")]
pub(crate) fn add_on_the_side(listener: Dispatch) {
    ON_THE_SIDE.with_borrow_mut(|listeners| listeners.push(listener));
}

/// Forgets all but the first `count`.
#[cfg(feature = "explain")]
pub(crate) fn keep_on_the_side(count: usize) {
    ON_THE_SIDE.with_borrow_mut(|listeners| listeners.truncate(count));
}

/// Runs `run` with nobody listening.
#[cfg(feature = "explain")]
pub(crate) fn unheard<R>(run: impl FnOnce() -> R) -> R {
    let listeners = ON_THE_SIDE.take();
    let result = dispatcher::with_default(&Dispatch::none(), run);
    ON_THE_SIDE.set(listeners);
    result
}

/// Calls `emit` once for each who listens, with that one as the subscriber.
pub(super) fn tell(mut emit: impl FnMut()) {
    emit();
    for index in 0..on_the_side() {
        let listener = ON_THE_SIDE.with_borrow(|listeners| listeners[index].clone());
        dispatcher::with_default(&listener, &mut emit);
    }
}

/// One span, open for each who listens.
pub(super) struct Entered {
    _first: Option<EnteredSpan>,
    _others: Vec<EnteredSpan>,
}

/// Enters the span that `make` makes, for each who listens.
pub(super) fn enter(make: impl Fn() -> Span) -> Entered {
    let (mut first, mut others) = (None, Vec::new());
    tell(|| others.extend(first.replace(make().entered())));
    Entered { _first: first, _others: others }
}
