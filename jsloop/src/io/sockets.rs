//! What the loop knows of sockets: only that something can say which are ready. `net/` provides it.

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use crate::current::part;
use crate::job::waking;
use crate::mailbox::Address;
use crate::position::Caller;
use crate::queues::macrotasks::Macrotasks;
use crate::spans::{Kind, Spans};

/// The operating system's view of the sockets.
pub(crate) trait Poller: Any {
    fn has_sockets(&self) -> bool;
    /// Is some future waiting for a socket?
    fn is_awaited(&self) -> bool;
    /// Is one waiting for a peer that it has already, and not just for a connection?
    fn awaits_a_connected_socket(&self) -> bool;
    /// Wakes every future that waits. Those that still exist will ask again.
    fn wake_all(&self);
    /// Waits for a socket to be ready, or for the timeout, or to be interrupted.
    fn wait(&self, timeout: Option<Duration>);
    fn has_ready(&self) -> bool;
    /// Hands over the wakers of the sockets that are ready.
    fn collect(&self, deliver: &mut dyn FnMut(Caller, Waker));
}

pub(crate) struct Sockets {
    /// There is none until a socket is used.
    pub(super) poller: OnceCell<Rc<dyn Poller>>,
    #[cfg_attr(not(feature = "net"), expect(dead_code, reason = "only a poller needs it"))]
    pub(super) mailbox: Arc<Address>,
    macrotasks: Rc<Macrotasks>,
    spans: Rc<Spans>,
}

part!(Sockets);

impl Sockets {
    pub fn new(spans: Rc<Spans>, macrotasks: Rc<Macrotasks>, mailbox: Arc<Address>) -> Sockets {
        Sockets { poller: OnceCell::new(), mailbox, macrotasks, spans }
    }

    /// The poller, if any socket is open.
    pub fn poller(&self) -> Option<&dyn Poller> {
        self.poller.get().map(|poller| &**poller).filter(|poller| poller.has_sockets())
    }

    pub fn any_ready(&self) -> bool {
        self.poller.get().is_some_and(|poller| poller.has_ready())
    }

    pub(super) fn queue_ready(&self) {
        let Some(poller) = self.poller.get() else { return };
        poller.collect(&mut |at, waker| {
            self.spans.name_next(|| "a socket may be ready".into());
            self.macrotasks.push_job(Kind::Io, at, waking(waker));
        });
    }
}
