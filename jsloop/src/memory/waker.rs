//! A `Waker` made from an `Arc`, as the standard one is, that also says when it is cloned.
//!
//! The argument: a waker's pointer is one strong reference from `Arc::into_raw`. Waking by value
//! and dropping take that back, and the other two only borrow it.

use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::task::{RawWaker, RawWakerVTable, Wake, Waker};

pub(crate) trait ObservedWake: Wake + Send + Sync + 'static {
    fn was_cloned(&self);
}

pub(crate) fn observed_waker<W: ObservedWake>(waker: Arc<W>) -> Waker {
    // SAFETY: the module's argument.
    unsafe { Waker::from_raw(into_raw(waker)) }
}

/// Never inlined, so that there is one copy of the table: `will_wake` compares its address.
#[inline(never)]
fn into_raw<W: ObservedWake>(waker: Arc<W>) -> RawWaker {
    let table =
        const { &RawWakerVTable::new(clone::<W>, wake::<W>, wake_by_ref::<W>, release::<W>) };
    RawWaker::new(Arc::into_raw(waker).cast(), table)
}

unsafe fn clone<W: ObservedWake>(pointer: *const ()) -> RawWaker {
    // SAFETY: the module's argument.
    let waker = ManuallyDrop::new(unsafe { Arc::<W>::from_raw(pointer.cast()) });
    waker.was_cloned();
    into_raw(Arc::clone(&waker))
}

unsafe fn wake<W: ObservedWake>(pointer: *const ()) {
    // SAFETY: the module's argument.
    unsafe { Arc::<W>::from_raw(pointer.cast()) }.wake();
}

unsafe fn wake_by_ref<W: ObservedWake>(pointer: *const ()) {
    // SAFETY: the module's argument.
    ManuallyDrop::new(unsafe { Arc::<W>::from_raw(pointer.cast()) }).wake_by_ref();
}

unsafe fn release<W>(pointer: *const ()) {
    // SAFETY: the module's argument.
    drop(unsafe { Arc::<W>::from_raw(pointer.cast()) });
}
