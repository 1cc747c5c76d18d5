//! How does a thread wake a sleeping loop without ever being missed?
//!
//! Another thread can do one thing to a loop: leave a message in its mailbox. Messages hold keys,
//! never the user's closures or futures, so nothing that is `!Send` can cross.
//!
//! The danger is a message that arrives after the loop has seen an empty mailbox and before it is
//! asleep. One atomic word closes that gap. A sender leaves its message, *then* swaps in `MAIL`. The
//! loop goes to sleep only by exchanging `AWAKE` for a sleeping state. One of the two comes first:
//! either the loop's exchange fails and it stays up, or the sender learns that it must wake it.
//!
//! ```text
//!           sleep                      post, and wake
//! AWAKE ─────────────▶ PARKED/POLLING ────────────────▶ MAIL
//!   ▲ └────────────────────────post───────────────────▶  │
//!   └────────────────────────collect─────────────────────┘
//! ```
//!
//! A loop that is awake is never interrupted, and pays one load per turn to learn that it has no mail.

use std::cell::Cell;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::{Arc, OnceLock};
use std::task::Waker;
use std::time::Duration;

use crate::memory::Key;
use crate::os;

const AWAKE: u8 = 0;
const MAIL: u8 = 1;
const PARKED: u8 = 2;
const POLLING: u8 = 3;

/// What another thread has to tell the loop.
pub(crate) enum Message {
    /// This request has finished.
    RequestDone(Key),
    /// This channel has values, or has lost its last sender.
    ChannelReady(Key),
    /// This task was woken, with this waker.
    Wake(Key, Waker),
    /// The last clone of this task's waker was dropped.
    WakerDropped(Key),
}

/// The loop's end.
pub(crate) struct Mailbox {
    address: Arc<Address>,
    messages: os::Receiver<Message>,
    has_had_a_wake: Cell<bool>,
}

/// Everybody else's end.
pub(crate) struct Address {
    state: os::AtomicU8,
    messages: os::Sender<Message>,
    thread: os::thread::Thread,
    /// Interrupts the wait on sockets. It is set before the first such wait.
    wake_poller: OnceLock<Box<dyn Fn() + Send + Sync>>,
}

impl Address {
    #[cfg(feature = "net")]
    pub fn set_wake_poller(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake_poller.get_or_init(|| Box::new(wake));
    }

    /// A message to a loop that has gone is dropped.
    pub fn post(&self, message: Message) {
        if self.messages.send(message).is_ok() {
            match (self.state.swap(MAIL, AcqRel), self.wake_poller.get()) {
                (PARKED, _) => self.thread.unpark(),
                (POLLING, Some(wake)) => wake(),
                _ => {}
            }
        }
    }
}

impl Mailbox {
    pub fn new() -> Self {
        let (sender, messages) = os::unbounded();
        let address = Address {
            state: os::AtomicU8::new(AWAKE),
            messages: sender,
            thread: os::thread::current(),
            wake_poller: OnceLock::new(),
        };
        Mailbox { address: Arc::new(address), messages, has_had_a_wake: Cell::new(false) }
    }

    pub fn address(&self) -> Arc<Address> {
        Arc::clone(&self.address)
    }

    #[inline]
    pub fn has_mail(&self) -> bool {
        self.address.state.load(Relaxed) == MAIL
    }

    /// The messages that are there now. Later ones raise the flag again, for the next turn.
    pub fn collect(&self) -> impl Iterator<Item = Message> {
        // Lowered first: the other way round, a message could slip in between and raise no flag.
        self.address.state.swap(AWAKE, AcqRel);
        (0..self.messages.len()).map_while(|_| self.messages.try_recv().ok()).inspect(|message| {
            self.has_had_a_wake.update(|has| has || matches!(message, Message::Wake(..)));
        })
    }

    /// Whether another thread has used a waker since this was last asked.
    pub fn take_news_of_a_wake(&self) -> bool {
        self.has_had_a_wake.take()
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
