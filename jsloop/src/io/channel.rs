//! Messages from other threads.
//!
//! The values travel in a queue of their own. The loop's mailbox hears only that this queue needs
//! reading, and hears it once however many values follow.

use std::cell::RefCell;
use std::fmt;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering::AcqRel;

pub use crossbeam_channel::SendError;
use crossbeam_channel::TryRecvError;

use crate::completion::Completion;
use crate::key::Key;
use crate::os;
use crate::promise::outcome::values;
use crate::raw::Job;
use crate::remote::Message;
use crate::remote::mailbox::Address;
use crate::spans::{Kind, is_watched};
use crate::state::current;
use crate::store::ports::PortState;
use crate::store::ready::Ready;

/// Opens a way into the loop for other threads. Each value sent becomes one poll-phase task that
/// calls `on_message`. The loop stays alive while any [`Sender`] does.
///
/// ```
/// jsloop::run(|| {
///     let sender = jsloop::channel(|n: u32| jsloop::log!("got {n}"));
///     std::thread::spawn(move || sender.send(7));
/// })
/// .unwrap();
/// ```
///
/// # Panics
/// If no loop is running.
#[track_caller]
pub fn channel<T: Send + 'static, R: Completion>(
    on_message: impl FnMut(T) -> R + 'static,
) -> Sender<T> {
    let (core, at) = (current(), Location::caller());
    let (values, received) = os::unbounded();
    let has_rung = Arc::new(os::AtomicBool::new(false));
    let (on_message, spans, rung) =
        (Rc::new(RefCell::new(on_message)), Rc::clone(&core.spans), Arc::clone(&has_rung));
    let key = core.ports.borrow_mut().open.insert(Some(Box::new(move |most, ready| {
        for _ in 0..most {
            let value = received.try_recv().or_else(|_| {
                // A value sent just before the flag came down rang no bell, so look once more.
                rung.swap(false, AcqRel);
                received.try_recv().inspect(|_| _ = rung.swap(true, AcqRel))
            });
            let value = match value {
                Ok(value) => value,
                Err(TryRecvError::Empty) => return PortState::Empty,
                Err(TryRecvError::Disconnected) => return PortState::Closed,
            };
            let on_message = Rc::clone(&on_message);
            let deliver = move || on_message.borrow_mut()(value).into_result();
            if is_watched() {
                ready.push_back(Ready::Job(spans.ready(Kind::Message, at, Job::new(deliver))));
            } else {
                ready.extend(std::iter::once_with(|| Ready::Job(Job::new(deliver))));
            }
        }
        PortState::MayHaveMore
    })));
    let bell = Bell { has_rung, key, address: Arc::clone(&core.mailbox.address) };
    Sender(Arc::new(SendingEnd { values, bell }))
}

/// The sending end of a [`channel`]. Clone it and send it anywhere.
pub struct Sender<T>(Arc<SendingEnd<T>>);

/// Fields drop in order, so the last ring finds the queue already closed.
struct SendingEnd<T> {
    values: os::Sender<T>,
    bell: Bell,
}

struct Bell {
    has_rung: Arc<os::AtomicBool>,
    key: Key,
    address: Arc<Address<Message>>,
}

impl<T> Sender<T> {
    /// Never blocks. If the loop has gone, the error gives the value back.
    #[inline]
    pub fn send(&self, value: T) -> Result<(), SendError<T>> {
        self.0.values.send(value)?;
        self.0.bell.ring();
        Ok(())
    }
}

impl Bell {
    #[inline]
    fn ring(&self) {
        if !self.has_rung.swap(true, AcqRel) {
            self.address.post(Message::Ring(self.key));
        }
    }
}

impl Drop for Bell {
    fn drop(&mut self) {
        self.ring();
    }
}

values!([T] Sender<T>);

impl<T> Clone for Sender<T> {
    fn clone(&self) -> Self {
        Sender(Arc::clone(&self.0))
    }
}

impl<T> fmt::Debug for Sender<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Sender")
    }
}
