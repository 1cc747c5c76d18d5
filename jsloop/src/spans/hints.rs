//! Two things that the loop and `explain` tell each other outside the spans.

use std::cell::Cell;

thread_local! {
    static CLOCK_WAS_READ: Cell<bool> = const { Cell::new(false) };
    static READ_IS_UNLOGGED: Cell<bool> = const { Cell::new(false) };
    static APPETITE: Cell<Appetite> = const { Cell::new(Appetite::Everything) };
}

/// The program reads the clock. So a number that it prints next may differ from run to run, and
/// `explore` does not count that as another order.
#[inline]
pub fn clock_read() {
    CLOCK_WAS_READ.set(true);
    READ_IS_UNLOGGED.set(true);
}

/// Whether the program has read the clock since this was last asked.
#[cfg(feature = "explain")]
pub(crate) fn take_clock_read() -> bool {
    READ_IS_UNLOGGED.take()
}

#[cfg(feature = "explain")]
pub(crate) fn was_clock_read() -> bool {
    CLOCK_WAS_READ.get()
}

#[cfg(feature = "explain")]
pub(crate) fn forget_clock_read() {
    CLOCK_WAS_READ.set(false);
}

/// How much the recorder still has a use for.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[cfg_attr(not(feature = "explain"), expect(dead_code, reason = "only a recorder asks for less"))]
pub(crate) enum Appetite {
    Prints,
    Callbacks,
    Calls,
    Everything,
}

#[cfg(feature = "explain")]
pub(crate) fn set_appetite(appetite: Appetite) {
    APPETITE.set(appetite);
}

/// Whether variables and values are worth describing. They are not while a flood is folded.
pub fn wants_detail() -> bool {
    APPETITE.get() == Appetite::Everything
}

/// Whether calls and statements are worth reporting. They are not once a fold has grown long, but
/// they are again as soon as something new ends it.
pub fn wants_calls() -> bool {
    APPETITE.get() >= Appetite::Calls
}

/// Whether anything is worth reporting. Once the trace is full, it keeps only what is printed.
pub fn wants_steps() -> bool {
    APPETITE.get() > Appetite::Prints
}
