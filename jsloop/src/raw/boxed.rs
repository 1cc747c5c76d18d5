//! Boxes whose memory comes from the free list.

use std::alloc::Layout;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::pin::Pin;
use std::ptr::NonNull;
use std::task::{Context, Poll};

use super::free_list;

/// The sole owner of a `T` in a free-list block.
pub(super) struct Boxed<T: ?Sized>(NonNull<T>, PhantomData<T>);

impl<T> Boxed<T> {
    #[inline]
    pub fn new(value: T) -> Self {
        Boxed(free_list::place(value), PhantomData)
    }

    #[inline]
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

/// A future of any type, pinned in a free-list block.
pub(crate) struct BoxedFuture(Boxed<dyn Future<Output = ()>>);

impl BoxedFuture {
    #[inline]
    pub fn new(future: impl Future<Output = ()> + 'static) -> Self {
        BoxedFuture(Boxed(free_list::place(future), PhantomData))
    }

    #[inline]
    pub fn poll(&mut self, context: &mut Context<'_>) -> Poll<()> {
        // SAFETY: `&mut self` makes the access unique. An unsized `Boxed` has no way to move its
        // value out and drops it in place, which is what pinning promises.
        unsafe { Pin::new_unchecked(self.0.0.as_mut()) }.poll(context)
    }
}
