//! Two things that the loop and `explain` tell each other outside the spans.

use std::cell::Cell;

thread_local! {
    static CLOCK_WAS_READ: Cell<bool> = const { Cell::new(false) };
    static WANTS_DETAIL: Cell<bool> = const { Cell::new(true) };
}

/// The program reads the clock. So a number that it prints next may differ from run to run, and
/// `explore` does not count that as another order.
#[inline]
pub fn clock_read() {
    CLOCK_WAS_READ.set(true);
}

#[cfg(feature = "explain")]
pub(crate) fn was_clock_read() -> bool {
    CLOCK_WAS_READ.get()
}

#[cfg(feature = "explain")]
pub(crate) fn forget_clock_read() {
    CLOCK_WAS_READ.set(false);
}

/// Whether variables and values are worth describing. They are not while the recorder folds a
/// flood, or once it is full.
pub fn wants_detail() -> bool {
    WANTS_DETAIL.get()
}

#[cfg(feature = "explain")]
pub(crate) fn want_detail(wanted: bool) {
    WANTS_DETAIL.set(wanted);
}
