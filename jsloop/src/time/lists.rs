//! Why can a timer due at 60 ms run before one due at 30?
//!
//! Node does not order timers. It keeps a first-in first-out list for each *duration*, and orders
//! the lists by when their first timer is due (`lib/internal/timers.js`):
//!
//! ```text
//! wheel:  10 ms list, expiry 10:  a (due 10) → c (due 60)
//!         30 ms list, expiry 30:  b (due 30)
//! ```
//!
//! If the loop was blocked until 80, it runs all that is due in the first list before it looks at
//! the second: a, c, b. A browser has no lists, which here means that each timer is a list of one.

use std::collections::hash_map;

use rustc_hash::FxHashMap;

use super::wheel::{Wheel, WheelKey};
use crate::clock::{MILLISECOND, Nanos};
use crate::job::Job;
use crate::memory::{Key, Table};
use crate::queues::keep_alive::KeepingAlive;
use crate::spans::WorkId;

/// No timer, or no list.
const NONE: u32 = u32::MAX;

pub(super) struct TimerEntry {
    /// `None` while the callback runs.
    pub job: Option<Job>,
    pub work: WorkId,
    pub due: Nanos,
    /// In whole milliseconds.
    pub duration: u32,
    /// How many timer callbacks led to this one, itself included. Only a browser cares.
    pub depth: u8,
    keeps_alive: bool,
    /// These three are [`NONE`] when there is none. `Option`s would make a timer a sixth larger.
    list: WheelKey,
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy)]
struct List {
    /// `None` for a list of one.
    duration: Option<u32>,
    first: u32,
    last: u32,
}

pub(super) struct TimerLists {
    timers: Table<TimerEntry>,
    wheel: Wheel<List>,
    by_duration: FxHashMap<u32, WheelKey>,
    /// The list that a pass is working through, unless a callback has dropped it.
    open: Option<WheelKey>,
    keeping_alive: KeepingAlive,
    /// The loop need not wake for a timer before this.
    rest_until: Nanos,
}

impl TimerLists {
    pub fn new() -> Self {
        TimerLists {
            timers: Table::default(),
            wheel: Wheel::new(),
            by_duration: FxHashMap::default(),
            open: None,
            keeping_alive: KeepingAlive::default(),
            rest_until: 0,
        }
    }

    /// Adds a timer that is in no list yet.
    #[inline]
    pub fn add(&mut self, job: Job, work: WorkId, duration: u32, depth: u8) -> Key {
        let (job, keeps_alive, [list, previous, next]) =
            (Some(job), self.keeping_alive.add(), [NONE; 3]);
        let timer =
            TimerEntry { job, work, due: 0, duration, depth, keeps_alive, list, previous, next };
        self.timers.insert(timer)
    }

    /// A timer, unless it has ended.
    #[inline]
    pub fn get(&mut self, key: Key) -> Option<&mut TimerEntry> {
        self.timers.get_mut(key)
    }

    pub fn len(&self) -> usize {
        self.timers.len()
    }

    /// The timers that keep the loop alive, and when each is due.
    pub fn keeping_alive(&self) -> impl Iterator<Item = (Key, Nanos)> {
        self.timers.iter().filter(|(_, timer)| timer.keeps_alive).map(|(key, it)| (key, it.due))
    }

    /// Clears every timer, and hands over their callbacks.
    pub fn take_all(&mut self) -> Vec<Job> {
        self.timers.keys().into_iter().filter_map(|key| self.clear(key)).collect()
    }

    /// Starts a timer again, unless it has ended.
    pub fn rejoin_list(&mut self, key: Key, start: Nanos) {
        let Some(&mut TimerEntry { duration, .. }) = self.timers.get_mut(key) else { return };
        self.unlink(key.slot());
        self.join_list(key.slot(), duration, start);
    }

    /// Starts a timer from `start`, at the back of its duration's list.
    #[inline]
    pub fn join_list(&mut self, slot: u32, duration: u32, start: Nanos) {
        let due = start.saturating_add(Nanos::from(duration) * MILLISECOND);
        let list = match self.by_duration.entry(duration) {
            hash_map::Entry::Occupied(list) => *list.get(),
            hash_map::Entry::Vacant(room) => {
                let list = List { duration: Some(duration), first: NONE, last: NONE };
                *room.insert(self.wheel.insert(due, list))
            }
        };
        self.link(slot, list, due);
    }

    /// Starts a timer in a list of its own.
    pub fn stand_alone(&mut self, key: Key, due: Nanos) {
        let list = self.wheel.insert(due, List { duration: None, first: NONE, last: NONE });
        self.link(key.slot(), list, due);
    }

