//! Large arrays that a finished loop leaves for the next one on its thread.
//!
//! Fresh memory costs a page fault for every hundred jobs or so, which is more than running them.

use std::any::Any;
use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

/// Smaller arrays are left to the allocator, which keeps those itself.
pub(super) const LARGE: usize = 1024;

/// So that 31 bits can number the items, even after the array has doubled.
const MOST: usize = 1 << 30;

thread_local! {
    /// At most one array of each type.
    static SPARES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// A `Vec` that grows into the spare array if there is one, and becomes it when dropped.
pub(super) struct Recycled<T: 'static>(Vec<T>);

impl<T> Recycled<T> {
    #[inline(always)]
    pub fn push(&mut self, value: impl FnOnce() -> T) -> &mut T {
        let len = self.0.len();
        if len == self.0.capacity() {
            std::hint::cold_path();
            self.make_room();
        }
        // Unlike `Vec::push`, this makes the value only once there is room for it.
        // SAFETY: there is room for one more, and it is written before the length counts it.
        unsafe {
            let item = self.0.as_mut_ptr().add(len);
            item.write(value());
            self.0.set_len(len + 1);
            &mut *item
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) {
        assert!(self.0.len() < MOST, "a loop cannot hold a billion of anything");
        reserve(&mut self.0, 1);
    }
}

/// `Vec::reserve`, which moves a large array into the spare one if that has the room.
pub(super) fn reserve<T: 'static>(array: &mut Vec<T>, more: usize) {
    let needed = array.len() + more;
    if needed > array.capacity().max(LARGE)
        && let Some(mut spare) = take::<T>().filter(|spare| spare.capacity() >= needed)
    {
        spare.append(array);
        *array = spare;
    }
    array.reserve(more);
}

/// Empties the array, and keeps its memory if that is worth it.
pub(super) fn keep_if_large<T: 'static>(mut array: Vec<T>) {
    if array.capacity() > LARGE {
        array.clear();
        keep_the_larger(array);
    }
}

/// Makes `array` the spare one of its type, unless there is a larger.
pub(super) fn keep_the_larger<T: 'static>(array: Vec<T>) {
    if cfg!(not(jsloop_plain)) {
        let larger = take::<T>().filter(|spare| spare.capacity() > array.capacity());
        let _ =
            SPARES.try_with(|spares| spares.borrow_mut().push(Box::new(larger.unwrap_or(array))));
    }
}

pub(super) fn take<T: 'static>() -> Option<Vec<T>> {
    let taken = SPARES.try_with(|spares| {
        let mut spares = spares.borrow_mut();
        let index = spares.iter().position(|spare| spare.is::<Vec<T>>())?;
        spares.swap_remove(index).downcast().ok()
    });
    taken.ok()?.map(|spare| *spare)
}

impl<T> Drop for Recycled<T> {
    fn drop(&mut self) {
        keep_if_large(std::mem::take(&mut self.0));
    }
}

impl<T> Default for Recycled<T> {
    fn default() -> Self {
        Recycled(Vec::new())
    }
}

impl<T> Deref for Recycled<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Recycled<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
