//! Values under keys that go stale safely.

use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::spare::Recycled;

/// A slot, and which of its uses is meant. So the key of a value that has gone finds nothing, even
/// when its slot has been used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    generation: NonZero<u32>,
}

/// A key that can be read from any thread, and changed.
pub(crate) struct AtomicKey(AtomicU64);

impl AtomicKey {
    pub fn new(key: Key) -> AtomicKey {
        let atomic = AtomicKey(AtomicU64::new(0));
        atomic.set(key);
        atomic
    }

    #[inline(always)]
    pub fn set(&self, key: Key) {
        self.0.store(u64::from(key.generation.get()) << 32 | u64::from(key.slot), Relaxed);
    }

    #[inline(always)]
    pub fn get(&self) -> Key {
        let bits = self.0.load(Relaxed);
        let generation = NonZero::new((bits >> 32) as u32).expect("a whole key was stored");
        Key { slot: bits as u32, generation }
    }
}

/// Besides a key, a bare slot number indexes it, for an owner who knows that the slot is in use.
pub(crate) struct Table<T: 'static> {
    slots: Recycled<Slot<T>>,
    /// The length of `slots` when none is vacant.
    first_vacant: u32,
    len: usize,
}

struct Slot<T> {
    generation: NonZero<u32>,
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
        let new = || Slot { generation: NonZero::<u32>::MIN, next_vacant: slot + 1, value: None };
        let entry = match self.slots.get_mut(slot as usize) {
            Some(entry) => entry,
            None => self.slots.push(new),
        };
        // A vacant slot has nothing to drop.
        std::mem::forget(entry.value.replace(ManuallyDrop::into_inner(value)));
        self.first_vacant = entry.next_vacant;
        self.len += 1;
        Key { slot, generation: entry.generation }
    }

    #[inline(always)]
    pub fn remove(&mut self, key: Key) -> Option<T> {
        let entry = self.slots.get_mut(key.slot as usize)?;
        let value = entry.value.take_if(|_| entry.generation == key.generation)?;
        // A slot that has run out of generations is not used again.
        if let Some(next) = entry.generation.checked_add(1) {
            entry.generation = next;
            entry.next_vacant = std::mem::replace(&mut self.first_vacant, key.slot);
        }
        self.len -= 1;
        Some(value)
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&T> {
        let entry = self.slots.get(key.slot as usize)?;
        entry.value.as_ref().filter(|_| entry.generation == key.generation)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        let entry = self.slots.get_mut(key.slot as usize)?;
        entry.value.as_mut().filter(|_| entry.generation == key.generation)
    }

    /// The key of whatever is in a slot now, or will be next.
    #[inline(always)]
    pub fn key_at(&self, slot: u32) -> Key {
        Key { slot, generation: self.slots[slot as usize].generation }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        let used = (0..).zip(self.slots.iter()).filter_map(|(slot, entry)| {
            Some((Key { slot, generation: entry.generation }, entry.value.as_ref()?))
        });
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
