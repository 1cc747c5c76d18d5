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
use crate::key::{Key, LoopId};
use crate::memory::arena::{NONE, fill};
use crate::memory::table::{Blank, Table};
use crate::spans::{UNWATCHED, WorkId};

pub(crate) struct TimerEntry {
    /// `None` while the callback runs.
    pub job: Option<Job>,
    pub work: WorkId,
    pub due: Nanos,
    /// In whole milliseconds.
    pub duration: u32,
    /// How many timer callbacks led to this one, itself included. Only a browser counts.
    pub depth: u8,
    keeps_alive: bool,
    /// These three are [`NONE`] when there is none. `Option`s would make a timer a sixth larger.
    list: WheelKey,
    previous: u32,
    next: u32,
}

impl Blank for TimerEntry {
    const BLANK: Self = TimerEntry {
        job: None,
        work: UNWATCHED,
        due: 0,
        duration: 0,
        depth: 0,
        keeps_alive: false,
        list: NONE,
        previous: NONE,
        next: NONE,
    };
}

#[derive(Clone, Copy, Default)]
struct List {
    /// `None` for a list of one.
    duration: Option<u32>,
    first: u32,
    last: u32,
}

pub(crate) struct TimerLists {
    pub timers: Table<TimerEntry>,
    wheel: Wheel<List>,
    by_duration: FxHashMap<u32, WheelKey>,
    /// The list that a pass is working through, unless a callback has dropped it.
    open: Option<WheelKey>,
    keeping_alive: usize,
    rest_until: Nanos,
}

impl TimerLists {
    pub fn new(owner: LoopId) -> Self {
        TimerLists {
            timers: Table::new(owner),
            wheel: Wheel::new(),
            by_duration: FxHashMap::default(),
            open: None,
            keeping_alive: 0,
            rest_until: 0,
        }
    }

    /// Adds a timer that has no callback and is in no list yet.
    #[inline(always)]
    pub fn add(&mut self, duration: u32, depth: u8) -> Key {
        self.keeping_alive += 1;
        let (key, timer) = self.timers.claim();
        (timer.duration, timer.depth, timer.keeps_alive, timer.list) =
            (duration, depth, true, NONE);
        key
    }

    #[inline(always)]
    pub fn load(&mut self, key: Key, work: WorkId, job: Job) {
        let timer = &mut self.timers[key.slot];
        fill(&mut timer.job, job);
        timer.work = work;
    }

    /// Starts a timer again, unless it has ended.
    pub fn rejoin_list(&mut self, key: Key, start: Nanos) {
        let Some(&mut TimerEntry { duration, .. }) = self.timers.get_mut(key) else { return };
        self.unlink(key.slot);
        self.join_list(key.slot, duration, start);
    }

    /// Starts a timer from `start`, at the back of its duration's list.
    #[inline(always)]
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
        self.link(key.slot, list, due);
    }

    /// `clearTimeout`. A list that loses its head keeps its expiry, and may later jump the queue.
    #[inline(always)]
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
    #[inline(always)]
    pub fn open_due_list(&mut self, now: Nanos) -> bool {
        self.open = self.wheel.first_due(now);
        self.open.is_some()
    }

    /// The open list's head, if it is due. Otherwise the list is dropped or goes back to wait.
    #[inline(always)]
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
    #[inline(always)]
    pub fn begin_callback(&mut self, key: Key) -> Option<Job> {
        let job = Job::take(&mut self.timers.get_mut(key)?.job);
        self.unlink(key.slot);
        job
    }

    /// Ends a timer, unless its callback has left another in its place, as an interval's does.
    #[inline(always)]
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
            let before = std::mem::replace(&mut timer.keeps_alive, keeps_alive);
            self.keeping_alive =
                self.keeping_alive + usize::from(keeps_alive) - usize::from(before);
        }
    }

    #[inline(always)]
    pub fn any_keeps_alive(&self) -> bool {
        self.keeping_alive > 0
    }

    #[inline(always)]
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

    #[inline(always)]
    fn remove(&mut self, key: Key) -> Option<Job> {
        self.unlink(key.slot);
        let timer = self.timers.release(key.slot);
        self.keeping_alive -= usize::from(timer.keeps_alive);
        Job::take(&mut timer.job)
    }

    fn drop_list(&mut self, list: WheelKey) {
        if let Some(duration) = self.wheel.remove(list).duration {
            self.by_duration.remove(&duration);
        }
        self.open.take_if(|open| *open == list);
    }

    #[inline(always)]
    fn link(&mut self, slot: u32, list: WheelKey, due: Nanos) {
        let previous = std::mem::replace(&mut self.wheel[list].last, slot);
        match previous {
            NONE => self.wheel[list].first = slot,
            previous => self.timers[previous].next = slot,
        }
        let timer = &mut self.timers[slot];
        (timer.list, timer.previous, timer.next, timer.due) = (list, previous, NONE, due);
    }

    #[inline(always)]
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
