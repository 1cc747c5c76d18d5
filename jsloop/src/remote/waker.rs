//! The `Waker` that a Rust future uses to say "poll me again".
//!
//! A waker may go to any thread, so it holds only its async function's key. Most async functions
//! await promises and never clone theirs, so one waker is lent to poll after poll. If a poll ends
//! with a clone outstanding, that function keeps the waker, and the loop stays alive for it until
//! the last clone is dropped.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};
use std::sync::{Arc, Weak};
use std::task::{Wake, Waker};

use super::Message;
use super::mailbox::Address;
use crate::os;
use crate::store::table::Key;

#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Wake,
    Release,
}

/// Acts on a signal at once if the key's loop is running on this thread, and says whether it was.
pub(crate) type Shortcut = fn(Key, Signal) -> bool;

pub(crate) struct WakeHandle {
    // Rewritten only while the loop holds every reference.
    slot: AtomicU32,
    serial: AtomicU64,
    /// A wake is in the mailbox, so another would add nothing.
    in_the_mail: os::AtomicBool,
    address: Arc<Address<Message>>,
    shortcut: Shortcut,
}

impl WakeHandle {
    #[inline]
    pub fn key(&self) -> Key {
        Key { slot: self.slot.load(Relaxed), serial: self.serial.load(Relaxed) }
    }

    /// Call this before polling: it sees all that the wakers did, and lets the next wake through.
    pub fn acknowledge(&self) {
        self.in_the_mail.swap(false, AcqRel);
    }
}

impl Wake for WakeHandle {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if !(self.shortcut)(self.key(), Signal::Wake) && !self.in_the_mail.swap(true, AcqRel) {
            self.address.post(Message::Wake(Arc::clone(self)));
        }
    }
}

impl Drop for WakeHandle {
    fn drop(&mut self) {
        // Otherwise the loop would wait for ever for a wake that nobody can now send.
        if !(self.shortcut)(self.key(), Signal::Release) {
            self.address.post(Message::Released(self.key()));
        }
    }
}

/// The loop's hold on a waker, during a poll or between two.
pub(crate) struct Lent {
    pub waker: Waker,
    handle: Arc<WakeHandle>,
    /// An async function has kept it, for good.
    is_kept: bool,
    /// Polls nest when one async function calls another, so the spares form a stack.
    pub next: Option<Box<Lent>>,
}

impl Lent {
    pub fn new(address: Arc<Address<Message>>, shortcut: Shortcut) -> Box<Lent> {
        let handle = Arc::new(WakeHandle {
            slot: AtomicU32::new(0),
            serial: AtomicU64::new(0),
            in_the_mail: os::AtomicBool::new(false),
            address,
            shortcut,
        });
        Box::new(Lent { waker: Arc::clone(&handle).into(), handle, is_kept: false, next: None })
    }

    /// For another poll of the function that has kept this waker.
    pub fn of(handle: Arc<WakeHandle>) -> Box<Lent> {
        Box::new(Lent { waker: Arc::clone(&handle).into(), handle, is_kept: true, next: None })
    }

    #[inline]
    pub fn lend_to(&self, key: Key) {
        self.handle.slot.store(key.slot, Relaxed);
        self.handle.serial.store(key.serial, Relaxed);
    }

    /// Not if anybody has a clone of it.
    #[inline(always)]
    pub fn can_be_lent_again(&self) -> bool {
        const OURS: usize = 2;
        let is_ours_alone = Arc::strong_count(&self.handle) == OURS;
        // A thread that has dropped its clone has also finished reading the key.
        fence(Acquire);
        is_ours_alone && !self.is_kept
    }

    pub fn downgrade(&self) -> Weak<WakeHandle> {
        Arc::downgrade(&self.handle)
    }
}
