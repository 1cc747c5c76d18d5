//! Who hears the spans: the thread's `tracing` subscriber, and any listeners on the side.
//!
//! A thread has one subscriber. When a program that is being explained installs its own, the
//! explainer moves to the side, so that both hear everything.
//!
//! `tracing`'s quick check is for the whole process, so a test that records itself would take every
//! other thread off the fast path. A thread that finds that nobody listens to *it* therefore stops
//! asking, until its next turn or until it makes a subscriber.

use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

use tracing::span::EnteredSpan;
use tracing::{Dispatch, Level, Span, dispatcher};

thread_local! {
    static ON_THE_SIDE: RefCell<Vec<Dispatch>> = const { RefCell::new(Vec::new()) };
    static NOBODY_LISTENS: Cell<bool> = const { Cell::new(false) };
}

/// A subscriber that hears nothing, but calls [`ask_again`] when another is made. The first
/// recording puts it up, and until then no thread stops asking.
pub(crate) static DOORBELL: OnceLock<Dispatch> = OnceLock::new();

#[inline(always)]
pub(super) fn is_known_that_nobody_listens() -> bool {
    NOBODY_LISTENS.get()
}

/// Finds out whether anybody listens to this thread.
#[cold]
#[inline(never)]
pub(super) fn does_anybody_listen() -> bool {
    let somebody = on_the_side() > 0 || tracing::enabled!(target: "jsloop", Level::TRACE);
    NOBODY_LISTENS.set(!somebody && DOORBELL.get().is_some());
    somebody
}

/// Somebody may have begun to listen.
#[inline]
pub(crate) fn ask_again() {
    NOBODY_LISTENS.set(false);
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

/// Forgets a listener before its time.
#[cfg(feature = "explain")]
pub(crate) fn remove_from_the_side(is_it: impl Fn(&Dispatch) -> bool) {
    ON_THE_SIDE.with_borrow_mut(|listeners| listeners.retain(|listener| !is_it(listener)));
}

/// Runs `run` with nobody listening.
pub(crate) fn unheard<R>(run: impl FnOnce() -> R) -> R {
    let listeners = ON_THE_SIDE.take();
    let result = dispatcher::with_default(&Dispatch::none(), run);
    ON_THE_SIDE.set(listeners);
    ask_again();
    result
}

/// Calls `emit` once for each who listens, with that one as the subscriber.
pub(super) fn tell(mut emit: impl FnMut()) {
    emit();
    // From the back, since one may leave as it is told.
    for index in (0..on_the_side()).rev() {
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
