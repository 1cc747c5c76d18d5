//! Asking the operating system which sockets are ready: epoll, kqueue or IOCP, by way of `mio`.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::task::Waker;
use std::time::Duration;

use mio::event::Source;
use mio::{Events, Interest, Poll, Token};
use slab::Slab;

use crate::io::sockets::{Poller, Sockets};
use crate::position::Caller;

const INTERRUPT: Token = Token(usize::MAX);
const EVENTS_PER_POLL: usize = 1024;
/// A socket that is always ready would never suspend its reader, and would starve the loop.
const OPERATIONS_PER_TURN: u32 = 64;

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Read,
    Write,
}

/// One direction of one socket.
#[derive(Default)]
struct Side {
    /// The last attempt would have blocked. The system tells us only when that *changes*.
    is_blocked: bool,
    /// The end has been announced, and no more news will come.
    has_ended: bool,
    waiters: Vec<Waker>,
}

struct Watched {
    sides: [Side; 2],
    opened_at: Caller,
    is_listener: bool,
    /// A turn, and the operations made in it.
    spent: (u64, u32),
}

pub(super) struct Reactor {
    poll: RefCell<(Poll, Events)>,
    sockets: RefCell<Slab<Watched>>,
    woken: RefCell<Vec<(Caller, Waker)>>,
    waiters: Cell<usize>,
    turn: Cell<u64>,
}

impl Reactor {
    /// The loop's reactor, made on first use.
    pub fn of(sockets: &Sockets) -> io::Result<Rc<Reactor>> {
        if let Some(poller) = sockets.poller.get() {
            let poller: Rc<dyn Any> = poller.clone();
            return Ok(poller.downcast().expect("there is one kind of poller"));
        }
        let poll = Poll::new()?;
        let interrupt = mio::Waker::new(poll.registry(), INTERRUPT)?;
        let wake = move || interrupt.wake().expect("the poller can be interrupted");
        sockets.mailbox.set_wake_poller(wake);
        let reactor = Rc::new(Reactor {
            poll: RefCell::new((poll, Events::with_capacity(EVENTS_PER_POLL))),
            sockets: RefCell::default(),
            woken: RefCell::default(),
            waiters: Cell::new(0),
            turn: Cell::new(0),
        });
        sockets.poller.get_or_init(|| reactor.clone());
        Ok(reactor)
    }

    pub fn watch(
        &self,
        source: &mut impl Source,
        opened_at: Caller,
        is_listener: bool,
    ) -> io::Result<usize> {
        let mut sockets = self.sockets.borrow_mut();
        let token = Token(sockets.vacant_key());
        self.poll.borrow().0.registry().register(
            source,
            token,
            Interest::READABLE | Interest::WRITABLE,
        )?;
        Ok(sockets.insert(Watched {
            sides: Default::default(),
            opened_at,
            is_listener,
            spent: (0, 0),
        }))
    }

    pub fn forget(&self, source: &mut impl Source, token: usize) {
        // If this fails, closing the socket does the same.
        let _ = self.poll.borrow().0.registry().deregister(source);
        let watched = self.sockets.borrow_mut().remove(token);
        self.waiters
            .update(|all| all - watched.sides.iter().map(|side| side.waiters.len()).sum::<usize>());
    }

    /// Is an attempt worth making? If not, `waker` is woken in the poll phase in which it is.
    pub fn may_try(&self, token: usize, direction: Direction, waker: &Waker) -> bool {
        let watched = &mut self.sockets.borrow_mut()[token];
        let side = &mut watched.sides[direction as usize];
        if side.is_blocked {
            if !side.waiters.iter().any(|waiter| waiter.will_wake(waker)) {
                side.waiters.push(waker.clone());
                self.waiters.update(|all| all + 1);
            }
            return false;
        }
        let (turn, spent) = watched.spent;
        let spent = if turn == self.turn.get() { spent + 1 } else { 1 };
        watched.spent = (self.turn.get(), spent.min(OPERATIONS_PER_TURN));
        if spent > OPERATIONS_PER_TURN {
            self.woken.borrow_mut().push((watched.opened_at, waker.clone()));
        }
        spent <= OPERATIONS_PER_TURN
    }

    pub fn would_block(&self, token: usize, direction: Direction) {
        self.sockets.borrow_mut()[token].sides[direction as usize].is_blocked = true;
    }

    /// A read did not fill its buffer. With epoll and kqueue that means that the next would block,
    /// and knowing it saves a third of an echo's system calls.
    pub fn read_was_short(&self, token: usize) {
        let side = &mut self.sockets.borrow_mut()[token].sides[Direction::Read as usize];
        side.is_blocked = cfg!(any(target_os = "linux", target_os = "macos")) && !side.has_ended;
    }
}

impl Poller for Reactor {
    fn has_sockets(&self) -> bool {
        !self.sockets.borrow().is_empty()
    }

    fn is_awaited(&self) -> bool {
        self.waiters.get() > 0
    }

    fn awaits_a_connected_socket(&self) -> bool {
        let is_awaited = |it: &Watched| it.sides.iter().any(|side| !side.waiters.is_empty());
        self.sockets.borrow().iter().any(|(_, it)| !it.is_listener && is_awaited(it))
    }

    fn wake_all(&self) {
        let mut woken = self.woken.borrow_mut();
        for (_, Watched { sides, opened_at, .. }) in self.sockets.borrow_mut().iter_mut() {
            let waiters = sides.iter_mut().flat_map(|side| side.waiters.drain(..));
            woken.extend(waiters.map(|waker| (*opened_at, waker)));
        }
        self.waiters.set(0);
    }

    fn wait(&self, timeout: Option<Duration>) {
        let (poll, events) = &mut *self.poll.borrow_mut();
        match poll.poll(events, timeout) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            result => result.expect("the poller can be read"),
        }
        let (mut sockets, mut woken) = (self.sockets.borrow_mut(), self.woken.borrow_mut());
        for event in &*events {
            let Some(watched) = sockets.get_mut(event.token().0) else { continue };
            let news = [
                (event.is_readable(), event.is_read_closed()),
                (event.is_writable(), event.is_write_closed()),
            ];
            for (side, (is_ready, is_closed)) in watched.sides.iter_mut().zip(news) {
                side.has_ended |= is_closed || event.is_error();
                if is_ready || side.has_ended {
                    side.is_blocked = false;
                    self.waiters.update(|all| all - side.waiters.len());
                    woken.extend(side.waiters.drain(..).map(|waker| (watched.opened_at, waker)));
                }
            }
        }
    }

    fn has_ready(&self) -> bool {
        !self.woken.borrow().is_empty()
    }

    fn collect(&self, deliver: &mut dyn FnMut(Caller, Waker)) {
        self.turn.update(|turn| turn + 1);
        self.woken.borrow_mut().drain(..).for_each(|(at, waker)| deliver(at, waker));
    }
}
