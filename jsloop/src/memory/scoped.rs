//! A reference that a thread-local can hold, for as long as a call lasts.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr;
#[cfg(not(loom))]
use std::thread::LocalKey;

#[cfg(loom)]
use loom::thread::LocalKey;

/// The invariant: the pointer is null, or comes from the reference of a `set` or a
/// [`Loan::make_all`] that is still running further up this thread's stack.
#[repr(transparent)]
pub(crate) struct Scoped<T>(Cell<*const T>);

impl<T> Scoped<T> {
    pub const fn new() -> Self {
        Scoped(Cell::new(ptr::null()))
    }

    #[cfg(jsloop_plain)]
    pub fn set<R>(&self, value: &T, during: impl FnOnce() -> R) -> R {
        struct Restore<'a, T>(&'a Scoped<T>, *const T);
        impl<T> Drop for Restore<'_, T> {
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }
        let _restore = Restore(self, self.0.replace(value));
        during()
    }

    /// Shows `action` what one in a thread-local holds.
    #[inline(always)]
    pub fn with_local<R>(key: &'static LocalKey<Self>, action: impl FnOnce(Option<&T>) -> R) -> R {
        // Unlike `with`, `try_with` is inlined even without LTO, as long as `action` stays outside.
        let pointer = key.try_with(|scoped| scoped.0.get()).unwrap_or(ptr::null());
        // SAFETY: by the invariant the value outlives this call, and `action` cannot keep it longer.
        action(unsafe { pointer.as_ref() })
    }

    #[cfg(jsloop_plain)]
    pub fn with<R>(&self, action: impl FnOnce(Option<&T>) -> R) -> R {
        // SAFETY: by the invariant the value outlives this call, and `action` cannot keep it longer.
        action(unsafe { self.0.get().as_ref() })
    }
}

impl<T> Default for Scoped<T> {
    fn default() -> Self {
        Scoped::new()
    }
}

/// A value, and the thread-local to lend it to. Loans of different types can be made in one call,
/// where nested calls of `Scoped::set` would fill every backtrace.
pub(crate) struct Loan<'a> {
    to: *const Scoped<()>,
    /// While the loan is made, what the thread-local held before.
    value: *const (),
    lender: PhantomData<&'a ()>,
}

impl<'a> Loan<'a> {
    pub fn new<T>(to: &'static LocalKey<Scoped<T>>, value: &'a T) -> Loan<'a> {
        let (to, value) = (to.with(ptr::from_ref).cast(), ptr::from_ref(value).cast());
        Loan { to, value, lender: PhantomData }
    }

    /// Lends every value for as long as `during` runs.
    pub fn make_all<const N: usize>(mut loans: [Loan<'a>; N], during: &mut dyn FnMut()) {
        struct Restore<'a, 'b>(&'b mut [Loan<'a>]);
        impl Drop for Restore<'_, '_> {
            fn drop(&mut self) {
                self.0.iter_mut().rev().for_each(Loan::swap);
            }
        }
        loans.iter_mut().for_each(Loan::swap);
        let _restore = Restore(&mut loans);
        during();
    }

    fn swap(&mut self) {
        // SAFETY: a loan stays on its thread, where a thread-local with no destructor lasts to the
        // end. Every `Scoped` is one thin pointer, and this one gets only pointers to its own type.
        self.value = unsafe { &*self.to }.0.replace(self.value);
    }
}
