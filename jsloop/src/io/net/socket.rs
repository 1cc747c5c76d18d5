//! Turning "it would block" into "wake me when it would not".

use std::cell::{Ref, RefCell};
use std::fmt::Display;
use std::io;
use std::rc::Rc;
use std::task::{Context, Poll};

use mio::event::Source;

use super::reactor::{Direction, Reactor};
use crate::current::{self, Part};
use crate::io::Sockets;
use crate::key::LoopId;
use crate::position::Caller;

/// A non-blocking socket. It joins a loop when it is first used, so it can be opened before one runs.
pub(super) struct Socket<S: Source> {
    source: RefCell<S>,
    watch: RefCell<Option<Watch>>,
    opened_at: Caller,
    is_listener: bool,
}

struct Watch {
    owner: LoopId,
    reactor: Rc<Reactor>,
    token: usize,
}

impl<S: Source> Socket<S> {
    pub fn new(source: S, opened_at: Caller) -> Self {
        Socket {
            source: RefCell::new(source),
            watch: RefCell::new(None),
            opened_at,
            is_listener: false,
        }
    }

    pub fn listener(source: S, opened_at: Caller) -> Self {
        let mut socket = Socket::new(source, opened_at);
        socket.is_listener = true;
        socket
    }

    pub fn get(&self) -> Ref<'_, S> {
        self.source.borrow()
    }

    /// Makes the attempt unless it is known to block.
    pub fn attempt<R>(
        &self,
        direction: Direction,
        context: &Context<'_>,
        mut operation: impl FnMut(&S) -> io::Result<R>,
    ) -> Poll<io::Result<R>> {
        let watch = self.join_running_loop()?;
        while watch.reactor.may_try(watch.token, direction, context.waker()) {
            match operation(&self.get()) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    watch.reactor.would_block(watch.token, direction);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return Poll::Ready(result),
            }
        }
        Poll::Pending
    }

    pub fn read_was_short(&self) {
        if let Some(watch) = &*self.watch.borrow() {
            watch.reactor.read_was_short(watch.token);
        }
    }

    fn join_running_loop(&self) -> io::Result<Ref<'_, Watch>> {
        let owner = current::running();
        if self.watch.borrow().as_ref().is_none_or(|watch| watch.owner != owner) {
            self.leave_loop();
            let reactor = Sockets::with(Reactor::of)?;
            let token =
                reactor.watch(&mut *self.source.borrow_mut(), self.opened_at, self.is_listener)?;
            self.watch.replace(Some(Watch { owner, reactor, token }));
        }
        Ok(Ref::map(self.watch.borrow(), |watch| watch.as_ref().expect("it has just joined")))
    }

    fn leave_loop(&self) {
        if let Some(Watch { reactor, token, .. }) = self.watch.take() {
            reactor.forget(&mut *self.source.borrow_mut(), token);
        }
    }
}

impl<S: Source> Drop for Socket<S> {
    fn drop(&mut self) {
        self.leave_loop();
    }
}

/// The same kind of error, saying what was being done.
pub(super) fn failed(doing: impl Display, cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot {doing}: {cause}"))
}

pub(super) fn no_address() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "the name has no address")
}
