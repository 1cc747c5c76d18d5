//! Requests in flight: work that somebody else does, and whose callback the poll phase delivers.

use crate::clock::Nanos;
use crate::job::Job;
use crate::key::{Key, LoopId};
use crate::memory::table::{Blank, Table};
use crate::spans::{UNWATCHED, WorkId};
use crate::time::wheel::{Wheel, WheelKey};

/// What a request is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum Awaits {
    /// Another thread to say that it is done.
    Thread,
    /// A simulated delay.
    Time(WheelKey),
    /// Only its turn.
    Turn,
}

struct Request {
    job: Option<Job>,
    work: WorkId,
    awaits: Awaits,
    /// The first poll phase that may deliver it.
    not_before: u64,
    /// Jitter: this many more poll phases pass it over, but none from this time on.
    held_back: (u32, Nanos),
}

impl Blank for Request {
    const BLANK: Self = Request {
        job: None,
        work: UNWATCHED,
        awaits: Awaits::Turn,
        not_before: 0,
        held_back: (0, 0),
    };
}

pub(crate) struct Requests {
    all: Table<Request>,
    delays: Wheel<Key>,
    /// In the order they finished.
    finished: Vec<Key>,
    polls: u64,
    on_threads: usize,
}

impl Requests {
    pub fn new(owner: LoopId) -> Self {
        let (all, delays) = (Table::new(owner), Wheel::new());
        Requests { all, delays, finished: Vec::new(), polls: 0, on_threads: 0 }
    }

    /// A request that is delivered once [`finish`](Self::finish) was called and `turns` have gone by.
    pub fn start_on_thread(&mut self, job: Job, work: WorkId, turns: u32) -> Key {
        self.on_threads += 1;
        self.start(job, work, Awaits::Thread, turns)
    }

    pub fn start_for_turns(&mut self, job: Job, work: WorkId, turns: u32) -> Key {
        let key = self.start(job, work, Awaits::Turn, turns);
        self.finished.push(key);
        key
    }

    pub fn start_until(&mut self, job: Job, work: WorkId, due: Nanos, turns: u32) -> Key {
        let key = self.start(job, work, Awaits::Turn, turns);
        self.all[key.slot].awaits = Awaits::Time(self.delays.insert(due, key));
        key
    }

    fn start(&mut self, job: Job, work: WorkId, awaits: Awaits, turns: u32) -> Key {
        let not_before = self.polls + u64::from(turns);
        self.all.insert(Request { job: Some(job), work, awaits, not_before, held_back: (0, 0) })
    }

    /// Delivers a request `turns` late, unless the time comes to `until` first.
    pub fn hold_back(&mut self, key: Key, turns: u32, until: Nanos) {
        if let Some(request) = self.all.get_mut(key) {
            request.held_back = (turns, until);
        }
    }

    pub fn finish(&mut self, key: Key) {
        if self.stop_waiting(key) {
            self.finished.push(key);
        }
    }

    pub fn finish_due(&mut self, now: Nanos) {
        while let Some(delay) = self.delays.first_due(now) {
            self.finish(self.delays[delay]);
        }
    }

    pub fn remove(&mut self, key: Key) -> Option<Job> {
        self.stop_waiting(key);
        self.all.remove(key)?.job
    }

    fn stop_waiting(&mut self, key: Key) -> bool {
        let Some(request) = self.all.get_mut(key) else { return false };
        match std::mem::replace(&mut request.awaits, Awaits::Turn) {
            Awaits::Thread => self.on_threads -= 1,
            Awaits::Time(delay) => _ = self.delays.remove(delay),
            Awaits::Turn => {}
        }
        true
    }

    /// Counts a poll phase, and names the requests that it delivers.
    #[inline]
    pub fn collect(&mut self, now: impl Fn() -> Nanos, mut deliver: impl FnMut(Key, WorkId)) {
        self.polls += 1;
        self.finished.retain(|&key| {
            let Some(request) = self.all.get_mut(key) else { return false };
            let (turns, until) = request.held_back;
            let late = if turns > 0 && now() < until { turns } else { 0 };
            let is_early = request.not_before + u64::from(late) > self.polls;
            if !is_early {
                deliver(key, request.work);
            }
            is_early
        });
    }

    #[inline]
    pub fn any_finished(&self) -> bool {
        !self.finished.is_empty()
    }

    #[inline]
    pub fn any_on_threads(&self) -> bool {
        self.on_threads > 0
    }

    #[inline]
    pub fn any_delayed(&self) -> bool {
        !self.delays.is_empty()
    }

    pub fn wake_time(&mut self, now: Nanos) -> Option<Nanos> {
        self.delays.earliest(now)
    }

    pub fn keys(&self) -> Vec<Key> {
        self.all.keys()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.all.len()
    }
}
