//! How does a thread wake a sleeping loop without ever being missed?
//!
//! The danger is a message that arrives after the loop has seen an empty mailbox and before it is
//! asleep. One atomic word closes that gap. A sender leaves its message, *then* swaps in `MAIL`. The
//! loop goes to sleep only by exchanging `AWAKE` for a sleeping state. One of the two comes first:
//! either the loop's exchange fails and it stays up, or the sender learns that it must ring.
//!
//! ```text
//!           sleep                      post, and ring
//! AWAKE ─────────────▶ PARKED/POLLING ────────────────▶ MAIL
//!   ▲ └────────────────────────post───────────────────▶  │
//!   └────────────────────────collect─────────────────────┘
//! ```
//!
//! A loop that is awake is never rung, and pays one load per turn to learn that it has no mail.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::key::Key;
use crate::os;

const AWAKE: u8 = 0;
const MAIL: u8 = 1;
const PARKED: u8 = 2;
const POLLING: u8 = 3;

/// The loop's end.
pub(crate) struct Mailbox<M> {
    pub address: Arc<Address<M>>,
    messages: os::Receiver<M>,
}

/// Everybody else's end.
pub(crate) struct Address<M> {
    state: os::AtomicU8,
    messages: os::Sender<M>,
    thread: os::thread::Thread,
    /// Interrupts the wait on sockets. It is set before the first such wait.
    pub wake_poller: OnceLock<Box<dyn Fn() + Send + Sync>>,
}

impl<M> Address<M> {
    /// A message to a loop that has gone is dropped.
    pub fn post(&self, message: M) {
        if self.messages.send(message).is_ok() {
            match (self.state.swap(MAIL, AcqRel), self.wake_poller.get()) {
                (PARKED, _) => self.thread.unpark(),
                (POLLING, Some(wake)) => wake(),
                _ => {}
            }
        }
    }
}

impl<M> Mailbox<M> {
    pub fn new() -> Self {
        let (sender, messages) = os::unbounded();
        let address = Address {
            state: os::AtomicU8::new(AWAKE),
            messages: sender,
            thread: os::thread::current(),
            wake_poller: OnceLock::new(),
        };
        Mailbox { address: Arc::new(address), messages }
    }

    #[inline]
    pub fn has_mail(&self) -> bool {
        self.address.state.load(Relaxed) == MAIL
    }

    /// The messages that are there now. Later ones raise the flag again, for the next turn.
    pub fn collect(&self) -> impl Iterator<Item = M> {
        // Lowered first: the other way round, a message could slip in between and raise no flag.
        self.address.state.swap(AWAKE, AcqRel);
        (0..self.messages.len()).map_while(|_| self.messages.try_recv().ok())
    }

    /// Sleeps until there is mail or the timeout is up, and sometimes less.
    pub fn park(&self, timeout: Option<Duration>) {
        self.sleep_as(PARKED, || timeout.map_or_else(os::park, os::park_timeout));
    }

    /// Runs `wait`, which `wake_poller` can interrupt, unless there is mail.
    pub fn poll(&self, wait: impl FnOnce()) {
        self.sleep_as(POLLING, wait);
    }

    fn sleep_as(&self, asleep: u8, sleep: impl FnOnce()) {
        let state = &self.address.state;
        if state.compare_exchange(AWAKE, asleep, AcqRel, Acquire).is_ok() {
            sleep();
            // Failure means that mail came, and the flag stays up.
            let _ = state.compare_exchange(asleep, AWAKE, AcqRel, Acquire);
        }
    }
}

pub(crate) enum Message {
    /// A request has finished.
    Done(Key),
    /// A channel has messages, or has lost its last sender.
    Ring(Key),
    /// An async function was woken.
    Wake(crate::task::waker::Held),
    /// The last clone of an async function's waker was dropped.
    Released(Key),
}
