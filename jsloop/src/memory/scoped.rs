//! A reference that a thread-local can hold, for as long as a call lasts.

use std::cell::Cell;
use std::ptr;
#[cfg(not(loom))]
use std::thread::LocalKey;

#[cfg(loom)]
use loom::thread::LocalKey;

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

    /// As [`with`](Self::with), for one in a thread-local.
    #[inline(always)]
    pub fn with_local<R>(key: &'static LocalKey<Self>, action: impl FnOnce(Option<&T>) -> R) -> R {
        // Unlike `with`, `try_with` is inlined even without LTO, as long as `action` stays outside.
        let pointer = key.try_with(|scoped| scoped.0.get()).unwrap_or(ptr::null());
        // SAFETY: by the invariant the value outlives this call, and `action` cannot keep it longer.
        action(unsafe { pointer.as_ref() })
    }

    #[inline(always)]
    pub fn with<R>(&self, action: impl FnOnce(Option<&T>) -> R) -> R {
        // SAFETY: by the invariant the value outlives this call, and `action` cannot keep it longer.
        action(unsafe { self.0.get().as_ref() })
    }
}
