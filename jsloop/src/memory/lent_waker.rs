//! A `Waker` that points into the stack, so that a poll costs no allocation and no atomic.
//!
//! The argument: only a `&Waker` is handed out, and only for the length of [`lend`], so its pointer
//! to the [`Loan`] is always good. Nobody can wake it by value or drop it. A clone is a different,
//! ordinary waker that owns what it needs.
//!
//! The reference may cross threads, and a `Loan` may not. So the loan is given only to a caller who
//! shows a reference to its [`Core`], which never leaves its thread. Anybody else reads just the
//! address of that core, which never changes, and the loan's `strays`, which are `Sync`.

use std::mem::ManuallyDrop;
use std::ptr;
use std::task::{Context, RawWaker, RawWakerVTable, Waker};

use crate::event_loop::{Core, try_with_current};
use crate::task::loan::Loan;
use crate::task::stray::Strays;

/// A `static`, so that its address tells these wakers from all others.
static LENT: RawWakerVTable = RawWakerVTable::new(clone, owned, wake_by_ref, owned);

#[inline(always)]
pub(crate) fn lend<R>(loan: &Loan<'_>, during: impl FnOnce(&mut Context<'_>) -> R) -> R {
    // SAFETY: the module's argument.
    let waker = ManuallyDrop::new(unsafe { Waker::new(ptr::from_ref(loan).cast(), &LENT) });
    during(&mut Context::from_waker(&waker))
}

/// The loan behind a waker, if `core` lent it.
#[inline(always)]
pub(crate) fn loan_of<'a>(waker: &'a Waker, core: &Core) -> Option<&'a Loan<'a>> {
    // SAFETY: only `lend` uses this table, and the result lives no longer than the reference.
    ptr::eq(waker.vtable(), &LENT).then(|| unsafe { if_lent_by(waker.data(), core) })?
}

/// # Safety
/// `loan` points to a `Loan` that lives for `'a`.
#[inline(always)]
unsafe fn if_lent_by<'a>(loan: *const (), core: &Core) -> Option<&'a Loan<'a>> {
    let loan = loan.cast::<Loan<'a>>();
    // SAFETY: the caller's promise, and the module's argument.
    unsafe { ptr::eq((*loan).core, core).then(|| &*loan) }
}

/// Calls `here` on the loan's own thread, and `elsewhere` on any other.
///
/// # Safety
/// `loan` is the pointer of a lent waker.
unsafe fn visit<R>(loan: *const (), here: fn(&Loan<'_>) -> R, elsewhere: fn(&Strays) -> R) -> R {
    fn shared<T: Sync>(value: &T) -> &T {
        value
    }
    // SAFETY: the module's argument.
    try_with_current(|core| unsafe {
        match core.and_then(|core| if_lent_by(loan, core)) {
            Some(loan) => here(loan),
            None => elsewhere(shared(&(*loan.cast::<Loan<'_>>()).strays)),
        }
    })
}

unsafe fn clone(loan: *const ()) -> RawWaker {
    // SAFETY: only lent wakers use this table.
    let own = ManuallyDrop::new(unsafe { visit(loan, |loan| loan.keep(), Strays::waker) });
    RawWaker::new(own.data(), own.vtable())
}

unsafe fn wake_by_ref(loan: *const ()) {
    // SAFETY: only lent wakers use this table.
    unsafe { visit(loan, |loan| loan.wake(), |strays| strays.waker().wake()) }
}

fn owned(_: *const ()) {
    unreachable!("a lent waker is never owned");
}
