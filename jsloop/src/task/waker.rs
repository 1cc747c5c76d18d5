//! The `Waker` that a Rust future uses to say "poll me again".
//!
//! A waker may go to any thread, so it holds only its async function's key. Most async functions
//! await promises and never clone theirs, so a poll is merely lent one. The first clone makes a
//! [`WakeHandle`], which the loop keeps until the function ends. Every other reference to it is a
//! [`Held`], and the loop stays alive while there is one.

use std::sync::Arc;
use std::sync::atomic::Ordering::AcqRel;

use crate::event_loop::{Core, try_with_current};
use crate::key::{Key, owner_of};
use crate::mailbox::Address;
use crate::mailbox::Message;
use crate::os;

pub(crate) struct WakeHandle {
    key: Key,
    /// A wake is in the mailbox, so another would add nothing.
    in_the_mail: os::AtomicBool,
    address: Arc<Address<Message>>,
}

impl WakeHandle {
    pub fn new(key: Key, address: Arc<Address<Message>>) -> Self {
        WakeHandle { key, in_the_mail: os::AtomicBool::new(false), address }
    }
}

/// One clone of a function's waker. It is `None` only while it is being taken apart.
#[derive(Clone)]
pub(crate) struct Held(Option<Arc<WakeHandle>>);

impl Held {
    #[inline]
    pub fn new(handle: Arc<WakeHandle>) -> Held {
        Held(Some(handle))
    }

    /// Gives up the reference without telling the loop.
    #[inline]
    pub fn into_handle(mut self) -> Arc<WakeHandle> {
        self.0.take().expect(WHOLE)
    }

    fn handle(&self) -> &WakeHandle {
        self.0.as_ref().expect(WHOLE)
    }

    pub fn key(&self) -> Key {
        self.handle().key
    }

    pub fn wake(&self) {
        at_home(self.key(), |core| match core {
            Some(core) => core.wake(self.key()),
            None => self.post(),
        });
    }

    /// Wakes the function by way of the mailbox.
    pub fn post(&self) {
        if !self.handle().in_the_mail.swap(true, AcqRel) {
            self.handle().address.post(Message::Wake(self.clone()));
        }
    }

    /// Call this before polling: it sees all that the wakers did, and lets the next wake through.
    pub fn acknowledge(&self) {
        self.handle().in_the_mail.swap(false, AcqRel);
    }
}

const WHOLE: &str = "it has not been taken apart";

/// Unless it is told, the loop waits for ever for a wake that nobody can now send. The count is read
/// after it has fallen, so of two threads that let go together at least one sees that it was last.
impl Drop for Held {
    fn drop(&mut self) {
        let Some(handle) = self.0.take() else { return };
        let key = handle.key;
        at_home(key, |core| match core {
            Some(core) => {
                drop(handle);
                core.release_waker(key);
            }
            None => {
                let (address, count) = (Arc::clone(&handle.address), Arc::downgrade(&handle));
                drop(handle);
                if count.strong_count() == 1 {
                    address.post(Message::Released(key));
                }
            }
        });
    }
}

/// Lends the key's loop if that is running on this thread. Then a waker needs no mailbox.
#[inline]
fn at_home(key: Key, action: impl FnOnce(Option<&Core>)) {
    try_with_current(|core| action(core.filter(|core| core.id == owner_of(key.serial))));
}
