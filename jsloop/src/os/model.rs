//! Stand-ins for loom, which cannot see inside `crossbeam-channel` and has no clock.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use crossbeam_channel::{RecvError, SendError, TryRecvError};
use loom::sync::Condvar;
pub(crate) use loom::sync::atomic::{AtomicBool, AtomicU8};
pub(crate) use loom::sync::{Mutex, MutexGuard};
pub(crate) use loom::thread::{self, LocalKey, park};

macro_rules! per_thread {
    (static $name:ident: $type:ty = const $value:block;) => {
        loom::thread_local! { static $name: $type = $value; }
    };
}
pub(crate) use per_thread;

/// No timeout ever rescues a model: a lost wake-up must show as a deadlock.
pub(crate) fn park_timeout(_: std::time::Duration) {
    park();
}

struct State<T> {
    queue: VecDeque<T>,
    senders: usize,
    receivers: usize,
}

type Channel<T> = Arc<(Mutex<State<T>>, Condvar)>;

pub(crate) struct Sender<T>(Channel<T>);
pub(crate) struct Receiver<T>(Channel<T>);

pub(crate) fn unbounded<T>() -> (Sender<T>, Receiver<T>) {
    let state = State { queue: VecDeque::new(), senders: 1, receivers: 1 };
    let channel = Arc::new((Mutex::new(state), Condvar::new()));
    (Sender(Arc::clone(&channel)), Receiver(channel))
}

impl<T> Sender<T> {
    pub fn send(&self, value: T) -> Result<(), SendError<T>> {
        let mut state = self.0.0.lock().unwrap();
        if state.receivers == 0 {
            return Err(SendError(value));
        }
        state.queue.push_back(value);
        self.0.1.notify_all();
        Ok(())
    }
}

impl<T> Receiver<T> {
    pub fn len(&self) -> usize {
        self.0.0.lock().unwrap().queue.len()
    }

    pub fn try_recv(&self) -> Result<T, TryRecvError> {
        let mut state = self.0.0.lock().unwrap();
        let none =
            if state.senders == 0 { TryRecvError::Disconnected } else { TryRecvError::Empty };
        state.queue.pop_front().ok_or(none)
    }

    pub fn recv(&self) -> Result<T, RecvError> {
        let mut state = self.0.0.lock().unwrap();
        while state.queue.is_empty() && state.senders > 0 {
            state = self.0.1.wait(state).unwrap();
        }
        state.queue.pop_front().ok_or(RecvError)
    }
}

impl<T> Clone for Receiver<T> {
    fn clone(&self) -> Self {
        self.0.0.lock().unwrap().receivers += 1;
        Receiver(Arc::clone(&self.0))
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.0.0.lock().unwrap().senders -= 1;
        self.0.1.notify_all();
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        let mut state = self.0.0.lock().unwrap();
        state.receivers -= 1;
        let unread = (state.receivers == 0).then(|| std::mem::take(&mut state.queue));
        // A message's destructor may send, so it runs without the lock.
        drop(state);
        drop(unread);
    }
}

// All the threads of a model share one real thread, and so this.
thread_local!(static ANY_COUNT: RefCell<Option<Rc<AtomicU8>>> = const { RefCell::new(None) });

/// Each execution of a model calls this first.
pub fn begin_model() {
    ANY_COUNT.set(Some(Rc::new(AtomicU8::new(0))));
}

/// A `Waker` has to be a standard `Arc`, whose count loom cannot see. So the loop calls this before
/// it reads a waker's count, and a model calls it before it clones or drops a waker. loom then tries
/// the two in either order. It is `Relaxed`, so that it hides no missing synchronisation.
pub fn touch_waker_count() {
    ANY_COUNT.with_borrow(Option::clone).expect("the model has begun").fetch_add(1, Relaxed);
}

pub(crate) struct Weak<T>(std::sync::Weak<T>);

pub(crate) fn downgrade<T>(arc: &Arc<T>) -> Weak<T> {
    Weak(Arc::downgrade(arc))
}

#[cfg(not(jsloop_plain))]
pub(crate) fn owners<T>(arc: &Arc<T>) -> usize {
    touch_waker_count();
    Arc::strong_count(arc)
}

impl<T> Weak<T> {
    pub fn upgrade(&self) -> Option<Arc<T>> {
        touch_waker_count();
        self.0.upgrade()
    }

    pub fn strong_count(&self) -> usize {
        touch_waker_count();
        self.0.strong_count()
    }
}
