//! A value for each depth of a recursion, which is kept for the next call that goes as deep.

use std::cell::Cell;
use std::iter::successors;
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

/// Each call also names its subject, an `S`, which code further in can ask for.
///
/// The invariants: each level is a leaked box that only `Drop` frees; all but the first hold a value,
/// which only the call that made it the innermost uses; and the innermost level's subject comes from
/// the reference of that call, or is null in the first level.
pub(crate) struct Levels<T, S> {
    innermost: Cell<NonNull<Level<T, S>>>,
}

#[repr(C)] // With the value first, one register serves for it and for its level.
struct Level<T, S> {
    value: MaybeUninit<T>,
    subject: *const S,
    /// In the first level this dangles.
    outer: NonNull<Level<T, S>>,
    inner: Option<NonNull<Level<T, S>>>,
}

impl<T, S> Levels<T, S> {
    /// Lends `during` the value of the next depth. If that is new, `make` makes it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<R>(
        &self,
        subject: &S,
        make: impl FnOnce() -> T,
        during: impl FnOnce(&mut T) -> R,
    ) -> R {
        struct Leave<'a, T, S>(&'a Levels<T, S>, NonNull<Level<T, S>>);
        impl<T, S> Drop for Leave<'_, T, S> {
            #[inline(always)]
            fn drop(&mut self) {
                // SAFETY: every level is live, and this reads only its link.
                self.0.innermost.set(unsafe { (*self.1.as_ptr()).outer });
            }
        }
        let outer = self.innermost.get();
        // SAFETY: likewise.
        let level = match unsafe { (*outer.as_ptr()).inner } {
            Some(level) => level,
            None => {
                std::hint::cold_path();
                // SAFETY: it is live.
                unsafe { Level::add_inside(outer, make) }
            }
        };
        self.innermost.set(level);
        let _leave = Leave(self, level);
        // SAFETY: it is not the first level, and until `_leave` any other call goes deeper.
        during(unsafe {
            (*level.as_ptr()).subject = subject;
            (*level.as_ptr()).value.assume_init_mut()
        })
    }

    /// Shows `look` the subject of the innermost call in progress.
    #[inline(always)]
    pub fn with_subject<R>(&self, look: impl FnOnce(Option<&S>) -> R) -> R {
        // SAFETY: by the invariants it outlives this call, and `look` cannot keep it longer.
        look(unsafe { (*self.innermost.get().as_ptr()).subject.as_ref() })
    }

    /// Where the value lies that the innermost call was lent. Outside any call, no value lies there.
    #[inline(always)]
    pub fn innermost_address(&self) -> usize {
        self.innermost.get().addr().get()
    }
}

impl<T, S> Level<T, S> {
    fn leak(value: MaybeUninit<T>, outer: NonNull<Self>) -> NonNull<Self> {
        Box::leak(Box::new(Level { value, subject: ptr::null(), outer, inner: None })).into()
    }

    /// # Safety
    /// `outer` is live.
    #[inline(never)]
    unsafe fn add_inside(outer: NonNull<Self>, make: impl FnOnce() -> T) -> NonNull<Self> {
        let level = Level::leak(MaybeUninit::new(make()), outer);
        // SAFETY: the caller's promise. This writes only its link.
        unsafe { (*outer.as_ptr()).inner = Some(level) };
        level
    }
}

impl<T, S> Default for Levels<T, S> {
    fn default() -> Self {
        Levels { innermost: Cell::new(Level::leak(MaybeUninit::uninit(), NonNull::dangling())) }
    }
}

impl<T, S> Drop for Levels<T, S> {
    fn drop(&mut self) {
        // SAFETY: no call is in progress, so the innermost is the first. Each box is taken back once.
        let unleak = |level: NonNull<Level<T, S>>| unsafe { Box::from_raw(level.as_ptr()) };
        let levels =
            successors(Some(unleak(self.innermost.get())), |level| level.inner.map(unleak));
        // SAFETY: all but the first hold a value.
        levels.skip(1).for_each(|mut level| unsafe { level.value.assume_init_drop() });
    }
}
