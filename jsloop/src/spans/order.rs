//! Every span and event has a number, `seq`, which says where it belongs in the thread's story.
//!
//! The numbers rise, except in a report that is dated back. That one repeats an earlier number, and
//! belongs just after whatever else has it.

use std::cell::Cell;

thread_local! {
    static LAST: Cell<u64> = const { Cell::new(0) };
    static DATED_BACK: Cell<Option<Mark>> = const { Cell::new(None) };
}

/// A moment in the story that the spans tell: the number of the latest span or event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark(pub u64);

/// The present moment, for a later [`as_of`].
pub fn mark() -> Mark {
    Mark(LAST.get())
}

/// Whatever `report` reports counts as having happened just after `mark`.
pub fn as_of<R>(mark: Mark, report: impl FnOnce() -> R) -> R {
    let outer = DATED_BACK.replace(Some(mark));
    let result = report();
    DATED_BACK.set(outer);
    result
}

/// The number for a new span or event.
pub(super) fn next() -> u64 {
    let Mark(number) = DATED_BACK.get().unwrap_or_else(|| {
        LAST.set(LAST.get() + 1);
        mark()
    });
    number
}
