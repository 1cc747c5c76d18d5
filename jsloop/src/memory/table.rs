//! Values under keys that go stale safely.

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::spare::Recycled;

/// A slot, and which of its uses is meant. So the key of a value that has gone finds nothing, even
/// when its slot has been used again.
///
/// The slot is the high half of one word. The low half is the generation, which is always odd.
/// So a later use of a slot has a greater key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(NonZero<u64>);

impl Key {
    /// It finds nothing in any table.
    pub const NOWHERE: Key = Key(NonZero::<u64>::MAX);

    #[inline(always)]
    pub(super) fn new(slot: u32, generation: u32) -> Key {
        Key::from_bits(u64::from(slot) << 32 | u64::from(generation))
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u64) -> Key {
        Key(NonZero::<u64>::MIN | bits)
    }

    #[inline(always)]
    pub(super) fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The same slot's next key, unless it has run out of generations.
    #[inline(always)]
    pub(super) fn next_use(self) -> Option<Key> {
        if self.generation() == u32::MAX {
            std::hint::cold_path();
            return None;
        }
        // SAFETY: an odd number is not zero.
        Some(Key(unsafe { NonZero::new_unchecked(self.0.get() + 2) }))
    }

    #[inline(always)]
    pub fn slot(self) -> u32 {
        (self.0.get() >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn generation(self) -> u32 {
        self.0.get() as u32
    }
}

/// A key that can be read from any thread, and changed.
pub(crate) struct AtomicKey(AtomicU64);

impl AtomicKey {
    pub fn new(key: Key) -> AtomicKey {
        AtomicKey(AtomicU64::new(key.to_bits()))
    }

    #[cfg(not(jsloop_plain))]
    #[inline(always)]
    pub fn set(&self, key: Key) {
        self.0.store(key.to_bits(), Relaxed);
    }

    #[inline(always)]
    pub fn get(&self) -> Key {
        Key::from_bits(self.0.load(Relaxed))
    }
}

/// Besides a key, a bare slot number indexes it, for an owner who knows that the slot is in use.
pub(crate) struct Table<T: 'static> {
    slots: Recycled<Slot<T>>,
    /// The length of `slots` when none is vacant.
    first_vacant: u32,
    len: usize,
}

/// The invariant: the generation is odd exactly when there is a value.
struct Slot<T> {
    generation: u32,
    next_vacant: u32,
    value: Option<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { slots: Recycled::default(), first_vacant: 0, len: 0 }
    }
}

impl<T> Table<T> {
    #[inline(always)]
    pub fn insert(&mut self, value: T) -> Key {
        // Were it to be dropped on a panic below, the value would first have to be set down in memory.
        let value = ManuallyDrop::new(value);
        let slot = self.first_vacant;
        let new = || Slot { generation: 0, next_vacant: slot + 1, value: None };
        let entry = match self.slots.get_mut(slot as usize) {
            Some(entry) => entry,
            None => self.slots.push(new),
        };
        // A vacant slot has nothing to drop.
        std::mem::forget(entry.value.replace(ManuallyDrop::into_inner(value)));
        entry.generation += 1;
        self.first_vacant = entry.next_vacant;
        self.len += 1;
        Key::new(slot, entry.generation)
    }

    #[inline(always)]
    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        let entry = &mut self.slots[key.slot() as usize];
        entry.generation = entry.generation.wrapping_add(1);
        // A slot that has run out of generations is not used again.
        if entry.generation != 0 {
            entry.next_vacant = std::mem::replace(&mut self.first_vacant, key.slot());
        }
        self.len -= 1;
        entry.value.take()
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&T> {
        let entry = self.slots.get(key.slot() as usize)?;
        if entry.generation != key.generation() {
            std::hint::cold_path();
            return None;
        }
        // SAFETY: a key's generation is odd, so the slot is in use.
        Some(unsafe { entry.value.as_ref().unwrap_unchecked() })
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.get(key)?;
        // SAFETY: `get` has found the value.
        Some(unsafe { self.slots[key.slot() as usize].value.as_mut().unwrap_unchecked() })
    }

    /// The key of whatever is in a slot. If it is vacant, the key finds nothing yet.
    #[inline(always)]
    pub fn key_at(&self, slot: u32) -> Key {
        Key::new(slot, self.slots[slot as usize].generation)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let slots = (0..).zip(self.slots.iter());
        let used =
            slots.filter_map(|(slot, entry)| Some((self.key_at(slot), entry.value.as_ref()?)));
        used.take(self.len)
    }

    pub fn keys(&self) -> Vec<Key> {
        self.iter().map(|(key, _)| key).collect()
    }

    /// Removes every value.
    pub fn take_all(&mut self) -> Vec<T> {
        self.keys().into_iter().filter_map(|key| self.remove(key)).collect()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, slot: u32) -> &T {
        self.slots[slot as usize].value.as_ref().expect("the slot is in use")
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, slot: u32) -> &mut T {
        self.slots[slot as usize].value.as_mut().expect("the slot is in use")
    }
}
