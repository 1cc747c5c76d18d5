//! Values under keys that go stale safely.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU32, Ordering};

use slab::Slab;

/// Tells the loops of a process apart.
pub(crate) type LoopId = u32;

/// A serial number is its loop's id followed by this many bits of count.
const COUNT_BITS: u32 = 40;

/// An id that is never 0, and comes round again only after sixteen million loops.
pub(crate) fn next_loop_id() -> LoopId {
    static BUILT: AtomicU32 = AtomicU32::new(0);
    BUILT.fetch_add(1, Ordering::Relaxed) % ((1 << (64 - COUNT_BITS)) - 1) + 1
}

#[inline]
pub(crate) fn owner_of(serial: u64) -> LoopId {
    (serial >> COUNT_BITS) as LoopId
}

/// Where a loop's serial numbers start: far from every other loop's, so that a handle from one
/// loop matches nothing in another.
pub(crate) fn first_serial(owner: LoopId) -> u64 {
    u64::from(owner) << COUNT_BITS
}

/// A slot, and the serial number of the value that was put there. Slots are reused and serial
/// numbers are not, so the key of a value that has gone finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    pub serial: u64,
}

pub(crate) struct Table<T> {
    slots: Slab<(u64, T)>,
    last_serial: u64,
}

impl<T> Table<T> {
    pub fn new(owner: LoopId) -> Self {
        Table { slots: Slab::new(), last_serial: first_serial(owner) }
    }

    /// The key that the next value will get.
    #[inline]
    pub fn next_key(&self) -> Key {
        Key { slot: self.slots.vacant_key() as u32, serial: self.last_serial + 1 }
    }

    #[inline]
    pub fn insert(&mut self, value: T) -> Key {
        let key = self.next_key();
        self.last_serial = key.serial;
        self.slots.insert((key.serial, value));
        key
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let (serial, value) = self.slots.get_mut(key.slot as usize)?;
        (*serial == key.serial).then_some(value)
    }

    #[inline]
    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get_mut(key)?;
        Some(self.slots.remove(key.slot as usize).1)
    }

    #[inline]
    pub fn key_at(&self, slot: u32) -> Key {
        Key { slot, serial: self.slots[slot as usize].0 }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        self.slots
            .iter()
            .map(|(slot, (serial, value))| (Key { slot: slot as u32, serial: *serial }, value))
    }

    pub fn keys(&self) -> Vec<Key> {
        // A slab that was once large takes long to walk even when it is empty.
        self.iter().map(|(key, _)| key).take(self.len()).collect()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: u32) -> &T {
        &self.slots[slot as usize].1
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        &mut self.slots[slot as usize].1
    }
}
