//! A table whose values never move, so that one can be in use while others come and go.

use std::array;
use std::cell::{Cell, UnsafeCell};
use std::ptr::NonNull;

use super::free_list::is_in_one_page;
use super::spare;
use super::table::Key;

/// How many slots are made at a time. It is few, so that a small loop is quick to build.
const CHUNK: usize = 16;

/// A value is never dropped before the table is. Its slot is only marked as vacant, and the same
/// value is handed out again later. So its fields are `Cell`s, which its next user fills in.
///
/// The invariants: each pointer is a leaked box that only `Drop` frees, and no method calls unknown
/// code while it borrows `chunks`.
pub(crate) struct StableTable<T: AsRef<Cell<Key>> + 'static> {
    chunks: UnsafeCell<Vec<NonNull<[T; CHUNK]>>>,
    /// The key that the next value will get. Its slot is one past the end when none is vacant.
    next_key: Cell<Key>,
    /// The value that was handed out last. Many are removed before the next is needed, so this one
    /// is then set aside with its next key, which saves listing its slot and looking it up again.
    newest: Cell<Option<NonNull<T>>>,
    set_aside: Cell<Option<NonNull<T>>>,
    /// Chunks that an earlier table on this thread has left.
    spares: Cell<Vec<Box<[T; CHUNK]>>>,
}

/// A value holds its own key, which is what `AsRef` gives. In a vacant slot, that field holds the
/// key to give out after this slot's. That names another slot, so no key finds a vacant one.
impl<T: AsRef<Cell<Key>>> StableTable<T> {
    /// Gives a vacant slot's value a new key.
    #[inline(always)]
    pub fn occupy(&self) -> &T
    where
        T: Default,
    {
        if let Some(value) = self.set_aside.take() {
            // SAFETY: it came from `at`.
            return unsafe { value.as_ref() };
        }
        let value = match self.at(self.next_key.get().slot()) {
            Some(value) => value,
            None => self.grow(),
        };
        self.next_key.set(value.as_ref().replace(self.next_key.get()));
        self.newest.set(Some(value.into()));
        value
    }

    /// Makes the key of `value`, which is in use, go stale.
    #[inline(always)]
    pub fn vacate(&self, value: &T) {
        let key = value.as_ref();
        match key.get().next_use() {
            Some(next) if self.newest.get() == Some(value.into()) => {
                key.set(next);
                self.set_aside.set(self.newest.get());
            }
            Some(next) => key.set(self.next_key.replace(next)),
            // A slot that has run out of generations is not used again.
            None => key.set(Key::NOWHERE),
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.at(key.slot()).filter(|value| value.as_ref().get() == key)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        let slots = (0..).map_while(|slot| Some((slot, self.at(slot)?)));
        let in_use = |&(slot, value): &(u32, &T)| {
            value.as_ref().get().slot() == slot && self.set_aside.get() != Some(value.into())
        };
        slots.filter(in_use).map(|(_, value)| value)
    }

    #[inline(always)]
    fn at(&self, slot: u32) -> Option<&T> {
        // SAFETY: nobody else is using the list, and the borrow ends here.
        let chunks = unsafe { &*self.chunks.get() };
        if slot as usize / CHUNK >= chunks.len() {
            std::hint::cold_path();
            return None;
        }
        let chunk = chunks[slot as usize / CHUNK];
        // SAFETY: the chunk lives as long as the table, and nobody has a `&mut` to it.
        Some(&unsafe { chunk.as_ref() }[slot as usize % CHUNK])
    }

    /// Adds a chunk, and gives the value that `next_key` now names.
    #[cold]
    #[inline(never)]
    fn grow(&self) -> &T
    where
        T: Default,
    {
        let first = self.next_key.get().slot();
        assert!(first < 1 << 30, "a loop cannot hold a billion of anything");
        let mut spares = self.spares.take();
        if first as usize == spare::LARGE {
            spares = spare::take().unwrap_or_default();
        }
        let chunk = spares.pop().unwrap_or_else(|| Box::new(array::from_fn(|_| T::default())));
        self.spares.set(spares);
        self.next_key.set(Key::new(first + CHUNK as u32, 1));
        for (value, slot) in chunk.iter().zip(first..first + CHUNK as u32).rev() {
            let is_usable = is_in_one_page(NonNull::from(value).cast(), size_of::<T>());
            let link = is_usable.then(|| self.next_key.replace(Key::new(slot, 1)));
            value.as_ref().set(link.unwrap_or(Key::NOWHERE));
        }
        // SAFETY: nobody else is using the list, and the borrow ends here.
        unsafe { &mut *self.chunks.get() }.push(NonNull::from(Box::leak(chunk)));
        self.at(self.next_key.get().slot()).expect("it has just been added")
    }
}

impl<T: AsRef<Cell<Key>>> Default for StableTable<T> {
    fn default() -> Self {
        StableTable {
            chunks: UnsafeCell::default(),
            next_key: Cell::new(Key::new(0, 1)),
            newest: Cell::default(),
            set_aside: Cell::default(),
            spares: Cell::default(),
        }
    }
}

impl<T: AsRef<Cell<Key>>> Drop for StableTable<T> {
    fn drop(&mut self) {
        let is_large = self.chunks.get_mut().len() * CHUNK > spare::LARGE;
        let is_worth_keeping = is_large && self.iter().next().is_none();
        let mut chunks = self.spares.take();
        // SAFETY: each was leaked from a box, and every reference into it borrowed the table.
        let unleak = |chunk: NonNull<_>| unsafe { Box::from_raw(chunk.as_ptr()) };
        chunks.extend(self.chunks.get_mut().drain(..).rev().map(unleak));
        if is_worth_keeping {
            spare::keep_the_larger(chunks);
        }
    }
}
