//! A reference count whose memory comes from the free list.

use std::alloc::Layout;
use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr::NonNull;

use super::{boxed, free_list};

/// `Rc` without weak references. The block lives while `owners`, the number of `Shared`s that
/// point to it, is above zero; `NonNull` keeps them all on one thread.
pub(crate) struct Shared<T>(NonNull<Counted<T>>, PhantomData<Counted<T>>);

struct Counted<T> {
    owners: Cell<usize>,
    value: T,
}

impl<T> Shared<T> {
    #[inline(always)]
    pub fn new(value: T) -> Self {
        Shared(free_list::store(Counted { owners: Cell::new(1), value }), PhantomData)
    }

    pub fn owners(&self) -> usize {
        self.counted().owners.get()
    }

    /// Takes the value if this is its only owner.
    #[inline(always)]
    pub fn try_unwrap(self) -> Result<T, Self> {
        if self.counted().owners.get() > 1 {
            return Err(self);
        }
        let block = ManuallyDrop::new(self).0;
        // SAFETY: this is the last owner, and with `Drop` disarmed the value and its block are each
        // taken once.
        unsafe {
            let value = (&raw const (*block.as_ptr()).value).read();
            free_list::release(block.cast(), Layout::new::<Counted<T>>());
            Ok(value)
        }
    }

    #[inline(always)]
    fn counted(&self) -> &Counted<T> {
        // SAFETY: this owner keeps the block alive, and nobody has a `&mut` to it.
        unsafe { self.0.as_ref() }
    }
}

impl<T> Clone for Shared<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        let owners = &self.counted().owners;
        owners.set(owners.get().wrapping_add(1));
        // Forgotten clones could otherwise wrap the count round to a use after free.
        if owners.get() == 0 {
            std::process::abort();
        }
        Shared(self.0, PhantomData)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.counted().value
    }
}

impl<T> Drop for Shared<T> {
    #[inline(always)]
    fn drop(&mut self) {
        let owners = &self.counted().owners;
        owners.set(owners.get() - 1);
        if owners.get() == 0 {
            // SAFETY: this was the last owner.
            unsafe { free(self.0) }
        }
    }
}

/// Out of line, so that dropping a handle is small enough to be inlined.
///
/// # Safety
/// Nobody owns the block any more.
#[inline(never)]
unsafe fn free<T>(block: NonNull<Counted<T>>) {
    // SAFETY: the caller's promise.
    unsafe { boxed::destroy::<Counted<T>>(block.cast()) }
}

// The value is never pinned, so the handle may move whatever `T` is.
impl<T> Unpin for Shared<T> {}
