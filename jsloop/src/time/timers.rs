//! Timeouts and intervals: setting, clearing and re-arming them.
//!
//! `pass.rs` runs them on Node and `browser.rs` in a browser. `store/timer_lists.rs` explains the
//! order in which they wait, and `store/wheel.rs` how the first is found.

use std::panic::Location;

use crate::queues::macrotasks::Macrotask;

use crate::clock::{MILLISECOND, Millis, Moment, Nanos};
use crate::completion::{Completion, ignored};
use crate::error::Error;
use crate::event_loop::{Core, current, with_current, with_owner};
use crate::host::Turn;
use crate::job::{Callback, Job};
use crate::key::{Key, owner_of};
use crate::position::Caller;
use crate::promise::values;
use crate::spans::{Kind, UNWATCHED, may_be_watched};

/// `setTimeout`: runs `callback` once, no sooner than `ms` from now.
///
/// On Node, fractions are dropped, and a delay outside 1 to 2³¹−1, such as 0, becomes 1.
///
/// ```
/// use jsloop::prelude::*;
///
/// jsloop::run(|| {
///     set_timeout(|| log!("third"), 0);
///     queue_microtask(|| log!("second"));
///     log!("first");
/// })
/// .unwrap();
/// ```
///
/// # Panics
/// If no loop is running.
#[inline]
#[track_caller]
pub fn set_timeout<R: Completion>(
    callback: impl FnOnce() -> R + 'static,
    ms: impl Millis,
) -> Timer {
    let (at, ms) = (Location::caller(), ms.millis());
    with_current(|core| {
        let key = core.add_timer(at, ms);
        core.load_timer(key, Kind::Timeout, at, move || callback().into_result());
        Timer(key)
    })
}

/// `setInterval`: runs `callback` every `ms` until it is cleared. Missed runs are not made up.
///
/// # Panics
/// If no loop is running.
#[track_caller]
pub fn set_interval<R: Completion>(
    mut callback: impl FnMut() -> R + 'static,
    ms: impl Millis,
) -> Timer {
    let (core, at) = (current(), Location::caller());
    let key = core.add_timer(at, ms.millis());
    core.load_interval(key, at, move || callback().into_result());
    Timer(key)
}

/// `clearTimeout`. It takes either kind of timer, and is harmless on one that has ended.
#[inline]
pub fn clear_timeout(timer: Timer) {
    timer.with_core(|core| {
        core.macrotasks.forget_timer(timer.0);
        let job = core.timers.borrow_mut().clear(timer.0);
        drop(job);
    });
}

/// `clearInterval`: another name for [`clear_timeout`].
pub fn clear_interval(timer: Timer) {
    clear_timeout(timer);
}

/// A handle to a timeout or an interval. Dropping it cancels nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer(Key);

impl Timer {
    /// Starts the delay again from now. A timeout that has fired stays fired, since its `FnOnce`
    /// is spent.
    ///
    /// # Panics
    /// On the browser host.
    #[track_caller]
    pub fn refresh(self) -> Timer {
        let at = Location::caller();
        self.on_node("refresh", |core| {
            let now = core.timer_start(at);
            core.timers.borrow_mut().rejoin_list(self.0, now);
            core.announce_timer(self.0);
        })
    }

    /// Lets the loop end without waiting for this timer. It still fires if the loop is running.
    ///
    /// # Panics
    /// On the browser host.
    #[track_caller]
    pub fn unref(self) -> Timer {
        self.on_node("unref", |core| core.set_timer_keeps_alive(self.0, false))
    }

    /// `ref()`: undoes [`unref`](Self::unref).
    ///
    /// # Panics
    /// On the browser host.
    #[track_caller]
    pub fn reref(self) -> Timer {
        self.on_node("reref", |core| core.set_timer_keeps_alive(self.0, true))
    }

    /// Whether it is still set and keeps the loop alive.
    pub fn has_ref(self) -> bool {
        self.with_core(|core| core.timers.borrow_mut().keeps_alive(self.0))
    }

    #[inline]
    fn with_core<R: Default>(self, action: impl FnOnce(&Core) -> R) -> R {
        with_owner(owner_of(self.0.serial), action)
    }

    #[track_caller]
    fn on_node(self, method: &str, action: impl FnOnce(&Core)) -> Timer {
        let is_in_a_browser = self.with_core(|core| !core.host.has_process());
        assert!(
            !is_in_a_browser,
            "a browser's timers have no `{method}`: clear or set the timer instead, or use the Node host"
        );
        self.with_core(action);
        self
    }
}

