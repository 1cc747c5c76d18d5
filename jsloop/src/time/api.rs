//! `set_timeout`, `set_interval`, `sleep` and their handles, and the program's view of the clock.

use std::panic::Location;
use std::time::Duration;

use super::timers::Timers;
use crate::clock::{Millis, nanos};
use crate::completion::{Completion, ignored};
use crate::current::{self, Part};
use crate::key::LoopId;
use crate::memory::Key;
use crate::position::Caller;
use crate::promise::{Origin, Promise, Resolver, values};
use crate::spans::{self, Kind};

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
#[track_caller]
pub fn set_timeout<R: Completion>(
    callback: impl FnOnce() -> R + 'static,
    ms: impl Millis,
) -> Timer {
    let (at, ms) = (Location::caller(), ms.millis());
    let callback = move || callback().into_result();
    Timer::new(Timers::with(|timers| timers.start(Kind::Timeout, at, ms, callback)))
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
    let (at, ms) = (Location::caller(), ms.millis());
    let callback = move || callback().into_result();
    Timer::new(Timers::with(|timers| timers.start_interval(at, ms, callback)))
}

/// `clearTimeout`. It takes either kind of timer, and is harmless on one that has ended.
///
/// # Panics
/// If the timer's loop is on another thread.
#[track_caller]
pub fn clear_timeout(timer: Timer) {
    Timers::with_owner(timer.owner, |timers| timers.clear(timer.key));
}

/// `clearInterval`: another name for [`clear_timeout`].
#[track_caller]
pub fn clear_interval(timer: Timer) {
    clear_timeout(timer);
}

/// A handle to a timeout or an interval. Dropping it cancels nothing.
///
/// It works only on its loop's thread, and using it on another panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    owner: LoopId,
    key: Key,
}

impl Timer {
    /// Starts the delay again from now.
    ///
    /// Node also revives a timeout that has fired. Here its `FnOnce` is spent, so this prints a
    /// warning instead. If it may have fired, clear it and set a new one.
    ///
    /// # Panics
    /// On the browser host.
    #[track_caller]
    pub fn refresh(self) -> Timer {
        let at = Location::caller();
        self.on_node("refresh", |timers| timers.refresh(self.key, at))
    }

    /// Lets the loop end without waiting for this timer. It still fires if the loop is running.
    ///
    /// # Panics
    /// On the browser host.
    #[track_caller]
    pub fn unref(self) -> Timer {
        self.on_node("unref", |timers| timers.set_keeps_alive(self.key, false))
    }

    /// `ref()`: undoes [`unref`](Self::unref).
    ///
    /// # Panics
    /// On the browser host.
    #[track_caller]
    pub fn reref(self) -> Timer {
        self.on_node("reref", |timers| timers.set_keeps_alive(self.key, true))
    }

    /// Whether it is still set and keeps the loop alive.
    #[track_caller]
    pub fn has_ref(self) -> bool {
        Timers::with_owner(self.owner, |timers| timers.keeps_alive(self.key))
    }

    fn new(key: Key) -> Timer {
        Timer { owner: current::running(), key }
    }

    #[track_caller]
    fn on_node(self, method: &str, action: impl FnOnce(&Timers)) -> Timer {
        let is_in_a_browser = Timers::with_owner(self.owner, |timers| !timers.host.has_process());
        assert!(
            !is_in_a_browser,
            "a browser's timers have no `{method}`: clear or set the timer instead, or use the Node host"
        );
        Timers::with_owner(self.owner, action);
        self
    }
}

ignored!([] Timer);
values!([] Timer);

/// `setTimeout` of `timers/promises`: a promise that a timer fulfils.
///
/// The timer starts now, not when the promise is awaited. Dropping the promise does not clear it,
/// so a `sleep` that loses a `select!` still keeps the loop alive. Use [`timeout`](crate::timeout)
/// for that, or [`AbortSignal::sleep`](crate::events::AbortSignal::sleep), which can be cancelled.
#[track_caller]
pub fn sleep(ms: impl Millis) -> Promise<()> {
    let at = Location::caller();
    let (promise, resolver) = Promise::pending(Origin::Call("sleep", at));
    let timer = resolve_after("sleep", at, ms.millis(), resolver);
    Timers::with(|timers| timers.innermost.note(timer, &promise));
    promise
}

/// Sets a timer that fulfils a promise. A trace shows it under the name `call`.
#[inline]
#[track_caller]
pub(super) fn resolve_after(call: &str, at: Caller, ms: f64, resolver: Resolver<()>) -> Timer {
    let resolve = move || {
        resolver.resolve(());
        Ok(())
    };
    Timer::new(Timers::with(|timers| {
        timers.spans.name_next(|| call.into());
        timers.start(Kind::Timeout, at, ms, resolve)
    }))
}

/// A busy wait: nothing else runs for `ms`. On the virtual clock it takes no real time.
#[track_caller]
pub fn block_for(ms: impl Millis) {
    let (duration, at) = (ms.duration(), Location::caller());
    Timers::with(|timers| {
        timers.time.block(duration);
        timers.spans.block(nanos(duration), at);
    });
}

/// `performance.now()`: the time since the loop was built, on the loop's clock.
#[track_caller]
pub fn now() -> Duration {
    spans::clock_read();
    Duration::from_nanos(Timers::with(|timers| timers.time.now()))
}
