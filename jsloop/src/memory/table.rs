//! Values under keys that go stale safely.

use std::ops::{Index, IndexMut};

use super::arena::{Arena, NONE, Vacancy};
use crate::key::{Key, LoopId, first_serial};

/// What a slot holds before its first use. `Default` would build it on the stack, and the processor
/// stalls on the copy from there.
pub(crate) trait Blank {
    const BLANK: Self;
}

impl<T> Blank for Option<T> {
    const BLANK: Self = None;
}

/// A vacant slot has a slot's number where its serial number was. That is too small to match a key.
impl<T: Blank> Vacancy for (u64, T) {
    #[inline(always)]
    fn blank() -> Self {
        const { (0, T::BLANK) }
    }

    #[inline(always)]
    fn vacate(&mut self, next_vacant: u32) {
        self.0 = next_vacant.into();
    }

    #[inline(always)]
    fn next_vacant(&self) -> u32 {
        self.0 as u32
    }
}

pub(crate) struct Table<T: 'static> {
    slots: Arena<(u64, T)>,
    last_serial: u64,
}

impl<T: Blank> Table<T> {
    pub fn new(owner: LoopId) -> Self {
        Table { slots: Arena::default(), last_serial: first_serial(owner) }
    }

    /// A new key, and its slot as the last user left it.
    #[inline(always)]
    pub fn claim(&mut self) -> (Key, &mut T) {
        self.last_serial += 1;
        let serial = self.last_serial;
        let (slot, value) = self.claim_for(serial);
        (Key { slot, serial }, value)
    }

    /// The same, for an owner that issues the serial numbers itself.
    #[inline(always)]
    pub fn claim_for(&mut self, serial: u64) -> (u32, &mut T) {
        let (slot, entry) = self.slots.claim();
        entry.0 = serial;
        (slot, &mut entry.1)
    }

    /// Gives the slot once more, for the caller to take out whatever needs dropping.
    #[inline(always)]
    pub fn release(&mut self, slot: u32) -> &mut T {
        &mut self.slots.release(slot).1
    }

    pub fn insert(&mut self, value: T) -> Key {
        let (key, place) = self.claim();
        *place = value;
        key
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get_mut(key)?;
        Some(std::mem::replace(self.release(key.slot), T::BLANK))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let (serial, value) = self.slots.get_mut(key.slot)?;
        (*serial == key.serial).then_some(value)
    }

    #[inline(always)]
    pub fn key_at(&self, slot: u32) -> Key {
        Key { slot, serial: self.slots[slot].0 }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let slots = (0..).zip(self.slots.slots());
        let keyed = slots.map(|(slot, (serial, value))| (Key { slot, serial: *serial }, value));
        keyed.filter(|(key, _)| key.serial > NONE.into()).take(self.len())
    }

    pub fn keys(&self) -> Vec<Key> {
        self.iter().map(|(key, _)| key).collect()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        &self.slots[slot].1
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.slots[slot].1
    }
}
