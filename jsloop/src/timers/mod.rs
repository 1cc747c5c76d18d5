//! Timeouts and intervals: setting, clearing and re-arming them.
//!
//! `pass.rs` runs them on Node and `browser.rs` in a browser. `store/timer_lists.rs` explains the
//! order in which they wait, and `store/wheel.rs` how the first is found.

mod pass;
mod stream;

use std::panic::Location;

pub use stream::{Interval, interval};

use crate::clock::{MILLISECOND, Millis, Moment, Nanos};
use crate::completion::{Completion, ignored};
use crate::error::Error;
use crate::host::Turn;
use crate::key::{Key, owner_of};
use crate::position::Caller;
use crate::promise::outcome::values;
use crate::raw::Job;
use crate::spans::Kind;
use crate::state::{Core, current, with_current, with_owner};
use crate::store::arena::fill;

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
    let job = Job::new(move || callback().into_result());
    let at = Location::caller();
    with_current(|core| core.set_timeout(at, ms.millis(), job))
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
    let key = core.add_timer(ms.millis());
    core.start_timer(key, at);
    core.load_timer(key, Kind::Interval, at, repeat(key, at, move || callback().into_result()));
    Timer(key)
}

/// `clearTimeout`. It takes either kind of timer, and is harmless on one that has ended.
#[inline]
pub fn clear_timeout(timer: Timer) {
    timer.with_core(|core| {
        let job = core.timers.borrow_mut().clear(timer.0);
        core.forget_queued_timer(timer.0);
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
            core.start_timer(self.0, at);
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
        self.with_core(|core| core.timers.borrow_mut().keeps_alive(self.0)) == Some(true)
    }

    #[inline]
    fn with_core<R>(self, action: impl FnOnce(&Core) -> R) -> Option<R> {
        with_owner(owner_of(self.0.serial), action)
    }

    #[track_caller]
    fn on_node(self, method: &str, action: impl FnOnce(&Core)) -> Timer {
        let is_in_a_browser = self.with_core(|core| !core.host.has_process()) == Some(true);
        assert!(
            !is_in_a_browser,
            "a browser's timers have no `{method}`: clear or set the timer instead, or use the Node host"
        );
        self.with_core(action);
        self
    }
}

/// One run of an interval, which leaves the next run in its place, even after a throw.
fn repeat(key: Key, at: Caller, mut callback: impl FnMut() -> Result<(), Error> + 'static) -> Job {
    Job::new(move || {
        let core = current();
        let start = core.time.timer_now();
        if core.host.turn() == Turn::OneTask {
            core.keep_the_beat(key, start);
        }
        let result = callback();
        if core.host.turn() == Turn::Phases {
            // It counts from before the callback, yet queues behind timers that the callback set.
            core.timers.borrow_mut().join_list(key, start);
        }
        if core.timers.borrow_mut().timers.get_mut(key).is_some() {
            core.load_timer(key, Kind::Interval, at, repeat(key, at, callback));
        }
        result
    })
}

impl Core {
    fn set_timeout(&self, at: Caller, ms: f64, job: Job) -> Timer {
        let key = self.add_timer(ms);
        self.start_timer(key, at);
        self.load_timer(key, Kind::Timeout, at, job);
        Timer(key)
    }

    #[inline]
    fn add_timer(&self, ms: f64) -> Key {
        let depth = self.timer_depth.get();
        self.spans.asked(ms);
        self.timers.borrow_mut().add(self.host.delay(ms, depth), depth.saturating_add(1))
    }

    #[inline]
    fn start_timer(&self, key: Key, at: Caller) {
        // The clock is read afresh: a delay counts from the call, not from the start of the turn.
        let now = self.time.timer_now_at(|| Moment::SetTimer(self.spans.position(at)));
        match self.host.turn() {
            Turn::Phases => self.timers.borrow_mut().join_list(key, now),
            Turn::OneTask => {
                let duration = self.timers.borrow().timers[key.slot].duration;
                self.start_browser_timer(
                    key,
                    now.saturating_add(Nanos::from(duration) * MILLISECOND),
                );
            }
        }
    }

    /// Gives a timer the job that it will run next.
    #[inline]
    fn load_timer(&self, key: Key, kind: Kind, at: Caller, job: Job) {
        self.watchdog.last_timer.set(Some(at));
        let (job, work) = self.spans.track(kind, at, job);
        let timer = &mut self.timers.borrow_mut().timers[key.slot];
        fill(&mut timer.job, job);
        timer.work = work;
        self.spans.enqueue(work, Some((timer.duration, timer.due)));
        if timer.duration == 0 {
            self.spans.due(work);
        }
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
    #[inline]
    pub(crate) fn fire(&self, key: Key) -> Result<(), Error> {
        let Some(job) = self.timers.borrow_mut().begin_callback(key) else { return Ok(()) };
        let result = job.run();
        self.timers.borrow_mut().end_callback(key);
        result
    }
}

ignored!([] Timer);
values!([] Timer);
