//! Numbered slots that are reused: linked lists without pointers.
//!
//! The `slab` crate does this too, but it moves whole values in and out. Here a slot is claimed and
//! then filled in where it lies, which halves the cost of calling an async function.

use std::ops::{Index, IndexMut};

use super::spare::Recycled;

#[derive(Default)]
pub(crate) struct Arena<T: 'static> {
    slots: Recycled<T>,
    /// The slots that nobody has.
    free: Recycled<u32>,
}

impl<T: Default> Arena<T> {
    /// A slot that still holds whatever its last user left.
    #[inline(always)]
    pub fn claim(&mut self) -> u32 {
        if let Some(slot) = self.free.pop() {
            return slot;
        }
        let slot = self.slots.len();
        // One number is left over, for those who need to say "none".
        assert!(slot < u32::MAX as usize, "a loop cannot hold four billion of anything");
        self.slots.push(T::default);
        slot as u32
    }

    #[inline(always)]
    pub fn release(&mut self, slot: u32) {
        self.free.push(|| slot);
    }

    #[inline(always)]
    pub fn get_mut(&mut self, slot: u32) -> Option<&mut T> {
        self.slots.get_mut(slot as usize)
    }

    /// Every slot, claimed or not.
    pub fn slots(&self) -> &[T] {
        &self.slots
    }

    pub fn slots_mut(&mut self) -> &mut [T] {
        &mut self.slots
    }

    /// How many are claimed.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        &self.slots[slot as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.slots[slot as usize]
    }
}

/// Fills a place that is known to be empty, without the check for something to drop.
#[inline(always)]
pub(crate) fn fill<T>(place: &mut Option<T>, value: T) {
    debug_assert!(place.is_none());
    std::mem::forget(place.replace(value));
}
