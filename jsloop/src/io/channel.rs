//! Messages from other threads, each a task of the poll phase. `remote/line.rs` carries them.

use std::cell::RefCell;
use std::fmt;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

pub use crossbeam_channel::SendError;

use crate::completion::Completion;
use crate::event_loop::current;
use crate::io::line::{ReceivingEnd, SendingEnd, connect};
use crate::io::ports::Port;
use crate::job::Job;
use crate::promise::values;
use crate::queues::macrotasks::Macrotask;
use crate::spans::{Kind, may_be_watched};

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
    let (on_message, spans) = (Rc::new(RefCell::new(on_message)), Rc::clone(&core.spans));
    let open_port = |mut line: ReceivingEnd<T>| {
        let port: Port = Box::new(move |most, ready| {
            line.receive(most, |value| {
                let on_message = Rc::clone(&on_message);
                let deliver = move || on_message.borrow_mut()(value).into_result();
                if may_be_watched() {
                    ready.push(Macrotask::Job(spans.ready(Kind::Message, at, Job::new(deliver))));
                } else {
                    ready.push(Macrotask::Job(Job::new(deliver)));
                }
            })
        });
        core.ports.borrow_mut().open.insert(Some(port))
    };
    Sender(Arc::new(connect(Arc::clone(&core.mailbox.address), open_port)))
}

/// The sending end of a [`channel`]. Clone it and send it anywhere.
pub struct Sender<T>(Arc<SendingEnd<T>>);

impl<T> Sender<T> {
    /// Never waits for the loop. If the loop has gone, the error gives the value back.
    #[inline]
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
