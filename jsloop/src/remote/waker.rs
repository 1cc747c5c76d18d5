//! The `Waker` that a Rust future uses to say "poll me again".
//!
//! A waker may go to any thread, so it holds only its async function's key. Most async functions
//! await promises and never clone theirs, so a poll is merely lent one. The first clone makes a
//! real one, a [`WakeHandle`], and the loop stays alive until its last clone is dropped.

use std::sync::Arc;
use std::sync::atomic::Ordering::AcqRel;
use std::task::Wake;

use super::Message;
use super::mailbox::Address;
use crate::key::Key;
use crate::os;

#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Wake,
    Release,
}

/// Acts on a signal at once if the key's loop is running on this thread, and says whether it was.
pub(crate) type Shortcut = fn(Key, Signal) -> bool;

pub(crate) struct WakeHandle {
    pub key: Key,
    /// A wake is in the mailbox, so another would add nothing.
    in_the_mail: os::AtomicBool,
    address: Arc<Address<Message>>,
    shortcut: Shortcut,
}

impl WakeHandle {
    pub fn new(key: Key, address: Arc<Address<Message>>, shortcut: Shortcut) -> Self {
        WakeHandle { key, in_the_mail: os::AtomicBool::new(false), address, shortcut }
    }

    /// Wakes the function by way of the mailbox.
    pub fn post(self: &Arc<Self>) {
        if !self.in_the_mail.swap(true, AcqRel) {
            self.address.post(Message::Wake(Arc::clone(self)));
        }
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
        if !(self.shortcut)(self.key, Signal::Wake) {
            self.post();
        }
    }
}

impl Drop for WakeHandle {
    fn drop(&mut self) {
        // Otherwise the loop would wait for ever for a wake that nobody can now send.
        if !(self.shortcut)(self.key, Signal::Release) {
            self.address.post(Message::Released(self.key));
        }
    }
}
