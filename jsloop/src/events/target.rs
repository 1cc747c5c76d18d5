//! Adding listeners, and calling them.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::listeners::{Listener, Listeners};
use crate::completion::Completion;
use crate::embed;
use crate::error::Error;
use crate::event_loop::try_current;

/// Something that events happen to. Clones are handles to the same target.
///
/// Listeners keep no loop alive. They are `Fn`, since a listener may dispatch its own event again.
///
/// Each of its events carries a `T`, as a `CustomEvent` carries its `detail`:
///
/// ```
/// use jsloop::{events::EventTarget, prelude::*};
///
/// jsloop::run(|| {
///     let download = EventTarget::<u32>::with_values();
///     download.add_event_listener("progress", |event| log!("{}%", event.detail()));
///     download.dispatch_event_with("progress", 40);
/// })
/// .unwrap();
/// ```
pub struct EventTarget<T = ()>(Rc<RefCell<Events<T>>>);

/// By the event's name.
type Events<T> = FxHashMap<Box<str>, Listeners<Box<Callback<T>>>>;

type Callback<T> = dyn Fn(&Event<'_, T>) -> Result<(), Error>;

/// What a listener is told.
#[derive(Debug)]
pub struct Event<'a, T = ()> {
    name: &'a str,
    detail: &'a T,
    is_trusted: bool,
    is_stopped: Cell<bool>,
}

impl<T> Event<'_, T> {
    /// `event.type`.
    pub fn name(&self) -> &str {
        self.name
    }

    /// `event.detail`: the value that it was dispatched with.
    pub fn detail(&self) -> &T {
        self.detail
    }

    /// Whether it came from outside, and not from [`EventTarget::dispatch_event`].
    pub fn is_trusted(&self) -> bool {
        self.is_trusted
    }

    /// Skips the listeners after this one.
    pub fn stop_immediate_propagation(&self) {
        self.is_stopped.set(true);
    }
}

impl EventTarget {
    /// A target with no listeners, whose events carry nothing. See also
    /// [`with_values`](Self::with_values).
    pub fn new() -> Self {
        EventTarget::with_values()
    }

    /// `dispatchEvent`: calls the listeners now, in the order they were added.
    #[inline]
    #[track_caller]
    pub fn dispatch_event(&self, name: &str) {
        self.dispatch_event_with(name, ());
    }

    /// An event from outside, as a user's click is: a later macrotask calls the listeners. A browser
    /// runs microtasks between them, and Node does not.
    #[track_caller]
    pub fn post_event(&self, name: &str) {
        self.post_event_with(name, ());
    }
}

impl<T> EventTarget<T> {
    /// A target with no listeners, whose events each carry a `T`.
    pub fn with_values() -> Self {
        EventTarget(Rc::default())
    }

    /// `addEventListener(name, listener)`. If it throws, the other listeners still run.
    pub fn add_event_listener<R: Completion>(
        &self,
        name: &str,
        listener: impl Fn(&Event<'_, T>) -> R + 'static,
    ) -> Listener {
        self.add(name, false, Box::new(move |event| listener(event).into_result()))
    }

    /// `addEventListener(name, listener, { once: true })`. It is removed just before it is called.
    pub fn add_event_listener_once<R: Completion>(
        &self,
        name: &str,
        listener: impl FnOnce(&Event<'_, T>) -> R + 'static,
    ) -> Listener {
        let listener = Cell::new(Some(listener));
        let callback = move |event: &Event<'_, T>| {
            listener.take().map_or(Ok(()), |call| call(event).into_result())
        };
        self.add(name, true, Box::new(callback))
    }

    /// `removeEventListener`. It takes effect at once, even in the middle of a dispatch.
    pub fn remove_event_listener(&self, listener: Listener) {
        let removed = self.0.borrow_mut().values_mut().find_map(|list| list.remove(listener));
        drop(removed);
    }

    /// [`dispatch_event`](EventTarget::dispatch_event), with a value for the listeners.
    #[inline]
    #[track_caller]
    pub fn dispatch_event_with(&self, name: &str, detail: T) {
        // Only what happens between listeners can fail.
        let _ = self.dispatch(name, &detail, false);
    }

    /// [`post_event`](EventTarget::post_event), with a value for the listeners.
    #[track_caller]
    pub fn post_event_with(&self, name: &str, detail: T)
    where
        T: 'static,
    {
        let (target, owned) = (self.clone(), name.to_owned());
        embed::post_task(name, move || target.dispatch(&owned, &detail, true));
    }

    pub(super) fn downgrade(&self) -> WeakTarget<T> {
        WeakTarget(Rc::downgrade(&self.0))
    }

    fn add(&self, name: &str, is_once: bool, callback: Box<Callback<T>>) -> Listener {
        self.0.borrow_mut().entry(name.into()).or_default().add(is_once, callback)
    }

    #[cold]
    fn remove_from(&self, name: &str, listener: Listener) {
        self.0.borrow_mut().get_mut(name).and_then(|list| list.remove(listener));
    }

    /// It is inlined so that a name which is a literal is hashed as the program is compiled.
    #[inline(always)]
    #[track_caller]
    pub(super) fn dispatch(&self, name: &str, detail: &T, is_trusted: bool) -> Result<(), Error> {
        let event = Event { name, detail, is_trusted, is_stopped: Cell::new(false) };
        let start = self.0.borrow().get(name).map(Listeners::start);
        let Some((mut next, newest)) = start else { return Ok(()) };
        while let Some(entry) = next {
            if entry.listener > newest && !hears_added_listeners() {
                break;
            }
            // This is decided before the call, so what the last listener adds is never heard.
            next = entry.next();
            if entry.is_removed() {
                continue;
            }
            if entry.is_once {
                self.remove_from(name, entry.listener);
            }
            if let Err(error) = (entry.callback)(&event) {
                embed::report_error(error);
            }
            if is_trusted {
                embed::between_listeners()?;
            }
            if event.is_stopped.get() {
                break;
            }
        }
        Ok(())
    }
}

/// A target can be used with no loop running, and is then as on the default host.
#[cold]
fn hears_added_listeners() -> bool {
    try_current().map(|core| core.host).unwrap_or_default().hears_listeners_added_in_a_dispatch()
}

impl<T> Default for EventTarget<T> {
    fn default() -> Self {
        EventTarget::with_values()
    }
}

impl<T> Clone for EventTarget<T> {
    fn clone(&self) -> Self {
        EventTarget(Rc::clone(&self.0))
    }
}

/// A handle that does not keep the target and its listeners.
pub(super) struct WeakTarget<T>(Weak<RefCell<Events<T>>>);

impl<T> WeakTarget<T> {
    pub fn upgrade(&self) -> Option<EventTarget<T>> {
        self.0.upgrade().map(EventTarget)
    }
}

impl<T> fmt::Debug for EventTarget<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("EventTarget")
    }
}
