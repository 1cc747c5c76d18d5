//! A `Waker` that is a [`Held`].
//!
//! `std::task::Wake` does this safely, but it hears only of the last reference to be dropped. The
//! loop keeps one for itself, to make the next clone from, so it must hear of the last but one.
//!
//! The argument: the waker's pointer is one strong reference from `Arc::into_raw`. Waking by value
//! and dropping take it back, and the other two only borrow it. `Held` is `Send` and `Sync`.

use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::task::{RawWaker, RawWakerVTable, Waker};

use crate::task::waker::Held;

/// A `static`, because `will_wake` compares its address.
static HELD: RawWakerVTable = RawWakerVTable::new(clone, wake, wake_by_ref, release);

impl From<Held> for Waker {
    #[inline]
    fn from(held: Held) -> Waker {
        // SAFETY: the module's argument.
        unsafe { Waker::from_raw(into_raw(held)) }
    }
}

#[inline]
fn into_raw(held: Held) -> RawWaker {
    fn may_cross_threads(_: &(impl Send + Sync)) {}
    may_cross_threads(&held);
    RawWaker::new(Arc::into_raw(held.into_handle()).cast(), &HELD)
}

/// # Safety
/// The pointer came from [`into_raw`]. The result may be dropped only in the waker's stead.
unsafe fn from_raw(pointer: *const ()) -> Held {
    // SAFETY: the caller's promise.
    Held::new(unsafe { Arc::from_raw(pointer.cast()) })
}

unsafe fn clone(pointer: *const ()) -> RawWaker {
    // SAFETY: the module's argument.
    into_raw(Held::clone(&ManuallyDrop::new(unsafe { from_raw(pointer) })))
}

unsafe fn wake(pointer: *const ()) {
    // SAFETY: the module's argument.
    unsafe { from_raw(pointer) }.wake();
}

unsafe fn wake_by_ref(pointer: *const ()) {
    // SAFETY: the module's argument.
    ManuallyDrop::new(unsafe { from_raw(pointer) }).wake();
}

unsafe fn release(pointer: *const ()) {
    // SAFETY: the module's argument.
    drop(unsafe { from_raw(pointer) });
}
