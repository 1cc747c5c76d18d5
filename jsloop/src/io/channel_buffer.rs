//! The values of one [channel](crate::channel), on their way to the loop.
//!
//! Senders add to a shared queue, and the loop takes all of it at once, by exchanging it for an
//! empty one. The mailbox hears only that there is something to take, and hears it once.

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError};

use crate::mailbox::{Address, Message};
use crate::memory::Key;
use crate::os;

struct Buffer<T> {
    values: VecDeque<T>,
    /// The loop has been told to look, and has not yet taken everything.
    is_announced: bool,
    has_sender: bool,
    has_receiver: bool,
}

/// No user's code runs under the lock, so it is never poisoned.
fn lock<T>(buffer: &os::Mutex<Buffer<T>>) -> os::MutexGuard<'_, Buffer<T>> {
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct SendingEnd<T> {
    buffer: Arc<os::Mutex<Buffer<T>>>,
    channel: Key,
    mailbox: Arc<Address>,
}

pub(super) struct ReceivingEnd<T> {
    buffer: Arc<os::Mutex<Buffer<T>>>,
    /// Taken, but beyond what one poll phase may deliver.
    taken: VecDeque<T>,
}

/// How a channel stands after a read.
pub(super) enum Remaining {
    Nothing,
    PerhapsMore,
    /// Nothing, and its last sender has gone.
    Closed,
}

/// `register` gives the loop its end, and says under which key.
pub(super) fn connect<T>(
    mailbox: Arc<Address>,
    register: impl FnOnce(ReceivingEnd<T>) -> Key,
) -> SendingEnd<T> {
    let values = VecDeque::new();
    let buffer = Buffer { values, is_announced: false, has_sender: true, has_receiver: true };
    let buffer = Arc::new(os::Mutex::new(buffer));
    let channel = register(ReceivingEnd { buffer: Arc::clone(&buffer), taken: VecDeque::new() });
    SendingEnd { buffer, channel, mailbox }
}

impl<T> SendingEnd<T> {
    /// Gives the value back if the loop has gone.
    pub fn send(&self, value: T) -> Result<(), T> {
        let mut buffer = lock(&self.buffer);
        if !buffer.has_receiver {
            return Err(value);
        }
        buffer.values.push_back(value);
        self.announce(buffer);
        Ok(())
    }

    fn announce(&self, mut buffer: os::MutexGuard<'_, Buffer<T>>) {
        if !std::mem::replace(&mut buffer.is_announced, true) {
            drop(buffer);
            self.mailbox.post(Message::ChannelReady(self.channel));
        }
    }
}

impl<T> Drop for SendingEnd<T> {
    fn drop(&mut self) {
        let mut buffer = lock(&self.buffer);
        buffer.has_sender = false;
        self.announce(buffer);
    }
}

impl<T> ReceivingEnd<T> {
    /// Hands over the oldest values, at most `most` of them.
    pub fn receive(&mut self, mut most: usize, mut deliver: impl FnMut(T)) -> Remaining {
        if self.taken.len() > most {
            self.taken.drain(..most).for_each(deliver);
            return Remaining::PerhapsMore;
        }
        most -= self.taken.len();
        self.taken.drain(..).for_each(&mut deliver);

        let mut buffer = lock(&self.buffer);
        std::mem::swap(&mut self.taken, &mut buffer.values);
        buffer.is_announced = self.taken.len() > most;
        let remaining = match (buffer.is_announced, buffer.has_sender) {
            (true, _) => Remaining::PerhapsMore,
            (false, true) => Remaining::Nothing,
            (false, false) => Remaining::Closed,
        };
        drop(buffer);
        self.taken.drain(..most.min(self.taken.len())).for_each(deliver);
        remaining
    }
}

impl<T> Drop for ReceivingEnd<T> {
    fn drop(&mut self) {
        let mut buffer = lock(&self.buffer);
        buffer.has_receiver = false;
        let unread = std::mem::take(&mut buffer.values);
        // A value's destructor may send, so it runs without the lock.
        drop(buffer);
        drop(unread);
    }
}
