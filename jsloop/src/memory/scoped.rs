//! A reference that can be found from anywhere on a thread, for as long as a call lasts.

use std::cell::Cell;
use std::ptr;

use crate::os::LocalKey;

/// The invariant: the pointer is null, or comes from the reference of a [`set`](Self::set) that is
/// still running further up this thread's stack.
pub(crate) struct Scoped<T>(Cell<*const T>);

impl<T> Scoped<T> {
    pub const fn new() -> Self {
        Scoped(Cell::new(ptr::null()))
    }

    pub fn set<R>(key: &'static LocalKey<Self>, value: &T, during: impl FnOnce() -> R) -> R {
        struct Restore<T: 'static>(&'static LocalKey<Scoped<T>>, *const T);
        impl<T> Drop for Restore<T> {
            fn drop(&mut self) {
                self.0.with(|scoped| scoped.0.set(self.1));
            }
        }
        let _restore = Restore(key, key.with(|scoped| scoped.0.replace(value)));
        during()
    }

    #[inline(always)]
    pub fn with<R>(key: &'static LocalKey<Self>, action: impl FnOnce(Option<&T>) -> R) -> R {
        // Unlike `with`, `try_with` is inlined even without LTO.
        let pointer = key.try_with(|scoped| scoped.0.get()).unwrap_or(ptr::null());
        // SAFETY: by the invariant the value outlives this call, and `action` cannot keep it longer.
        action(unsafe { pointer.as_ref() })
    }
}
