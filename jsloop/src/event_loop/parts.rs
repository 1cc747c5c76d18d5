//! The parts of one loop, and how they are put together.

use std::cell::Cell;
use std::rc::{Rc, Weak};

use super::browser::Browser;
use super::check_phase::Immediates;
use super::close_phase::CloseCallbacks;
use super::exit::Lifetime;
use super::hooks::Hooks;
use super::unhandled::report_handled_late;
use super::wait::Waiting;
use super::watchdog::{Limits, Watchdog};
use crate::clock::Time;
use crate::current::{self, Owner, Part, no_loop, part};
use crate::host::Host;
use crate::io::{Channels, Io, Ports, Requests, Sockets};
use crate::key::{LoopId, next_loop_id};
use crate::mailbox::Mailbox;
use crate::memory::Loan;
use crate::output::Output;
use crate::promise::{Reactions, Rejections};
use crate::queues::macrotasks::Macrotasks;
use crate::queues::microtasks::JobQueues;
use crate::spans::Spans;
use crate::task::{Tasks, lone_await_jobs};
use crate::time::Timers;

/// No part is ever borrowed while the user's code runs, destructors included, so any callback may
/// schedule or clear anything.
pub(crate) struct Core {
    pub id: LoopId,
    pub host: Host,
    own: Weak<Core>,

    // What every part may use.
    pub time: Rc<Time>,
    pub spans: Rc<Spans>,
    pub output: Output,

    /// Its mailbox is dropped before the tasks, so that the wakers which go with them post nothing.
    pub(super) waiting: Waiting,

    // What the drain works through.
    pub queues: Rc<JobQueues>,
    pub promises: Promises,
    pub(super) tasks: Tasks,

    // What the phases work through.
    pub macrotasks: Rc<Macrotasks>,
    pub(super) timers: Timers,
    pub io: Io,
    pub(super) node: Node,
    pub browser: Browser,

    // When the loop ends.
    pub(super) lifetime: Lifetime,
    pub(super) watchdog: Watchdog,
}

pub(crate) struct Promises {
    pub(super) reactions: Reactions,
    pub rejections: Rejections,
}

/// The phases that a browser does not have.
pub(super) struct Node {
    pub immediates: Immediates,
    pub close_callbacks: CloseCallbacks,
    /// The timers that fell due during the script have not had their pass yet.
    pub owes_opening_pass: Cell<bool>,
}

part!(Core);

impl Core {
    pub(super) fn new(host: Host, time: Time, output: Output, limits: Limits) -> Rc<Core> {
        let (id, time, mailbox) = (next_loop_id(), Rc::new(time), Mailbox::new());
        let spans = Spans::new(time.clone());
        let queues = Rc::new(JobQueues::new(host, spans.clone()));
        let macrotasks = Rc::new(Macrotasks::new(spans.clone()));
        let io = Io {
            requests: Requests::new(
                time.clone(),
                spans.clone(),
                macrotasks.clone(),
                mailbox.address(),
            ),
            channels: Channels::new(macrotasks.clone(), mailbox.address()),
            sockets: Sockets::new(spans.clone(), macrotasks.clone(), mailbox.address()),
            ports: Ports::default(),
        };
        let promises = Promises {
            reactions: Reactions::new(id, queues.clone(), spans.clone(), lone_await_jobs()),
            rejections: Rejections::new(report_handled_late),
        };
        let node = Node {
            immediates: Immediates::new(id),
            close_callbacks: CloseCallbacks::default(),
            owes_opening_pass: Cell::new(false),
        };
        let core = Rc::new_cyclic(|own| Core {
            tasks: Tasks::new(id, queues.clone(), spans.clone(), mailbox.address()),
            timers: Timers::new(host, time.clone(), spans.clone(), macrotasks.clone()),
            browser: Browser::new(id),
            waiting: Waiting::new(mailbox),
            lifetime: Lifetime::new(Hooks::new(id)),
            watchdog: Watchdog::new(limits),
            own: own.clone(),
            id,
            host,
            time,
            spans,
            output,
            queues,
            promises,
            macrotasks,
            io,
            node,
        });
        current::register(id, Rc::downgrade(&core) as Weak<dyn Owner>);
        core
    }

    /// Lends every part to this thread, so that free functions find them.
    pub(super) fn as_current<R>(&self, during: impl FnOnce() -> R) -> R {
        let (mut during, mut result) = (Some(during), None);
        self.lend_parts(&mut || result = during.take().map(|during| during()));
        result.expect("it has been called")
    }

    fn lend_parts(&self, during: &mut dyn FnMut()) {
        let parts = [
            self.loan(),
            self.spans.loan(),
            self.output.loan(),
            self.queues.loan(),
            self.promises.reactions.loan(),
            self.promises.rejections.loan(),
            self.tasks.loan(),
            self.timers.loan(),
            self.io.requests.loan(),
            self.io.channels.loan(),
            self.io.sockets.loan(),
        ];
        current::run_as(self.id, || Loan::make_all(parts, during));
    }
}

impl Owner for Core {
    fn visit(&self, action: &mut dyn FnMut()) {
        self.lend_parts(action);
        self.queues.note_visit();
    }
}

/// The loop that is running on this thread, if there is one.
#[inline]
pub(crate) fn try_current() -> Option<Rc<Core>> {
    Core::try_with(|core| core?.own.upgrade())
}

/// The loop that is running on this thread.
#[inline]
#[track_caller]
pub(crate) fn current() -> Rc<Core> {
    match try_current() {
        Some(core) => core,
        None => no_loop(),
    }
}

/// Acts on the loop that a handle came from. If that loop has gone, the answer is the default.
#[track_caller]
pub(crate) fn with_owner<R: Default>(owner: LoopId, action: impl FnOnce(&Core) -> R) -> R {
    Core::with_owner(owner, action)
}
