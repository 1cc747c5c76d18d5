//! One event's listeners, in a list that can be walked while they change it.
//!
//! As in Node's `lib/internal/event_target.js`, each leads to the next, and one that has been removed
//! still does. So a dispatch that stands on it finds its way on.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Names a listener, to remove it by. Dropping this leaves the listener in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Listener(u64);

pub(super) struct Listeners<F> {
    first: Link<F>,
    /// Numbers rise, so this is in the order they were added.
    by_number: BTreeMap<Listener, Rc<Entry<F>>>,
    newest: Listener,
}

type Link<F> = RefCell<Option<Rc<Entry<F>>>>;

pub(super) struct Entry<F> {
    pub listener: Listener,
    pub is_once: bool,
    pub callback: F,
    is_removed: Cell<bool>,
    next: Link<F>,
}

impl<F> Listeners<F> {
    pub fn add(&mut self, is_once: bool, callback: F) -> Listener {
        static ADDED: AtomicU64 = AtomicU64::new(0);
        let listener = Listener(ADDED.fetch_add(1, Ordering::Relaxed));
        let (is_removed, next) = Default::default();
        let entry = Rc::new(Entry { listener, is_once, callback, is_removed, next });
        self.link_to(listener).replace(Some(Rc::clone(&entry)));
        self.by_number.insert(listener, entry);
        self.newest = listener;
        listener
    }

    /// The caller drops it, since its destructor may add or remove another.
    pub fn remove(&mut self, listener: Listener) -> Option<Rc<Entry<F>>> {
        let entry = self.by_number.remove(&listener)?;
        entry.is_removed.set(true);
        self.link_to(listener).replace(entry.next());
        Some(entry)
    }

    /// The first, and the number of the last that has been added so far.
    pub fn start(&self) -> (Option<Rc<Entry<F>>>, Listener) {
        (self.first.borrow().clone(), self.newest)
    }

    fn link_to(&self, listener: Listener) -> &Link<F> {
        self.by_number.range(..listener).next_back().map_or(&self.first, |(_, before)| &before.next)
    }
}

impl<F> Default for Listeners<F> {
    fn default() -> Self {
        Listeners { first: Link::default(), by_number: BTreeMap::new(), newest: Listener(0) }
    }
}

impl<F> Entry<F> {
    pub fn next(&self) -> Option<Rc<Entry<F>>> {
        self.next.borrow().clone()
    }

    pub fn is_removed(&self) -> bool {
        self.is_removed.get()
    }
}

/// One by one, since a run of removed listeners can be of any length.
impl<F> Drop for Entry<F> {
    fn drop(&mut self) {
        let mut next = self.next.take();
        while let Some(entry) = next.and_then(Rc::into_inner) {
            next = entry.next.take();
        }
    }
}
