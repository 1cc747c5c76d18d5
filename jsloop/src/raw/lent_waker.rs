//! A `Waker` that points into the stack, so that a poll costs no allocation and no atomic.
//!
//! The argument: only a `&Waker` is handed out, and only for the length of [`lend`], so its pointer
//! to the [`Loan`] is always good. Nobody can wake it by value or drop it. A clone is a different,
//! ordinary waker that owns what it needs. The reference may cross threads, and `Loan` is `Sync`.

use std::mem::ManuallyDrop;
use std::ptr;
use std::task::{RawWaker, RawWakerVTable, Waker};

use crate::remote::waker::Loan;

/// A `static`, so that its address tells these wakers from all others.
static LENT: RawWakerVTable = RawWakerVTable::new(clone, owned, wake_by_ref, owned);

#[inline(always)]
pub(crate) fn lend<R>(loan: &Loan<'_>, during: impl FnOnce(&Waker) -> R) -> R {
    fn must_be_sync(_: &impl Sync) {}
    must_be_sync(loan);
    // SAFETY: the module's argument.
    let waker = ManuallyDrop::new(unsafe { Waker::new(ptr::from_ref(loan).cast(), &LENT) });
    during(&waker)
}

/// The loan behind a waker, if it is one of ours.
#[inline(always)]
pub(crate) fn loan_of(waker: &Waker) -> Option<&Loan<'_>> {
    // SAFETY: only `lend` uses this table, and the result lives no longer than the reference.
    ptr::eq(waker.vtable(), &LENT).then(|| unsafe { &*waker.data().cast() })
}

unsafe fn clone(loan: *const ()) -> RawWaker {
    // SAFETY: the module's argument.
    let own = ManuallyDrop::new(unsafe { &*loan.cast::<Loan<'_>>() }.keep());
    RawWaker::new(own.data(), own.vtable())
}

unsafe fn wake_by_ref(loan: *const ()) {
    // SAFETY: the module's argument.
    unsafe { &*loan.cast::<Loan<'_>>() }.wake();
}

fn owned(_: *const ()) {
    unreachable!("a lent waker is never owned");
}
