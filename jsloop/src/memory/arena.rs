//! Numbered slots that are reused: linked lists without pointers.
//!
//! The `slab` crate does this too, but it moves whole values in and out. Here a slot is claimed and
//! then filled in where it lies, so nothing is copied through the stack.

use std::ops::{Index, IndexMut};

use super::spare::Recycled;

/// No slot: the end of a list.
pub(crate) const NONE: u32 = u32::MAX;

/// While a slot is vacant, one of its own fields leads to the next vacant slot.
pub(crate) trait Vacancy {
    fn blank() -> Self;

    fn vacate(&mut self, next_vacant: u32);
    fn next_vacant(&self) -> u32;
}

pub(crate) struct Arena<T: 'static> {
    slots: Recycled<T>,
    first_vacant: u32,
    claimed: usize,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena { slots: Recycled::default(), first_vacant: NONE, claimed: 0 }
    }
}

impl<T: Vacancy> Arena<T> {
    /// A slot that still holds whatever its last user left.
    #[inline(always)]
    pub fn claim(&mut self) -> (u32, &mut T) {
        self.claimed += 1;
        let slot = self.first_vacant;
        // `NONE` is past the end, so one comparison does for both questions.
        if slot as usize >= self.slots.len() {
            return (self.slots.len() as u32, self.slots.push(T::blank));
        }
        let value = &mut self.slots[slot as usize];
        self.first_vacant = value.next_vacant();
        (slot, value)
    }

    /// Gives the slot once more, for the caller to take out whatever needs dropping.
    #[inline(always)]
    pub fn release(&mut self, slot: u32) -> &mut T {
        let value = &mut self.slots[slot as usize];
        value.vacate(std::mem::replace(&mut self.first_vacant, slot));
        self.claimed -= 1;
        value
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
        self.claimed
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
