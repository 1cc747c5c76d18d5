//! A value for each depth of a recursion, which is kept for the next call that goes as deep.

use std::cell::Cell;
use std::iter::successors;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// The invariants: each level is a leaked box that only `Drop` frees; all but the first hold a value;
/// and only the call of [`enter`](Self::enter) that made a level the innermost uses its value.
pub(crate) struct Levels<T> {
    innermost: Cell<NonNull<Level<T>>>,
}

struct Level<T> {
    value: MaybeUninit<T>,
    /// The first level has none, and this dangles.
    outer: NonNull<Level<T>>,
    inner: Option<NonNull<Level<T>>>,
}

impl<T> Levels<T> {
    /// Lends `during` the value of the next depth. If that is new, `make` makes it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<R>(&self, make: impl FnOnce() -> T, during: impl FnOnce(&mut T) -> R) -> R {
        struct Leave<'a, T>(&'a Levels<T>, NonNull<Level<T>>);
        impl<T> Drop for Leave<'_, T> {
            #[inline(always)]
            fn drop(&mut self) {
                // SAFETY: every level is live, and this reads only its link.
                self.0.innermost.set(unsafe { (*self.1.as_ptr()).outer });
            }
        }
        // SAFETY: likewise.
        let level = match unsafe { (*self.innermost.get().as_ptr()).inner } {
            Some(level) => level,
            None => {
                std::hint::cold_path();
                self.deepen(make)
            }
        };
        self.innermost.set(level);
        let _leave = Leave(self, level);
        // SAFETY: it is not the first level, and until `_leave` any other call goes deeper.
        during(unsafe { (*level.as_ptr()).value.assume_init_mut() })
    }

    /// Where the value lies that the innermost call was lent. Outside any call, no value lies there.
    #[inline(always)]
    pub fn innermost_address(&self) -> usize {
        // SAFETY: every level is live, and this reads nothing.
        unsafe { &raw const (*self.innermost.get().as_ptr()).value }.addr()
    }

    #[inline(never)]
    fn deepen(&self, make: impl FnOnce() -> T) -> NonNull<Level<T>> {
        let (value, outer) = (MaybeUninit::new(make()), self.innermost.get());
        let level = NonNull::from(Box::leak(Box::new(Level { value, outer, inner: None })));
        // SAFETY: every level is live, and this writes only its link.
        unsafe { (*outer.as_ptr()).inner = Some(level) };
        level
    }
}

impl<T> Default for Levels<T> {
    fn default() -> Self {
        let first = Level { value: MaybeUninit::uninit(), outer: NonNull::dangling(), inner: None };
        Levels { innermost: Cell::new(NonNull::from(Box::leak(Box::new(first)))) }
    }
}

impl<T> Drop for Levels<T> {
    fn drop(&mut self) {
        // SAFETY: no call is in progress, so the innermost is the first. Each box is taken back once.
        let unleak = |level: NonNull<Level<T>>| unsafe { Box::from_raw(level.as_ptr()) };
        let levels =
            successors(Some(unleak(self.innermost.get())), |level| level.inner.map(unleak));
        // SAFETY: all but the first hold a value.
        levels.skip(1).for_each(|mut level| unsafe { level.value.assume_init_drop() });
    }
}