impl Core {
    /// Starts a timer that has no callback yet.
    fn add_timer(&self, at: Caller, ms: f64) -> Key {
        self.spans.asked(ms);
        let now = self.timer_start(at);
        let depth = self.timer_depth.get();
        let duration = self.host.delay(ms, depth);
        let mut lists = self.timers.borrow_mut();
        let key = lists.add(duration, depth.saturating_add(1));
        match self.host.turn() {
            Turn::Phases => lists.join_list(key.slot, duration, now),
            Turn::OneTask => {
                drop(lists);
                let due = now.saturating_add(Nanos::from(duration) * MILLISECOND);
                self.start_browser_timer(key, due);
            }
        }
        key
    }

    /// The clock is read afresh: a delay counts from the call, not from the start of the turn.
    #[inline(always)]
    fn timer_start(&self, at: Caller) -> Nanos {
        self.time.timer_now_at(move || Moment::SetTimer(self.spans.position(at)))
    }

    /// Gives a timer the job that it will run next.
    #[inline(always)]
    fn load_timer(&self, key: Key, kind: Kind, at: Caller, callback: impl Callback) {
        self.watchdog.last_timer.set(Some(at));
        if may_be_watched() {
            self.load_watched_timer(key, kind, at, Job::new(callback));
        } else {
            self.timers.borrow_mut().load(key, UNWATCHED, Job::new(callback));
        }
    }

    #[cold]
    fn load_watched_timer(&self, key: Key, kind: Kind, at: Caller, job: Job) {
        let (job, work) = self.spans.track(kind, at, job);
        self.timers.borrow_mut().load(key, work, job);
        self.announce_timer(key);
        if self.timers.borrow().timers[key.slot].duration == 0 {
            self.spans.due(work);
        }
    }

    /// Loads one run of an interval, which leaves the next run in its place, even after a throw.
    fn load_interval(
        &self,
        key: Key,
        at: Caller,
        mut callback: impl FnMut() -> Result<(), Error> + 'static,
    ) {
        self.load_timer(key, Kind::Interval, at, move || {
            let core = current();
            let start = core.time.timer_now();
            if core.host.turn() == Turn::OneTask {
                core.keep_the_beat(key, start);
            }
            let result = callback();
            if core.host.turn() == Turn::Phases {
                // It counts from before the callback, yet queues behind timers that the callback set.
                core.timers.borrow_mut().rejoin_list(key, start);
            }
            if core.timers.borrow_mut().timers.get_mut(key).is_some() {
                core.load_interval(key, at, callback);
            }
            result
        });
    }

    fn announce_timer(&self, key: Key) {
        if let Some(timer) = self.timers.borrow_mut().timers.get_mut(key) {
            self.spans.enqueue(timer.work, Some((timer.duration, timer.due)));
        }
    }

    fn set_timer_keeps_alive(&self, key: Key, keeps_alive: bool) {
        let mut lists = self.timers.borrow_mut();
        lists.set_keeps_alive(key, keeps_alive);
        if let Some(timer) = lists.timers.get_mut(key) {
            self.spans.keeps_alive(timer.work, keeps_alive);
        }
    }

    /// Runs a timer's callback, unless it has been cleared since it was picked.
    #[inline(always)]
    pub(crate) fn fire(&self, key: Key) -> Result<(), Error> {
        let Some(job) = self.timers.borrow_mut().begin_callback(key) else { return Ok(()) };
        let result = job.run();
        self.timers.borrow_mut().end_callback(key);
        result
    }
}

ignored!([] Timer);
values!([] Timer);

impl Core {
    /// A delayed timer becomes a task only between tasks. One with no delay is a task at once, and
    /// so in Chromium it overtakes a timer that fell due while the script was still running.
    pub(crate) fn start_browser_timer(&self, key: Key, due: Nanos) {
        let mut lists = self.timers.borrow_mut();
        if lists.timers[key.slot].duration == 0 {
            lists.timers[key.slot].due = due;
            self.macrotasks.push(Macrotask::Timer(key));
        } else {
            lists.stand_alone(key, due);
        }
    }

    /// Chromium re-arms an interval before its callback, for the next multiple of its period.
    pub(crate) fn keep_the_beat(&self, key: Key, now: Nanos) {
        let mut lists = self.timers.borrow_mut();
        let timer = &mut lists.timers[key.slot];
        timer.duration = self.host.delay(timer.duration.into(), timer.depth);
        timer.depth = timer.depth.saturating_add(1);
        let period = Nanos::from(timer.duration) * MILLISECOND;
        let into_period = now.saturating_sub(timer.due).checked_rem(period).unwrap_or(0);
        drop(lists);
        self.start_browser_timer(key, now.saturating_add(period - into_period));
    }

    pub(crate) fn queue_due_timers(&self) {
        if !self.timers.borrow().has_lists() {
            return;
        }
        let now = self.time.timer_now_at(|| Moment::TimersPass);
        let mut lists = self.timers.borrow_mut();
        while let Some(key) = lists.take_due_alone(now) {
            self.spans.due(lists.timers[key.slot].work);
            self.macrotasks.push(Macrotask::Timer(key));
        }
    }
}
