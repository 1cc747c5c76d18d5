//! Which entry expires first? A hierarchical timer wheel answers without keeping them sorted.
//!
//! Write each expiry, in milliseconds, as a number in base 64. The wheel has a level for each digit
//! and a bucket for each value of that digit. An entry lies at the highest digit in which it differs
//! from the cursor, which is the time that the wheel has reached. In base 10, with the cursor at 352:
//!
//! ```text
//! hundreds   [4] 417, 480    [9] 903
//! tens       [6] 361, 365
//! ones       [4] 354         [7] 357
//! reached    352
//! ```
//!
//! So the first bucket of the lowest level holds the earliest entries. When its time comes the cursor
//! moves there, and its entries are filed again, each at least one level lower. Only those in the
//! cursor's own millisecond are ever sorted. Adding and removing are O(1), and an entry moves at
//! most once per level.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use crate::clock::{MILLISECOND, Nanos};
use crate::memory::Table;

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
/// Enough digits for any [`Nanos`], so the wheel never wraps round.
const LEVELS: usize = 8;

pub(crate) type WheelKey = u32;

/// Entries leave by expiry, and among equals by who was scheduled first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    expiry: Nanos,
    sequence: u64,
}

#[derive(Clone, Copy)]
enum Location {
    InBucket { bucket: u16, index: u32 },
    Reached,
}

struct Entry<T> {
    rank: Rank,
    location: Location,
    value: T,
}

#[derive(Default)]
struct Bucket {
    keys: Vec<WheelKey>,
    /// Nothing here expires sooner. Removing an entry leaves it as it was.
    earliest: Nanos,
}

pub(crate) struct Wheel<T: 'static> {
    entries: Table<Entry<T>>,
    /// Level by level; grown on demand, since most loops set few timers.
    buckets: Vec<Bucket>,
    /// One bit for each bucket that has entries.
    occupied: [u64; LEVELS],
    cursor: u64,
    /// The entries at or before the cursor, in order. One that has since left is skipped.
    reached: VecDeque<(Rank, WheelKey)>,
    last_sequence: u64,
}

impl<T> Wheel<T> {
    pub fn new() -> Self {
        Wheel {
            entries: Table::default(),
            buckets: Vec::new(),
            occupied: [0; LEVELS],
            cursor: 0,
            reached: VecDeque::new(),
            last_sequence: 0,
        }
    }

    pub fn insert(&mut self, expiry: Nanos, value: T) -> WheelKey {
        let rank = self.next_rank(expiry);
        let key = self.entries.insert(Entry { rank, location: Location::Reached, value }).slot();
        self.file_in_order(key);
        key
    }

    /// Gives an entry a new expiry, behind all others that have the same one.
    pub fn reschedule(&mut self, key: WheelKey, expiry: Nanos) {
        self.take_out(key);
        self.entries[key].rank = self.next_rank(expiry);
        self.file_in_order(key);
    }

    pub fn remove(&mut self, key: WheelKey) -> T {
        self.take_out(key);
        self.entries.remove(self.entries.key_at(key)).expect("it is in the wheel").value
    }

    /// The first entry, if it has expired by `now`. It stays in the wheel.
    #[inline]
    pub fn first_due(&mut self, now: Nanos) -> Option<WheelKey> {
        loop {
            if let Some((rank, key)) = self.first_reached() {
                return (rank.expiry <= now).then_some(key);
            }
            let bucket =
                self.first_bucket().filter(|&bucket| self.buckets[bucket].earliest <= now)?;
            self.move_cursor_to(bucket);
        }
    }

