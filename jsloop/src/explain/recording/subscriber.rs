//! Listens to one thread for a while, without getting in the way of the program's own subscriber.
//!
//! `tracing` gives a thread one subscriber. We take that place, since it is the only way to see the
//! user's `#[instrument]` frames. If the program has a subscriber of its own, or makes one later,
//! we leave the place to it, and ask the loop to tell us about itself on the side.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};

use rustc_hash::FxHashMap;
use tracing::dispatcher::{self, DefaultGuard};
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::NoSubscriber;
use tracing::{Dispatch, Event, Metadata, Subscriber};
use tracing_subscriber::Layer;

use crate::spans::listeners;

thread_local! {
    /// The listener that holds this thread's place for a subscriber.
    static SEATED: RefCell<Option<(Dispatch, DefaultGuard)>> = const { RefCell::new(None) };
    static IS_RECORDED: Cell<bool> = const { Cell::new(false) };
}

/// Where a listener would like to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    IfFree,
    /// It misses the user's frames, but cannot shut out a subscriber that another thread installs
    /// for the whole process, as one of several tests may.
    OnTheSide,
}

/// Whether this thread is inside [`listen`].
pub fn is_recorded() -> bool {
    IS_RECORDED.get()
}

/// Runs `run` with `layer` listening to this thread.
pub fn listen<R>(layer: impl Layer<Bare> + Send + Sync, seat: Seat, run: impl FnOnce() -> R) -> R {
    /// Puts things back, also after a panic.
    struct Leave(usize, bool);
    impl Drop for Leave {
        fn drop(&mut self) {
            drop(SEATED.take());
            listeners::keep_on_the_side(self.0);
            IS_RECORDED.set(self.1);
        }
    }

    // While only one subscriber exists, `tracing` asks whichever thread first reaches a span
    // whether it is wanted, and remembers the answer for all threads. The doorbell is a second one.
    listeners::DOORBELL.get_or_init(|| Dispatch::new(Doorbell));
    let dispatch = Dispatch::new(layer.with_subscriber(Bare::new()));
    let _leave = Leave(listeners::on_the_side(), IS_RECORDED.replace(true));
    if seat == Seat::IfFree && dispatcher::get_default(|theirs| theirs.is::<NoSubscriber>()) {
        let guard = dispatcher::set_default(&dispatch);
        SEATED.set(Some((dispatch, guard)));
    } else {
        listeners::add_on_the_side(dispatch);
    }
    run()
}

/// See [`listeners::DOORBELL`].
struct Doorbell;

impl Subscriber for Doorbell {
    fn max_level_hint(&self) -> Option<LevelFilter> {
        listeners::ask_again();
        Some(LevelFilter::OFF)
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        false
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        unreachable!("it is no thread's subscriber")
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn event(&self, _: &Event<'_>) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

/// The least that a [`Layer`] can sit on: it numbers spans, and knows when one is gone.
pub struct Bare {
    thread: ThreadId,
    last_id: AtomicU64,
    /// How many extra handles each span has. Most have none.
    clones: Mutex<FxHashMap<u64, usize>>,
}

impl Bare {
    pub fn new() -> Self {
        Self {
            thread: thread::current().id(),
            last_id: AtomicU64::new(0),
            clones: Mutex::default(),
        }
    }
}

impl Subscriber for Bare {
    /// `tracing` asks every subscriber this whenever a new one is made, on the thread that makes
    /// it.
    fn max_level_hint(&self) -> Option<LevelFilter> {
        if thread::current().id() == self.thread
            && let Some((dispatch, guard)) = SEATED.take()
        {
            drop(guard);
            listeners::add_on_the_side(dispatch);
        }
        Some(LevelFilter::TRACE)
    }

    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }

    fn clone_span(&self, id: &Id) -> Id {
        *self.clones.lock().expect("counting cannot panic").entry(id.into_u64()).or_default() += 1;
        id.clone()
    }

    fn try_close(&self, id: Id) -> bool {
        let mut clones = self.clones.lock().expect("counting cannot panic");
        let Some(count) = clones.remove(&id.into_u64()) else { return true };
        if count > 1 {
            clones.insert(id.into_u64(), count - 1);
        }
        false
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn event(&self, _: &Event<'_>) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
