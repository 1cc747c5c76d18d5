//! What other threads may touch. Everything else in the crate stays on the loop's thread.
//!
//! A thread can do one thing to a loop: leave a message in its [mailbox](mailbox). Messages hold
//! keys, never the user's closures or futures, so nothing that is `!Send` can cross.

pub(crate) mod line;
pub(crate) mod mailbox;
pub(crate) mod pool;
pub(crate) mod stray;
pub(crate) mod waker;

use crate::key::Key;

pub(crate) enum Message {
    /// A request has finished.
    Done(Key),
    /// A channel has messages, or has lost its last sender.
    Ring(Key),
    /// An async function was woken.
    Wake(waker::Held),
    /// The last clone of an async function's waker was dropped.
    Released(Key),
}