    /// How long it is safe to sleep: nothing expires before this. It can be too soon when entries
    /// were removed, but it is after `now` unless an entry is due.
    #[inline]
    pub fn earliest(&mut self, now: Nanos) -> Option<Nanos> {
        if self.is_empty() {
            return None;
        }
        self.first_due(now);
        match self.first_reached() {
            Some((rank, _)) => Some(rank.expiry),
            None => self.first_bucket().map(|bucket| self.buckets[bucket].earliest),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn next_rank(&mut self, expiry: Nanos) -> Rank {
        self.last_sequence += 1;
        Rank { expiry, sequence: self.last_sequence }
    }

    fn first_reached(&mut self) -> Option<(Rank, WheelKey)> {
        loop {
            let (rank, key) = *self.reached.front()?;
            if self.entries.get(self.entries.key_at(key)).is_some_and(|entry| entry.rank == rank) {
                return Some((rank, key));
            }
            self.reached.pop_front();
        }
    }

    fn first_bucket(&self) -> Option<usize> {
        let level = self.occupied.iter().position(|&bits| bits != 0)?;
        Some(level * BUCKETS + self.occupied[level].trailing_zeros() as usize)
    }

    #[inline(never)]
    fn move_cursor_to(&mut self, bucket: usize) {
        self.cursor = self.buckets[bucket].earliest / MILLISECOND;
        self.occupied[bucket / BUCKETS] &= !(1 << (bucket % BUCKETS));
        let mut keys = std::mem::take(&mut self.buckets[bucket].keys);
        for key in keys.drain(..) {
            if let Some(rank) = self.file(key) {
                self.reached.push_back((rank, key));
            }
        }
        self.buckets[bucket].keys = keys;
        if self.reached.len() > 1 {
            self.reached.make_contiguous().sort_unstable();
        }
    }

    fn file_in_order(&mut self, key: WheelKey) {
        if let Some(rank) = self.file(key) {
            let index = self.reached.partition_point(|&(other, _)| other < rank);
            self.reached.insert(index, (rank, key));
        }
    }

    /// Puts an entry in its bucket, or gives its rank if the cursor has reached it.
    #[inline]
    fn file(&mut self, key: WheelKey) -> Option<Rank> {
        let entry = &mut self.entries[key];
        let expiry = entry.rank.expiry;
        let Some(number) = bucket_for(expiry / MILLISECOND, self.cursor) else {
            entry.location = Location::Reached;
            return Some(entry.rank);
        };
        if number >= self.buckets.len() {
            self.buckets.resize_with(number + 1, Bucket::default);
        }
        let bucket = &mut self.buckets[number];
        bucket.earliest = if bucket.keys.is_empty() { expiry } else { bucket.earliest.min(expiry) };
        entry.location =
            Location::InBucket { bucket: number as u16, index: bucket.keys.len() as u32 };
        bucket.keys.push(key);
        self.occupied[number / BUCKETS] |= 1 << (number % BUCKETS);
        None
    }

    fn take_out(&mut self, key: WheelKey) {
        let location @ Location::InBucket { bucket, index } = self.entries[key].location else {
            return;
        };
        let bucket = usize::from(bucket);
        let keys = &mut self.buckets[bucket].keys;
        keys.swap_remove(index as usize);
        if let Some(&moved) = keys.get(index as usize) {
            self.entries[moved].location = location;
        } else if keys.is_empty() {
            self.occupied[bucket / BUCKETS] &= !(1 << (bucket % BUCKETS));
        }
    }
}

/// The bucket for a millisecond that lies beyond the cursor.
#[inline]
fn bucket_for(millisecond: u64, cursor: u64) -> Option<usize> {
    (millisecond > cursor).then(|| {
        let level = (millisecond ^ cursor).ilog2() / DIGIT_BITS;
        level as usize * BUCKETS + (millisecond >> (level * DIGIT_BITS)) as usize % BUCKETS
    })
}

impl<T> Index<WheelKey> for Wheel<T> {
    type Output = T;

    #[inline]
    fn index(&self, key: WheelKey) -> &T {
        &self.entries[key].value
    }
}

impl<T> IndexMut<WheelKey> for Wheel<T> {
    #[inline]
    fn index_mut(&mut self, key: WheelKey) -> &mut T {
        &mut self.entries[key].value
    }
}

#[cfg(test)]
mod tests;
