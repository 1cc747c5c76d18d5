//! Listeners, and calling them.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::completion::Completion;
use crate::embed;
use crate::error::Error;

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
type Events<T> = FxHashMap<Box<str>, Rc<RefCell<Listeners<T>>>>;

/// One event's listeners. Numbers rise, so they are sorted as well as in the order they were added.
struct Listeners<T> {
    entries: Vec<Entry<T>>,
    /// How many of those have lost their callback.
    removed: usize,
}

struct Entry<T> {
    listener: Listener,
    callback: Option<Rc<Callback<T>>>,
    is_once: bool,
}

type Callback<T> = dyn Fn(&Event<'_, T>) -> Result<(), Error>;

impl<T> Default for Listeners<T> {
    fn default() -> Self {
        Listeners { entries: Vec::new(), removed: 0 }
    }
}

impl<T> Listeners<T> {
    /// Leaves a gap, so that a dispatch in progress keeps its place.
    fn remove(&mut self, listener: Listener) -> Option<Rc<Callback<T>>> {
        let index = self.entries.binary_search_by_key(&listener, |entry| entry.listener).ok()?;
        self.remove_at(index)
    }

    fn remove_at(&mut self, index: usize) -> Option<Rc<Callback<T>>> {
        self.entries[index].callback.take().inspect(|_| self.removed += 1)
    }

    /// The callback to call, unless it has been removed. One that listens once is removed now.
    fn begin_call(&mut self, index: usize) -> Option<Rc<Callback<T>>> {
        let entry = &self.entries[index];
        if entry.is_once { self.remove_at(index) } else { entry.callback.clone() }
    }

    /// Closes the gaps when they are the majority, unless a dispatch holds the list.
    fn tidy(list: &Rc<RefCell<Self>>) {
        let mut listeners = list.borrow_mut();
        if listeners.removed * 2 > listeners.entries.len() && Rc::strong_count(list) == 1 {
            listeners.close_gaps();
        }
    }

    #[cold]
    fn close_gaps(&mut self) {
        self.entries.retain(|entry| entry.callback.is_some());
        self.removed = 0;
    }
}

/// Names a listener, to remove it by. Dropping this leaves the listener in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Listener(u64);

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
        self.add(name, false, Rc::new(move |event| listener(event).into_result()))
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
        self.add(name, true, Rc::new(callback))
    }

    /// `removeEventListener`. It takes effect at once, even in the middle of a dispatch.
    pub fn remove_event_listener(&self, listener: Listener) {
        let removed = self.0.borrow().values().find_map(|listeners| {
            Listeners::tidy(listeners);
            listeners.borrow_mut().remove(listener)
        });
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

    fn add(&self, name: &str, is_once: bool, callback: Rc<Callback<T>>) -> Listener {
        static ADDED: AtomicU64 = AtomicU64::new(0);
        let listener = Listener(ADDED.fetch_add(1, Ordering::Relaxed));
        let entry = Entry { listener, callback: Some(callback), is_once };
        self.0.borrow_mut().entry(name.into()).or_default().borrow_mut().entries.push(entry);
        listener
    }

    /// Inlined, a name that is a literal is hashed as the program is compiled.
    #[inline(always)]
    #[track_caller]
    pub(super) fn dispatch(&self, name: &str, detail: &T, is_trusted: bool) -> Result<(), Error> {
        let event = Event { name, detail, is_trusted, is_stopped: Cell::new(false) };
        let listeners = self.0.borrow().get(name).inspect(|it| Listeners::tidy(it)).cloned();
        let Some(listeners) = listeners else { return Ok(()) };
        // A listener that is added during the dispatch does not hear it.
        let count = listeners.borrow().entries.len();
        for index in (0..count).take_while(|_| !event.is_stopped.get()) {
            let Some(callback) = listeners.borrow_mut().begin_call(index) else { continue };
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
