//! Listeners, and calling them.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::completion::Completion;
use crate::embed;
use crate::error::Error;

/// Something that events happen to. Clones are handles to the same target.
///
/// Listeners keep no loop alive. They are `Fn`, since a listener may dispatch its own event again.
#[derive(Clone, Default)]
pub struct EventTarget(Rc<RefCell<Events>>);

/// By the event's name.
type Events = FxHashMap<Box<str>, Rc<RefCell<Listeners>>>;

/// One event's listeners. Numbers rise, so they are sorted as well as in the order they were added.
#[derive(Default)]
struct Listeners {
    entries: Vec<Entry>,
    /// How many of those have lost their callback.
    removed: usize,
}

struct Entry {
    listener: Listener,
    callback: Option<Rc<Callback>>,
    is_once: bool,
}

type Callback = dyn Fn(&Event<'_>) -> Result<(), Error>;

impl Listeners {
    /// Leaves a gap, and closes the gaps only when they are the majority.
    fn remove(&mut self, listener: Listener) -> Option<Rc<Callback>> {
        let index = self.entries.binary_search_by_key(&listener, |entry| entry.listener).ok()?;
        let callback = self.entries[index].callback.take()?;
        self.removed += 1;
        if self.removed * 2 > self.entries.len() {
            self.entries.retain(|entry| entry.callback.is_some());
            self.removed = 0;
        }
        Some(callback)
    }

    /// The first in a range of numbers. One that listens once is removed.
    fn next(&mut self, from: Listener, last: Listener) -> Option<(Listener, Rc<Callback>)> {
        let start = self.entries.partition_point(|entry| entry.listener < from);
        let entry = self.entries[start..].iter().find(|entry| entry.callback.is_some())?;
        let listener = Some(entry.listener).filter(|&listener| listener <= last)?;
        let callback = if entry.is_once { self.remove(listener) } else { entry.callback.clone() };
        Some((listener, callback?))
    }
}

/// Names a listener, to remove it by. Dropping this leaves the listener in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Listener(u64);

/// What a listener is told.
#[derive(Debug)]
pub struct Event<'a> {
    name: &'a str,
    is_trusted: bool,
    is_stopped: Cell<bool>,
}

impl Event<'_> {
    /// `event.type`.
    pub fn name(&self) -> &str {
        self.name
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
    /// A target with no listeners.
    pub fn new() -> EventTarget {
        EventTarget::default()
    }

    /// `addEventListener(name, listener)`. If it throws, the other listeners still run.
    pub fn add_event_listener<R: Completion>(
        &self,
        name: &str,
        listener: impl Fn(&Event<'_>) -> R + 'static,
    ) -> Listener {
        self.add(name, false, Rc::new(move |event| listener(event).into_result()))
    }

    /// `addEventListener(name, listener, { once: true })`. It is removed just before it is called.
    pub fn add_event_listener_once<R: Completion>(
        &self,
        name: &str,
        listener: impl FnOnce(&Event<'_>) -> R + 'static,
    ) -> Listener {
        let listener = Cell::new(Some(listener));
        let callback = move |event: &Event<'_>| {
            listener.take().map_or(Ok(()), |call| call(event).into_result())
        };
        self.add(name, true, Rc::new(callback))
    }

    /// `removeEventListener`. It takes effect at once, even in the middle of a dispatch.
    pub fn remove_event_listener(&self, listener: Listener) {
        let removed =
            self.0.borrow().values().find_map(|listeners| listeners.borrow_mut().remove(listener));
        drop(removed);
    }

    /// `dispatchEvent`: calls the listeners now, in the order they were added.
    #[track_caller]
    pub fn dispatch_event(&self, name: &str) {
        // Only what happens between listeners can fail.
        let _ = self.dispatch(name, false);
    }

    /// An event from outside, as a user's click is: a later macrotask calls the listeners. A browser
    /// runs microtasks between them, and Node does not.
    #[track_caller]
    pub fn post_event(&self, name: &str) {
        let (target, owned) = (self.clone(), name.to_owned());
        embed::post_task(name, move || target.dispatch(&owned, true));
    }

    fn add(&self, name: &str, is_once: bool, callback: Rc<Callback>) -> Listener {
        static ADDED: AtomicU64 = AtomicU64::new(0);
        let listener = Listener(ADDED.fetch_add(1, Ordering::Relaxed));
        let entry = Entry { listener, callback: Some(callback), is_once };
        self.0.borrow_mut().entry(name.into()).or_default().borrow_mut().entries.push(entry);
        listener
    }

    #[track_caller]
    pub(super) fn dispatch(&self, name: &str, is_trusted: bool) -> Result<(), Error> {
        let event = Event { name, is_trusted, is_stopped: Cell::new(false) };
        let Some(listeners) = self.0.borrow().get(name).cloned() else { return Ok(()) };
        // A listener that is added during the dispatch does not hear it.
        let last = listeners.borrow().entries.last().map(|entry| entry.listener);
        let (mut from, Some(last)) = (Listener(0), last) else { return Ok(()) };
        while from <= last && !event.is_stopped.get() {
            let Some((listener, callback)) = listeners.borrow_mut().next(from, last) else { break };
            from = Listener(listener.0 + 1);
            if let Err(error) = callback(&event) {
                embed::report_error(error);
            }
            if is_trusted {
                embed::between_listeners()?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for EventTarget {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("EventTarget")
    }
}
