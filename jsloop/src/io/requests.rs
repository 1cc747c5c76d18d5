//! Requests in flight: work that somebody else does, and whose callback the poll phase delivers.

mod steered_pool;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use self::steered_pool::SteeredPool;
use super::pool::{Pool, Work};
use crate::clock::{MILLISECOND, Moment, Nanos, Note, Time, nanos};
use crate::current::part;
use crate::job::Job;
use crate::mailbox::Address;
use crate::memory::{Key, Table};
use crate::position::Caller;
use crate::queues::macrotasks::{Macrotask, Macrotasks};
use crate::spans::{Kind, Spans, WorkId};

/// When a simulated delay ends, and a serial number that puts the older of two first.
type Deadline = (Nanos, u64);

/// What a request is waiting for.
#[derive(Clone, Copy, PartialEq)]
enum WaitsFor {
    /// Another thread to say that it is done.
    Thread,
    /// A simulated delay.
    Time(Deadline),
    /// Only its turn.
    Turn,
}

struct Request {
    job: Job,
    work: WorkId,
    waits_for: WaitsFor,
    /// The first poll phase that may deliver it.
    not_before: u64,
    /// Jitter: this many more poll phases pass it over, but none from this time on.
    held_back: (u32, Nanos),
}

/// One loop's requests.
pub(crate) struct Requests {
    all: RefCell<Table<Request>>,
    delays: RefCell<BTreeMap<Deadline, Key>>,
    last_serial: Cell<u64>,
    /// In the order they finished.
    finished: RefCell<Vec<Key>>,
    /// How many poll phases there have been with a request in flight.
    polls: Cell<u64>,
    on_threads: Cell<usize>,
    macrotasks: Rc<Macrotasks>,
    time: Rc<Time>,
    /// Started on first use.
    pool: RefCell<Option<Pool>>,
    steered_pool: RefCell<SteeredPool>,
    pub(super) mailbox: Arc<Address>,
    pub(super) spans: Rc<Spans>,
}

part!(Requests);

impl Requests {
    pub fn new(
        time: Rc<Time>,
        spans: Rc<Spans>,
        macrotasks: Rc<Macrotasks>,
        mailbox: Arc<Address>,
    ) -> Requests {
        let (all, delays, last_serial, finished, polls) = Default::default();
        let (on_threads, pool, steered_pool) = Default::default();
        Requests {
            all,
            delays,
            last_serial,
            finished,
            polls,
            on_threads,
            macrotasks,
            time,
            pool,
            steered_pool,
            mailbox,
            spans,
        }
    }

    /// A request that is delivered once [`finish`](Self::finish) was called and `turns` have gone by.
    pub(super) fn start_on_thread(&self, at: Caller, job: Job, turns: u32) -> Key {
        let (key, work) = self.add(Kind::Io, at, job, turns);
        self.spans.enqueue(work, None);
        self.all.borrow_mut()[key.slot()].waits_for = WaitsFor::Thread;
        self.on_threads.update(|count| count + 1);
        key
    }

    /// Hands `work` to the pool. It fails only if not one thread can be started.
    pub(super) fn submit(&self, work: Work) -> io::Result<()> {
        self.pool.borrow_mut().get_or_insert_with(Pool::new).submit(work)
    }

    /// Work that the next poll phase delivers, with the requests that have finished by then.
    pub fn post(&self, kind: Kind, at: Caller, job: Job) {
        let (key, work) = self.add(kind, at, job, 1);
        self.spans.enqueue(work, None);
        self.finished.borrow_mut().push(key);
    }

    /// A simulated request that completes in the `turns`-th poll phase from now.
    pub fn simulate_turns(&self, at: Caller, job: Job, turns: u32) -> Key {
        let (late, now) = (self.lateness(at), self.time.now());
        let (key, work) = self.add(Kind::Io, at, job, turns);
        self.spans.enqueue(work, None);
        self.spans.takes_turns(work, turns);
        match late {
            0 => self.finished.borrow_mut().push(key),
            _ => self.delay_until(key, now.saturating_add(late)),
        }
        let late_turns = self.time.jitter(Moment::RequestTurns(self.spans.position(at)));
        self.all.borrow_mut()[key.slot()].held_back = (late_turns, now.saturating_add(MILLISECOND));
        if late_turns > 0 {
            self.time.note_deadline(now.saturating_add(MILLISECOND));
        }
        key
    }

    /// A simulated request that completes in the first poll phase after `length` has passed.
    pub fn simulate_time(&self, at: Caller, job: Job, length: Nanos) -> Key {
        self.add_timed(at, job, length.saturating_add(self.lateness(at))).0
    }

    /// The same, for a length from `least` to `most`. It never slips beyond that.
    pub fn simulate_range(&self, at: Caller, job: Job, least: Duration, most: Duration) -> Key {
        let spread_ms = most.saturating_sub(least).as_millis().try_into().unwrap_or(u32::MAX);
        let more =
            self.time.jitter(Moment::Latency { at: self.spans.position(at), least, spread_ms });
        let length = nanos(least).saturating_add(Nanos::from(more) * MILLISECOND);
        let (key, work) = self.add_timed(at, job, length);
        self.spans.takes_a_range(work, nanos(least), more, spread_ms);
        key
    }

