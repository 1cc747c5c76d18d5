//! Boxes whose memory comes from the free list.

use std::alloc::Layout;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::ptr::NonNull;

use super::free_list;

/// The sole owner of a `T` in a free-list block.
pub(super) struct Boxed<T>(NonNull<T>, PhantomData<T>);

impl<T> Boxed<T> {
    #[inline(always)]
    pub fn new(value: T) -> Self {
        Boxed(free_list::store(value), PhantomData)
    }

    #[inline(always)]
    pub fn into_inner(self) -> T {
        let block = ManuallyDrop::new(self).0;
        // SAFETY: we own the value and its block, and with `Drop` disarmed each is taken once.
        unsafe {
            let value = block.read();
            free_list::release(block.cast(), Layout::new::<T>());
            value
        }
    }
}

impl<T> Drop for Boxed<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: we own the value and its block.
        unsafe { destroy::<T>(self.0.cast()) }
    }
}

/// Drops a value where it lies, and frees its block. If the destructor panics, the block leaks.
///
/// It makes no `&T`. A suspended future may hold a `&mut` to a part of itself, which a shared
/// reference to the whole would invalidate before its destructor had used it.
///
/// # Safety
/// The block came from `free_list::store` and holds a live `T`, which nobody uses afterwards.
#[inline]
pub(super) unsafe fn destroy<T>(block: NonNull<u8>) {
    // SAFETY: the caller's promise.
    unsafe {
        block.cast::<T>().drop_in_place();
        free_list::release(block, Layout::new::<T>());
    }
}

/// A future that never moves again, although this handle to it may.
pub(crate) struct Pinned<F>(Boxed<F>);

impl<F> Pinned<F> {
    // Forced inline only when optimising. In a debug build it would enlarge each stack frame of a
    // recursion of async functions.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(future: F) -> Self {
        Pinned(Boxed::new(future))
    }

    #[inline(always)]
    pub fn as_mut(&mut self) -> Pin<&mut F> {
        // SAFETY: `&mut self` makes the access unique. `Pinned` has no way to move its value out,
        // and drops it in place before the block is reused, which is what pinning promises.
        unsafe { Pin::new_unchecked(self.0.0.as_mut()) }
    }
}
