//! One loop's timeouts and intervals: setting, repeating, firing and clearing them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lists::TimerLists;
use super::refresh::SpentTimers;
use super::sleeps::Innermost;
use crate::clock::{MILLISECOND, Moment, Nanos, Note, Time};
use crate::current::{Part, part};
use crate::error::Error;
use crate::host::{Host, Turn};
use crate::job::{Callback, Job};
use crate::memory::Key;
use crate::position::Caller;
use crate::queues::macrotasks::{Macrotask, Macrotasks};
use crate::spans::{Kind, Spans, UNWATCHED, WorkId};

pub(crate) struct Timers {
    lists: RefCell<TimerLists>,
    /// The timer whose callback ran last, by which an interval finds itself.
    fired: Cell<Option<Key>>,
    /// How many timer callbacks led to the macrotask that is running.
    depth: Cell<u8>,
    /// The line that last set a timer, or whose interval was last repeated.
    last_caller: Cell<Option<Caller>>,
    /// The latest interval in each slot, and its line.
    intervals: RefCell<FxHashMap<u32, (Key, Caller)>>,
    macrotasks: Rc<Macrotasks>,
    spent: SpentTimers,
    pub(super) innermost: Innermost,
    pub(super) host: Host,
    pub(super) time: Rc<Time>,
    pub(super) spans: Rc<Spans>,
}

part!(Timers);

impl Timers {
    pub fn new(host: Host, time: Rc<Time>, spans: Rc<Spans>, macrotasks: Rc<Macrotasks>) -> Timers {
        let (lists, fired, depth) = (RefCell::new(TimerLists::new()), None.into(), 0.into());
        let (last_caller, intervals, spent, innermost) = Default::default();
        Timers {
            lists,
            fired,
            depth,
            last_caller,
            intervals,
            spent,
            innermost,
            macrotasks,
            host,
            time,
            spans,
        }
    }

    pub(super) fn start(&self, kind: Kind, at: Caller, ms: f64, callback: impl Callback) -> Key {
        self.last_caller.set(Some(at));
        self.spans.asked(ms);
        let (now, depth) = (self.start_time(at), self.depth.get());
        let duration = self.host.delay(ms, depth);
        let work = self.spans.new_work(kind, at);
        let key = self.lists.borrow_mut().add(
            self.spans.with_span(work, Job::new(callback)),
            work,
            duration,
            depth.saturating_add(1),
        );
        match self.host.turn() {
            Turn::Phases => self.lists.borrow_mut().join_list(key.slot(), duration, now),
            Turn::OneTask => {
                self.start_in_browser(key, now.saturating_add(Nanos::from(duration) * MILLISECOND));
            }
        }
        self.trace_start(key, work);
        key
    }

    /// The clock is read afresh: a delay counts from the call, not from the start of the turn.
    fn start_time(&self, at: Caller) -> Nanos {
        self.time.timer_now_at(move || Moment::SetTimer(self.spans.position(at)))
    }

    /// A delayed timer becomes a macrotask only between macrotasks. One with no delay is one at once,
    /// and so in Chromium it overtakes a timer that fell due while the script was still running.
    fn start_in_browser(&self, key: Key, due: Nanos) {
        let mut lists = self.lists.borrow_mut();
        match lists.get(key).filter(|timer| timer.duration == 0) {
            Some(timer) => {
                timer.due = due;
                self.macrotasks.push(Macrotask::Timer(key));
            }
            None => lists.stand_alone(key, due),
        }
    }

    pub(super) fn start_interval(&self, at: Caller, ms: f64, callback: impl Repeating) -> Key {
        let key = self.start(Kind::Interval, at, ms, one_round(at, callback));
        self.intervals.borrow_mut().insert(key.slot(), (key, at));
        key
    }

    /// Calls an interval's callback, and sets the interval again, even after a throw.
    fn run_round(&self, at: Caller, mut callback: impl Repeating) -> Result<(), Error> {
        let (key, start) = (self.fired.get().expect("`fire` calls this"), self.time.timer_now());
        if self.host.turn() == Turn::OneTask {
            self.keep_the_beat(key, start);
        }
        let result = callback();
        if self.host.turn() == Turn::Phases {
            // It counts from before the callback, yet queues behind timers that the callback set.
            self.lists.borrow_mut().rejoin_list(key, start);
        }
        let Some(previous) = self.work_of(key) else { return result };
        self.last_caller.set(Some(at));
        let (job, work) = self.spans.track(Kind::Interval, at, Job::new(one_round(at, callback)));
        if let Some(timer) = self.lists.borrow_mut().get(key) {
            (timer.job, timer.work) = (Some(job), work);
        }
        self.spans.repeats(work, previous);
        self.trace_start(key, work);
        result
    }

    /// Chromium sets an interval again before its callback, for the next multiple of its period.
    fn keep_the_beat(&self, key: Key, now: Nanos) {
        let mut lists = self.lists.borrow_mut();
        let Some(timer) = lists.get(key) else { return };
        timer.duration = self.host.delay(timer.duration.into(), timer.depth);
        timer.depth = timer.depth.saturating_add(1);
        if now > timer.due {
            self.time.note(Note::Read);
        }
        let period = Nanos::from(timer.duration) * MILLISECOND;
        let into_period = now.saturating_sub(timer.due).checked_rem(period).unwrap_or(0);
        drop(lists);
        self.start_in_browser(key, now.saturating_add(period - into_period));
    }

