//! Boxes whose memory comes from the free list.

use std::alloc::Layout;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::ptr::NonNull;

use super::free_list;

/// The sole owner of a `T` in a free-list block.
pub(super) struct Boxed<T: ?Sized>(NonNull<T>, PhantomData<T>);

impl<T> Boxed<T> {
    #[inline(always)]
    pub fn new(value: T) -> Self {
        Boxed(free_list::place(value), PhantomData)
    }

    #[inline(always)]
    pub fn into_inner(self) -> T {
        let pointer = ManuallyDrop::new(self).0;
        // SAFETY: we own the value and its block, and with `Drop` disarmed each is taken once.
        unsafe {
            let value = pointer.read();
            free_list::release(pointer.cast(), Layout::new::<T>());
            value
        }
    }
}

impl<T: ?Sized> Drop for Boxed<T> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: we own the value and its block. If its destructor panics, the block leaks.
        unsafe {
            let layout = Layout::for_value(self.0.as_ref());
            self.0.drop_in_place();
            free_list::release(self.0.cast(), layout);
        }
    }
}

/// A value that never moves again.
pub(crate) struct Pinned<T: ?Sized>(Boxed<T>);

/// A future of any type.
pub(crate) type BoxedFuture = Pinned<dyn Future<Output = ()>>;

impl<T> Pinned<T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(value: T) -> Self {
        Pinned(Boxed::new(value))
    }

    /// Forgets which future it is.
    #[inline(always)]
    pub fn erase(self) -> BoxedFuture
    where
        T: Future<Output = ()> + 'static,
    {
        Pinned(Boxed(ManuallyDrop::new(self).0.0, PhantomData))
    }
}

impl<T: ?Sized> Pinned<T> {
    #[inline(always)]
    pub fn as_mut(&mut self) -> Pin<&mut T> {
        // SAFETY: `&mut self` makes the access unique. `Pinned` has no way to move its value out,
        // and drops it in place before the block is reused, which is what pinning promises.
        unsafe { Pin::new_unchecked(self.0.0.as_mut()) }
    }
}
