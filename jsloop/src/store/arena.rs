//! Numbered slots that are reused: linked lists without pointers.
//!
//! The `slab` crate does this too, but it moves whole values in and out. Here a slot is claimed and
//! then filled in where it lies, which halves the cost of calling an async function.

use std::ops::{Index, IndexMut};

use super::spare::Recycled;

/// How many slots are made at a time.
const STEP: usize = 32;

#[derive(Default)]
pub(crate) struct Arena<T: 'static> {
    slots: Recycled<T>,
    /// The first `vacant` of these are the slots that nobody has, the next to be claimed last.
    free: Recycled<u32>,
    vacant: usize,
}

impl<T: Default> Arena<T> {
    /// A slot that still holds whatever its last user left.
    #[inline(always)]
    pub fn claim(&mut self) -> u32 {
        if self.vacant == 0 {
            self.make_slots();
        }
        self.vacant -= 1;
        self.free[self.vacant]
    }

    #[inline(always)]
    pub fn release(&mut self, slot: u32) {
        if self.vacant == self.free.len() {
            self.lengthen_free_list();
        }
        self.free[self.vacant] = slot;
        self.vacant += 1;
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
        self.slots.len() - self.vacant
    }

    #[inline(never)]
    fn make_slots(&mut self) {
        let (start, end) = (self.slots.len(), self.slots.len() + STEP);
        // One number is left over, for those who need to say "none".
        assert!(end < u32::MAX as usize, "a loop cannot hold four billion of anything");
        self.slots.grow_to(end);
        (start..end).rev().for_each(|slot| self.release(slot as u32));
    }

    #[inline(never)]
    fn lengthen_free_list(&mut self) {
        self.free.grow_to(self.vacant + STEP);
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