    fn add_timed(&self, at: Caller, job: Job, length: Nanos) -> (Key, WorkId) {
        let due = self.time.timer_now().saturating_add(length);
        let (key, work) = self.add(Kind::Io, at, job, 1);
        self.spans.enqueue(work, Some(((length / MILLISECOND) as u32, due)));
        self.delay_until(key, due);
        (key, work)
    }

    fn lateness(&self, at: Caller) -> Nanos {
        Nanos::from(self.time.jitter(Moment::Request(self.spans.position(at)))) * MILLISECOND
    }

    fn add(&self, kind: Kind, at: Caller, job: Job, turns: u32) -> (Key, WorkId) {
        let (job, work) = self.spans.track(kind, at, job);
        let not_before = self.polls.get() + u64::from(turns);
        let request =
            Request { job, work, waits_for: WaitsFor::Turn, not_before, held_back: (0, 0) };
        (self.all.borrow_mut().insert(request), work)
    }

    fn delay_until(&self, key: Key, due: Nanos) {
        self.time.note_deadline(due);
        self.all.borrow_mut()[key.slot()].waits_for = WaitsFor::Time(self.set_deadline(key, due));
    }

    fn set_deadline(&self, key: Key, due: Nanos) -> Deadline {
        self.last_serial.update(|serial| serial + 1);
        let deadline = (due, self.last_serial.get());
        self.delays.borrow_mut().insert(deadline, key);
        deadline
    }

    /// When a simulated request's delay ends, unless it has ended.
    pub fn due(&self, key: Key) -> Option<Nanos> {
        let WaitsFor::Time((due, _)) = self.all.borrow().get(key)?.waits_for else { return None };
        self.time.note(Note::Read);
        Some(due)
    }

    pub fn finish(&self, key: Key) {
        if self.stop_waiting(key) {
            self.finished.borrow_mut().push(key);
        }
    }

    /// Hands over a request's callback, to be run or dropped. It no longer keeps the loop alive.
    pub fn remove(&self, key: Key) -> Option<Job> {
        self.stop_waiting(key);
        self.all.borrow_mut().remove(key).map(|request| request.job)
    }

    /// Says whether the request still exists.
    fn stop_waiting(&self, key: Key) -> bool {
        let mut all = self.all.borrow_mut();
        let Some(request) = all.get_mut(key) else { return false };
        match std::mem::replace(&mut request.waits_for, WaitsFor::Turn) {
            WaitsFor::Thread => self.on_threads.update(|count| count - 1),
            WaitsFor::Time(deadline) => _ = self.delays.borrow_mut().remove(&deadline),
            WaitsFor::Turn => {}
        }
        true
    }

    /// Counts a poll phase, and makes a macrotask of each request that it delivers.
    pub(super) fn queue_finished(&self) {
        if !self.delays.borrow().is_empty() {
            let now = self.time.now();
            while let Some(key) = self.first_due(now) {
                if !self.finish_on_steered_pool(key) {
                    self.finish(key);
                }
            }
        }
        if self.count() == 0 && !self.any_finished() {
            return;
        }
        self.polls.update(|polls| polls + 1);
        let all = self.all.borrow();
        self.finished.borrow_mut().retain(|&key| {
            let Some(request) = all.get(key) else { return false };
            let (turns, until) = request.held_back;
            let late = if turns > 0 && self.time.now() < until { turns } else { 0 };
            let is_early = request.not_before + u64::from(late) > self.polls.get();
            if !is_early {
                self.spans.due(request.work);
                self.macrotasks.push(Macrotask::Request(key));
            }
            is_early
        });
    }

    fn first_due(&self, now: Nanos) -> Option<Key> {
        self.delays
            .borrow()
            .first_key_value()
            .filter(|&(&(due, _), _)| due <= now)
            .map(|(_, &key)| key)
    }

    pub(super) fn any_finished(&self) -> bool {
        !self.finished.borrow().is_empty()
    }

    pub fn any_on_threads(&self) -> bool {
        self.on_threads.get() > 0
    }

    /// When a sleeping loop should look again.
    pub fn wake_time(&self) -> Option<Nanos> {
        self.delays.borrow().first_key_value().map(|(&(due, _), _)| due)
    }

    pub fn count(&self) -> usize {
        self.all.borrow().len()
    }

    pub fn take_all(&self) -> Vec<Job> {
        let keys = self.all.borrow().keys();
        keys.into_iter().filter_map(|key| self.remove(key)).collect()
    }

    /// Waits for the pool to finish its work, and says whether there was a pool.
    pub fn close_pool(&self) -> bool {
        // This opens every gate.
        self.steered_pool.take();
        self.pool.take().is_some()
    }
}
