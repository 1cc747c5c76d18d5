//! The values of one [channel](crate::channel), on their way to the loop.
//!
//! Senders add to a shared queue, and the loop takes all of it at once, by exchanging it for an
//! empty one. So two threads contend once per batch, where a lock-free queue has them contend once
//! per value. The mailbox hears only that there is something to take, and hears it once.

use std::collections::VecDeque;
use std::mem::MaybeUninit;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use crate::io::ports::PortState;
use crate::key::Key;
use crate::mailbox::Address;
use crate::mailbox::Message;
use crate::os;

/// Each exchange stalls a sender for as long as dozens of sends take. So in a flood the loop lets
/// this much time pass between two, which is less than it would take to sleep and wake.
const LEFT_IN_PEACE: Duration = Duration::from_micros(5);
/// A batch of this many values is taken for a flood.
const FLOOD: usize = 8;

/// Aligned, as the sending end is, so as to share no cache line with what the loop is writing.
#[repr(align(128))]
struct Line<T> {
    values: Vec<T>,
    /// How many values the loop took last time.
    last_batch: usize,
    /// The loop has been told to look, and has not yet taken everything.
    has_rung: bool,
    has_sender: bool,
    has_receiver: bool,
}

impl<T> Line<T> {
    /// The loop's core has just read this memory. Releasing the lock waits for each write, so to take
    /// it back a cache line at a time would stall every few sends. In one sweep the waits overlap.
    fn claim_memory(&mut self) {
        let spare = self.values.spare_capacity_mut().iter_mut();
        spare.take(self.last_batch).for_each(|place| *place = MaybeUninit::zeroed());
    }
}

/// No user's code runs under the lock, so it is never poisoned.
fn lock<T>(line: &os::Mutex<Line<T>>) -> os::MutexGuard<'_, Line<T>> {
    line.lock().unwrap_or_else(PoisonError::into_inner)
}

#[repr(align(128))]
pub(crate) struct SendingEnd<T> {
    line: Arc<os::Mutex<Line<T>>>,
    port: Key,
    address: Arc<Address<Message>>,
}

pub(crate) struct ReceivingEnd<T> {
    line: Arc<os::Mutex<Line<T>>>,
    /// Taken, but beyond what one poll phase may deliver.
    taken: VecDeque<T>,
    /// When it took the last batch, if that was a flood.
    flooded_at: Option<os::Instant>,
}

/// `open_port` gives the loop its end, and says under which key.
pub(crate) fn connect<T>(
    address: Arc<Address<Message>>,
    open_port: impl FnOnce(ReceivingEnd<T>) -> Key,
) -> SendingEnd<T> {
    let line = Line {
        values: Vec::new(),
        last_batch: 0,
        has_rung: false,
        has_sender: true,
        has_receiver: true,
    };
    let line = Arc::new(os::Mutex::new(line));
    let port = open_port(ReceivingEnd {
        line: Arc::clone(&line),
        taken: VecDeque::new(),
        flooded_at: None,
    });
    SendingEnd { line, port, address }
}

impl<T> SendingEnd<T> {
    /// Gives the value back if the loop has gone.
    #[inline]
    pub fn send(&self, value: T) -> Result<(), T> {
        let mut line = lock(&self.line);
        if !line.has_receiver {
            return Err(value);
        }
        if line.values.is_empty() {
            line.claim_memory();
        }
        line.values.push(value);
        self.ring(line);
        Ok(())
    }

    #[inline]
    fn ring(&self, mut line: os::MutexGuard<'_, Line<T>>) {
        if !std::mem::replace(&mut line.has_rung, true) {
            drop(line);
            self.address.post(Message::Ring(self.port));
        }
    }
}

impl<T> Drop for SendingEnd<T> {
    fn drop(&mut self) {
        let mut line = lock(&self.line);
        line.has_sender = false;
        self.ring(line);
    }
}

impl<T> ReceivingEnd<T> {
    /// Hands over the oldest values, at most `most` of them.
    pub fn receive(&mut self, mut most: usize, mut deliver: impl FnMut(T)) -> PortState {
        if self.taken.len() > most {
            self.taken.drain(..most).for_each(deliver);
            return PortState::MayHaveMore;
        }
        most -= self.taken.len();
        self.taken.drain(..).for_each(&mut deliver);

        while self.flooded_at.is_some_and(|then| then.elapsed() < LEFT_IN_PEACE) {
            std::hint::spin_loop();
        }
        let mut line = lock(&self.line);
        let empty = std::mem::take(&mut self.taken).into();
        self.taken = std::mem::replace(&mut line.values, empty).into();
        line.last_batch = self.taken.len();
        line.has_rung = self.taken.len() > most;
        let state = match (line.has_rung, line.has_sender) {
            (true, _) => PortState::MayHaveMore,
            (false, true) => PortState::Empty,
            (false, false) => PortState::Closed,
        };
        drop(line);
        self.flooded_at = (self.taken.len() >= FLOOD).then(os::Instant::now);
        self.taken.drain(..most.min(self.taken.len())).for_each(deliver);
        state
    }
}

impl<T> Drop for ReceivingEnd<T> {
    fn drop(&mut self) {
        let mut line = lock(&self.line);
        line.has_receiver = false;
        let unread = std::mem::take(&mut line.values);
        // A value's destructor may send.
        drop(line);
        drop(unread);
    }
}
