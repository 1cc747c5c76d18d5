//! Dropping a promise cancels nothing, so JavaScript cancels by telling the work to stop.

use std::cell::OnceCell;
use std::ops::Deref;
use std::panic::Location;
use std::rc::Rc;

use super::listeners::Listener;
use super::target::EventTarget;
use crate::clock::Millis;
use crate::completion::Completion;
use crate::error::Error;
use crate::event_loop::current;
use crate::promise::Promise;
use crate::time::{Timer, clear_timeout, set_timeout};

const ABORT: &str = "abort";

/// The right to abort whatever was given its [`signal`](Self::signal).
///
/// ```
/// use jsloop::{events::AbortController, prelude::*};
///
/// let slept = jsloop::block_on(async {
///     let controller = AbortController::new();
///     let nap = controller.signal().sleep(60_000);
///     set_timeout(move || controller.abort(), 1);
///     nap.await
/// });
/// assert_eq!(slept.unwrap().unwrap_err().name(), "AbortError");
/// ```
#[derive(Clone, Debug, Default)]
pub struct AbortController(AbortSignal);

/// Tells work that it is no longer wanted. It is an [`EventTarget`] with one event, `abort`.
#[derive(Clone, Debug, Default)]
pub struct AbortSignal {
    reason: Rc<OnceCell<Error>>,
    target: EventTarget,
}

impl AbortController {
    /// A controller that has not aborted.
    pub fn new() -> AbortController {
        AbortController::default()
    }

    /// What to hand to the work.
    pub fn signal(&self) -> AbortSignal {
        self.0.clone()
    }

    /// Calls the signal's listeners before it returns. Only the first call does anything.
    #[track_caller]
    pub fn abort(&self) {
        self.abort_with(Error::new("This operation was aborted").named("AbortError"));
    }

    /// `abort(reason)`.
    #[track_caller]
    pub fn abort_with(&self, reason: Error) {
        if self.0.reason.set(reason).is_ok() {
            self.0.dispatch_event(ABORT);
        }
    }
}

impl AbortSignal {
    /// `AbortSignal.timeout`: aborts after `ms` with a `TimeoutError`. In Node its timer is unref'd.
    #[track_caller]
    pub fn timeout(ms: impl Millis) -> AbortSignal {
        let (signal, at) = (AbortSignal::default(), Location::caller());
        let own = signal.clone();
        let abort = move || {
            let reason = Error::at(at.into(), "The operation was aborted due to timeout");
            let _ = own.reason.set(reason.named("TimeoutError"));
            own.target.dispatch(ABORT, &(), true)
        };
        let timer = set_timeout(abort, ms);
        if current().host.has_process() {
            timer.unref();
        }
        signal
    }

    /// Whether it has been aborted.
    pub fn aborted(&self) -> bool {
        self.reason.get().is_some()
    }

    /// Why, once it has been.
    pub fn reason(&self) -> Option<Error> {
        self.reason.get().cloned()
    }

    /// Calls `listener` with the reason. As in JavaScript, one that is added too late is never called.
    pub fn on_abort<R: Completion>(&self, listener: impl FnOnce(Error) -> R + 'static) -> Listener {
        let reason = Rc::clone(&self.reason);
        self.add_event_listener_once(ABORT, move |_| {
            reason.get().cloned().map_or(Ok(()), |reason| listener(reason).into_result())
        })
    }

    /// [`sleep`](crate::sleep) with this signal. An abort clears the timer, and rejects with an
    /// `AbortError` whose cause is the reason.
    #[track_caller]
    pub fn sleep(&self, ms: impl Millis) -> Promise<()> {
        let at = Location::caller();
        let aborted = move |reason| {
            Error::at(at.into(), "The operation was aborted")
                .named("AbortError")
                .caused_by(vec![reason])
        };
        if let Some(reason) = self.reason() {
            return Promise::reject(aborted(reason));
        }
        let (slept, resolver) = Promise::with_resolvers();
        let on_time = resolver.clone();
        let timer = set_timeout(move || on_time.resolve(()), ms);
        let listener = self.on_abort(move |reason| {
            clear_timeout(timer);
            resolver.reject(aborted(reason));
        });
        // Node removes its listener in a `finally` wrapped in two more promises: five microtasks.
        let target = self.target.clone();
        slept.then(|()| ()).finally(move || target.remove_event_listener(listener)).then(|()| ())
    }
}

impl Deref for AbortSignal {
    type Target = EventTarget;

    fn deref(&self) -> &EventTarget {
        &self.target
    }
}

impl Timer {
    /// Clears this timer when `signal` is aborted, or now if it has been. The signal remembers the
    /// timer's handle for as long as it lives.
    pub fn clear_on(self, signal: &AbortSignal) -> Timer {
        if signal.aborted() {
            clear_timeout(self);
        } else {
            signal.on_abort(move |_| clear_timeout(self));
        }
        self
    }
}