    pub(super) fn refresh(&self, key: Key, at: Caller) {
        if self.spent.may_have_fired(key) && self.line_of_interval(key).is_none() {
            self.spent.warn_of_refresh(at);
        }
        let now = self.start_time(at);
        self.lists.borrow_mut().rejoin_list(key, now);
        self.work_of(key).inspect(|&work| self.trace_start(key, work));
    }

    pub(super) fn clear(&self, key: Key) {
        self.macrotasks.forget_timer(key);
        let job = self.lists.borrow_mut().clear(key);
        // The callback's destructor may set timers, so it runs only after the lists are released.
        drop(job);
    }

    pub(super) fn keeps_alive(&self, key: Key) -> bool {
        self.lists.borrow_mut().keeps_alive(key)
    }

    pub(super) fn set_keeps_alive(&self, key: Key, keeps_alive: bool) {
        self.lists.borrow_mut().set_keeps_alive(key, keeps_alive);
        self.work_of(key).inspect(|&work| self.spans.keeps_alive(work, keeps_alive));
    }

    fn line_of_interval(&self, key: Key) -> Option<Caller> {
        self.intervals.borrow().get(&key.slot()).filter(|it| it.0 == key).map(|it| it.1)
    }

    fn work_of(&self, key: Key) -> Option<WorkId> {
        self.lists.borrow_mut().get(key).map(|timer| timer.work)
    }

    fn trace_start(&self, key: Key, work: WorkId) {
        if (work != UNWATCHED || self.time.is_steered())
            && let Some(timer) = self.lists.borrow_mut().get(key)
        {
            self.time.note_deadline(timer.due);
            self.spans.enqueue(work, Some((timer.duration, timer.due)));
            if timer.duration == 0 {
                self.spans.due(work);
            }
        }
    }
}

/// What the loop asks of its timers.
impl Timers {
    /// Runs a timer's callback, unless it has been cleared since it was picked.
    pub fn fire(&self, key: Key) -> Result<(), Error> {
        let Some(job) = self.lists.borrow_mut().begin_callback(key) else { return Ok(()) };
        self.fired.set(Some(key));
        self.spent.note(key);
        let result = job.run();
        self.lists.borrow_mut().end_callback(key);
        result
    }

    /// Notes which timer a browser's running macrotask is, if it is one. The depth lasts through
    /// the drain, so that a microtask cannot escape the slowing of nested timers.
    pub fn set_running(&self, timer: Option<Key>) {
        let depth = timer.and_then(|key| self.lists.borrow_mut().get(key).map(|timer| timer.depth));
        self.depth.set(depth.unwrap_or(0));
    }

    /// For Node: begins on the first list, if its expiry has been reached.
    pub fn open_due_list(&self, now: Nanos) -> bool {
        self.lists.borrow_mut().open_due_list(now)
    }

    /// For Node: the first timer of the open list, if it is due.
    pub fn next_in_list(&self, now: Nanos) -> Option<Key> {
        self.lists.borrow_mut().next_in_list(now)
    }

    /// For a browser: makes a macrotask of each timer that is due by `time`.
    pub fn queue_due_by(&self, time: Nanos) {
        let mut lists = self.lists.borrow_mut();
        while let Some(key) = lists.take_due_alone(time) {
            lists.get(key).inspect(|timer| self.spans.due(timer.work));
            self.macrotasks.push(Macrotask::Timer(key));
        }
    }

    /// Whether any timer has yet to fall due or to be picked.
    pub fn any_waiting(&self) -> bool {
        self.lists.borrow().has_lists()
    }

    pub fn any_due(&self, now: Nanos) -> bool {
        self.lists.borrow_mut().any_due(now)
    }

    pub fn any_keeps_alive(&self) -> bool {
        self.lists.borrow().any_keeps_alive()
    }

    /// When a sleeping loop should look again.
    pub fn wake_time(&self, now: Nanos) -> Option<Nanos> {
        self.lists.borrow_mut().wake_time(now)
    }

    pub fn count(&self) -> usize {
        self.lists.borrow().len()
    }

    pub fn last_caller(&self) -> Option<Caller> {
        self.last_caller.get()
    }

    /// When each timer that keeps the loop alive is due, and its line if it is an interval.
    pub fn keeping_alive(&self) -> Vec<(Nanos, Option<Caller>)> {
        self.lists
            .borrow()
            .keeping_alive()
            .map(|(key, due)| (due, self.line_of_interval(key)))
            .collect()
    }

    pub fn take_all(&self) -> Vec<Job> {
        self.lists.borrow_mut().take_all()
    }
}

/// An interval's callback.
pub(super) trait Repeating: FnMut() -> Result<(), Error> + 'static {}

impl<F: FnMut() -> Result<(), Error> + 'static> Repeating for F {}

/// A job runs once, so each round of an interval is a job that leaves the next one behind.
fn one_round(at: Caller, callback: impl Repeating) -> impl Callback {
    move || Timers::with(|timers| timers.run_round(at, callback))
}