    /// `clearTimeout`. A list that loses its head keeps its expiry, and may later jump the queue.
    #[inline]
    pub fn clear(&mut self, key: Key) -> Option<Job> {
        let timer = self.timers.get_mut(key)?;
        // Node also drops the empty list of a timer that clears itself while it runs.
        let list = match timer.list {
            NONE => self.by_duration.get(&timer.duration).copied(),
            list => Some(list),
        };
        let keeps_alive = timer.keeps_alive;
        let job = self.remove(key);
        if let Some(list) = list.filter(|&list| keeps_alive && self.wheel[list].first == NONE) {
            self.drop_list(list);
        }
        job
    }

    /// Begins on the first list, if its expiry has been reached.
    #[inline]
    pub fn open_due_list(&mut self, now: Nanos) -> bool {
        self.open = self.wheel.first_due(now);
        self.open.is_some()
    }

    /// The open list's head, if it is due. Otherwise the list is dropped or goes back to wait.
    #[inline]
    pub fn next_in_list(&mut self, now: Nanos) -> Option<Key> {
        let list = self.open?;
        match self.wheel[list].first {
            NONE => self.drop_list(list),
            first if self.timers[first].due <= now => return Some(self.timers.key_at(first)),
            first => {
                let due = self.timers[first].due;
                self.wheel.reschedule(list, due);
                self.open = None;
                // Timers set in a burst fall due nanoseconds apart on the real clock. Node cannot
                // wake again within the millisecond; nor do we, or each would cost a system call.
                if due - now < MILLISECOND {
                    self.rest_until = now + MILLISECOND;
                }
            }
        }
        None
    }

    /// Takes the first timer that is due out of its list of one.
    pub fn take_due_alone(&mut self, now: Nanos) -> Option<Key> {
        let list = self.wheel.first_due(now)?;
        let slot = self.wheel.remove(list).first;
        self.timers[slot].list = NONE;
        Some(self.timers.key_at(slot))
    }

    /// Hands over a timer's callback, unless the timer was cleared.
    #[inline]
    pub fn begin_callback(&mut self, key: Key) -> Option<Job> {
        let job = Job::take(&mut self.timers.get_mut(key)?.job);
        self.unlink(key.slot());
        job
    }

    /// Ends a timer, unless its callback has given it another, as an interval's does.
    #[inline]
    pub fn end_callback(&mut self, key: Key) {
        if self.timers.get_mut(key).is_some_and(|timer| timer.job.is_none()) {
            self.remove(key);
        }
    }

    pub fn keeps_alive(&mut self, key: Key) -> bool {
        self.timers.get_mut(key).is_some_and(|timer| timer.keeps_alive)
    }

    pub fn set_keeps_alive(&mut self, key: Key, keeps_alive: bool) {
        if let Some(timer) = self.timers.get_mut(key) {
            self.keeping_alive.set(&mut timer.keeps_alive, keeps_alive);
        }
    }

    #[inline]
    pub fn any_keeps_alive(&self) -> bool {
        self.keeping_alive.any()
    }

    #[inline]
    pub fn has_lists(&self) -> bool {
        !self.wheel.is_empty()
    }

    pub fn any_due(&mut self, now: Nanos) -> bool {
        self.wheel.first_due(now).is_some()
    }

    /// When a sleeping loop should look again.
    pub fn wake_time(&mut self, now: Nanos) -> Option<Nanos> {
        self.wheel.earliest(now).map(|earliest| earliest.max(self.rest_until))
    }

    #[inline]
    fn remove(&mut self, key: Key) -> Option<Job> {
        self.unlink(key.slot());
        let timer = self.timers.remove(key)?;
        self.keeping_alive.remove(timer.keeps_alive);
        timer.job
    }

    fn drop_list(&mut self, list: WheelKey) {
        if let Some(duration) = self.wheel.remove(list).duration {
            self.by_duration.remove(&duration);
        }
        self.open.take_if(|open| *open == list);
    }

    #[inline]
    fn link(&mut self, slot: u32, list: WheelKey, due: Nanos) {
        let previous = std::mem::replace(&mut self.wheel[list].last, slot);
        match previous {
            NONE => self.wheel[list].first = slot,
            previous => self.timers[previous].next = slot,
        }
        let timer = &mut self.timers[slot];
        (timer.list, timer.previous, timer.next, timer.due) = (list, previous, NONE, due);
    }

    #[inline]
    fn unlink(&mut self, slot: u32) {
        let timer = &mut self.timers[slot];
        let (list, previous, next) = (timer.list, timer.previous, timer.next);
        if list == NONE {
            return;
        }
        timer.list = NONE;
        match previous {
            NONE => self.wheel[list].first = next,
            previous => self.timers[previous].next = next,
        }
        match next {
            NONE => self.wheel[list].last = previous,
            next => self.timers[next].previous = previous,
        }
    }
}
