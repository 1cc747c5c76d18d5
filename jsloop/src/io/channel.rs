//! Values from other threads, each a macrotask of the poll phase. `channel_buffer.rs` carries them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

pub use crossbeam_channel::SendError;

use super::channel_buffer::{ReceivingEnd, Remaining, SendingEnd, connect};
use crate::completion::Completion;
use crate::current::{Part, part};
use crate::job::Job;
use crate::mailbox::Address;
use crate::memory::{Key, Table};
use crate::promise::values;
use crate::queues::macrotasks::Macrotasks;
use crate::spans::Kind;

/// A poll phase delivers at most this many values, so that a flood cannot starve timers.
const VALUES_PER_POLL: usize = 1024;

/// Opens a way into the loop for other threads. Each value sent becomes one poll-phase macrotask that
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
    let (at, on_message) = (Location::caller(), Rc::new(RefCell::new(on_message)));
    let receiver = move |mut end: ReceivingEnd<T>| -> Receiver {
        Box::new(move |most, macrotasks| {
            end.receive(most, |value| {
                let on_message = Rc::clone(&on_message);
                let deliver = move || on_message.borrow_mut()(value).into_result();
                macrotasks.push_job(Kind::Message, at, Job::new(deliver));
            })
        })
    };
    Channels::with(|channels| {
        let register = |end| channels.open.borrow_mut().insert(receiver(end));
        Sender(Arc::new(connect(Arc::clone(&channels.mailbox), register)))
    })
}

/// The sending end of a [`channel`]. Clone it and send it anywhere.
pub struct Sender<T>(Arc<SendingEnd<T>>);

impl<T> Sender<T> {
    /// Never waits for the loop. If the loop has gone, the error gives the value back.
    pub fn send(&self, value: T) -> Result<(), SendError<T>> {
        self.0.send(value).map_err(SendError)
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

/// Makes macrotasks of at most so many of a channel's values, whatever their type.
type Receiver = Box<dyn FnMut(usize, &Macrotasks) -> Remaining>;

/// The loop's ends of its channels.
pub(crate) struct Channels {
    open: RefCell<Table<Receiver>>,
    /// Those with values, served in turn so that one flood cannot starve another channel.
    ready: RefCell<VecDeque<Key>>,
    macrotasks: Rc<Macrotasks>,
    mailbox: Arc<Address>,
}

part!(Channels);

impl Channels {
    pub fn new(macrotasks: Rc<Macrotasks>, mailbox: Arc<Address>) -> Channels {
        Channels { open: RefCell::default(), ready: RefCell::default(), macrotasks, mailbox }
    }

    pub fn mark_ready(&self, channel: Key) {
        self.ready.borrow_mut().push_back(channel);
    }

    pub(super) fn any_ready(&self) -> bool {
        !self.ready.borrow().is_empty()
    }

    pub(super) fn queue_values(&self) {
        let channels = self.ready.borrow().len();
        // A browser runs one macrotask a turn, so the bound is on those that wait.
        let full = VALUES_PER_POLL.max(self.macrotasks.len() + 1);
        for _ in 0..channels {
            let room = full.saturating_sub(self.macrotasks.len());
            let Some(key) = self.ready.borrow_mut().pop_front_if(|_| room > 0) else { break };
            let receive = |receiver: &mut Receiver| receiver(room, &self.macrotasks);
            let remaining = self.open.borrow_mut().get_mut(key).map(receive);
            match remaining {
                None | Some(Remaining::Nothing) => {}
                Some(Remaining::PerhapsMore) => self.mark_ready(key),
                Some(Remaining::Closed) => {
                    let receiver = self.open.borrow_mut().remove(key);
                    drop(receiver);
                }
            }
        }
    }

    pub fn count(&self) -> usize {
        self.open.borrow().len()
    }

    pub fn take_all(&self) -> Vec<impl Sized + use<>> {
        self.open.borrow_mut().take_all()
    }
}
