//! A reference that a thread-local can hold, for as long as a call lasts.

use std::cell::Cell;
use std::ptr;

/// The invariant: the pointer is null, or comes from the reference of a [`set`](Self::set) that is
/// still running further up this thread's stack.
pub(crate) struct Scoped<T>(Cell<*const T>);

impl<T> Scoped<T> {
    pub const fn new() -> Self {
        Scoped(Cell::new(ptr::null()))
    }

    #[inline(always)]
    pub fn set<R>(&self, value: &T, during: impl FnOnce() -> R) -> R {
        struct Restore<'a, T>(&'a Scoped<T>, *const T);
        impl<T> Drop for Restore<'_, T> {
            #[inline(always)]
            fn drop(&mut self) {
                self.0.0.set(self.1);
            }
        }
        let _restore = Restore(self, self.0.replace(value));
        during()
    }

    #[inline(always)]
    pub fn with<R>(&self, action: impl FnOnce(Option<&T>) -> R) -> R {
        // SAFETY: by the invariant the value outlives this call, and `action` cannot keep it longer.
        action(unsafe { self.0.get().as_ref() })
    }
}
