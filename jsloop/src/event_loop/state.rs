//! Everything that one loop owns, and how a free function such as `set_timeout` finds it.
//!
//! There is no behaviour here. Each phase adds its own methods to [`Core`], in its own file.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::{Rc, Weak};
use std::task::Waker;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::browser::Frames;
use crate::clock::{Nanos, Time};
use crate::error::Error;
use crate::event_loop::hooks::Hooks;
use crate::host::Host;
use crate::io::pool::Pool;
use crate::io::ports::Ports;
use crate::io::requests::Requests;
use crate::job::Job;
use crate::key::{LoopId, next_loop_id};
use crate::mailbox::Mailbox;
use crate::mailbox::Message;
use crate::memory::Scoped;
use crate::os::per_thread;
use crate::output::Output;
use crate::position::Caller;
use crate::promise::reaction_lists::Reactions;
use crate::promise::rejection_list::Rejections;
use crate::queues::batch::Batches;
use crate::queues::macrotasks::Macrotasks;
use crate::queues::queue::Queue;
use crate::spans::Spans;
use crate::task::table::Tasks;
use crate::time::lists::TimerLists;

/// No `RefCell` here is ever borrowed while the user's code runs, destructors included, so any
/// callback may schedule or clear anything.
pub(crate) struct Core {
    pub id: LoopId,
    own: Weak<Core>,
    pub host: Host,
    pub time: Rc<Time>,
    pub spans: Rc<Spans>,
    pub output: Output,

    // What the drain works through.
    pub ticks: Queue,
    pub microtasks: Queue,
    pub reactions: RefCell<Reactions>,
    pub rejections: RefCell<Rejections>,
    pub tasks: Tasks,

    // What the phases work through.
    pub timers: RefCell<TimerLists>,
    pub immediates: RefCell<Batches>,
    /// Tasks that wait only for their turn: the poll phase's, or a browser's one task queue.
    pub macrotasks: Macrotasks,
    pub owes_opening_pass: Cell<bool>,
    pub has_polled: Cell<bool>,
    /// A promise was settled while this loop was not running.
    pub owes_drain: Cell<bool>,

    // A browser's.
    pub frames: Frames,
    pub timer_depth: Cell<u8>,

    // The world outside.
    pub requests: RefCell<Requests>,
    pub ports: RefCell<Ports>,
    /// The messages of an engine's `MessagePort`s, by port.
    pub port_messages: RefCell<BTreeMap<u64, VecDeque<Job>>>,
    /// Those of the ports whose messages do not keep the loop alive.
    pub unrefed_ports: RefCell<BTreeSet<u64>>,
    pub mailbox: Mailbox<Message>,
    pub pool: RefCell<Option<Pool>>,
    pub poller: OnceCell<Rc<dyn Poller>>,
    /// The last sleep ended in a roll call of the sockets' waiters.
    pub has_called_the_roll: Cell<bool>,
    /// The real time at which the virtual clock last kept pace with it.
    pub paced_at: Cell<Option<Nanos>>,

    // The end.
    pub hooks: RefCell<Hooks>,
    pub exit_code: Cell<i32>,
    /// An engine has asked to exit, and is unwinding its own stack first.
    pub exit_requested: Cell<bool>,
    pub is_exiting: Cell<bool>,
    pub ending: OnceCell<Ending>,
    /// Hand control back once the running drain is over.
    pub should_stop: Cell<bool>,

    pub watchdog: Watchdog,
}

/// Why a loop will never run again.
pub(crate) enum Ending {
    Exited,
    Failed(Error),
}

/// Why a phase was cut short.
pub(crate) enum Break {
    /// A throw was handled, but has unwound the phase on its way. See `recovery.rs`.
    Thrown,
    /// The loop has ended, or `block_on` has its answer.
    Stop,
}

pub(crate) type Flow = Result<(), Break>;

/// The operating system's view of the sockets. There is none until a socket is used.
pub(crate) trait Poller: Any {
    fn has_sockets(&self) -> bool;
    /// Is some future waiting for a socket?
    fn is_awaited(&self) -> bool;
    /// Wakes every future that waits. Those that still exist will ask again.
    fn call_the_roll(&self);
    /// Waits for a socket to be ready, or for the timeout, or to be interrupted.
    fn wait(&self, timeout: Option<Duration>);
    fn has_ready(&self) -> bool;
    /// Hands over the wakers of the sockets that are ready.
    fn collect(&self, deliver: &mut dyn FnMut(Caller, Waker));
}

/// What `watchdog.rs` keeps.
pub(crate) struct Watchdog {
    pub starvation_limit: Option<Duration>,
    pub fails_on_idle_wakers: bool,
    pub simulation_limit: Option<Duration>,
    /// The last line that set a timer, or whose interval was re-armed.
    pub last_timer: Cell<Option<Caller>>,
    /// The last line that queued a tick or a microtask.
    pub last_caller: Cell<Option<Caller>>,
    pub left_in_batch: Cell<u32>,
    pub warned_of_starvation: Cell<bool>,
    pub warned_of_idle_wakers: Cell<bool>,
    pub idle_since: Cell<Option<Nanos>>,
}

per_thread! {
    static CURRENT: Scoped<Core> = const { Scoped::new() };
}
per_thread! {
    static LOOPS: OnceCell<RefCell<FxHashMap<LoopId, Weak<Core>>>> = const { OnceCell::new() };
}

impl Core {
    pub fn new(host: Host, time: Time, output: Output, watchdog: Watchdog) -> Rc<Core> {
        let (id, time) = (next_loop_id(), Rc::new(time));
        let spans = Spans::new(Rc::clone(&time));
        let core = Rc::new_cyclic(|own| Core {
            id,
            own: own.clone(),
            host,
            macrotasks: Macrotasks::new(Rc::clone(&spans)),
            spans,
            time,
            output,
            ticks: Queue::new(),
            microtasks: Queue::new(),
            reactions: RefCell::default(),
            rejections: RefCell::default(),
            tasks: Tasks::new(id),
            timers: RefCell::new(TimerLists::new(id)),
            immediates: RefCell::new(Batches::new(id)),
            owes_opening_pass: Cell::new(false),
            has_polled: Cell::new(false),
            owes_drain: Cell::new(false),
            frames: Frames::new(id),
            timer_depth: Cell::new(0),
            requests: RefCell::new(Requests::new(id)),
            ports: RefCell::new(Ports::new(id)),
            port_messages: RefCell::default(),
            unrefed_ports: RefCell::default(),
            mailbox: Mailbox::new(),
            pool: RefCell::default(),
            poller: OnceCell::new(),
            has_called_the_roll: Cell::new(false),
            paced_at: Cell::new(None),
            hooks: RefCell::new(Hooks::new(id)),
            exit_code: Cell::new(0),
            exit_requested: Cell::new(false),
            is_exiting: Cell::new(false),
            ending: OnceCell::new(),
            should_stop: Cell::new(false),
            watchdog,
        });
        registry(|loops| loops.insert(id, Rc::downgrade(&core)));
        core
    }

    /// Makes this the loop that free functions find.
    pub fn as_current<R>(&self, during: impl FnOnce() -> R) -> R {
        Scoped::set(&CURRENT, self, during)
    }

    /// From now on this loop's handles find nothing.
    pub fn unregister(&self) {
        registry(|loops| loops.remove(&self.id));
    }
}

fn registry<R>(action: impl FnOnce(&mut FxHashMap<LoopId, Weak<Core>>) -> Option<R>) -> Option<R> {
    LOOPS.try_with(|loops| action(&mut loops.get_or_init(RefCell::default).borrow_mut())).ok()?
}

/// Lends out the loop that is running on this thread, if there is one.
#[inline(always)]
pub(crate) fn try_with_current<R>(action: impl FnOnce(Option<&Core>) -> R) -> R {
    Scoped::with(&CURRENT, action)
}

/// As [`current`], for the busy paths, which cannot spare the time to count a reference.
#[inline(always)]
#[track_caller]
pub(crate) fn with_current<R>(action: impl FnOnce(&Core) -> R) -> R {
    if try_with_current(|core| core.is_none()) {
        no_loop();
    }
    try_with_current(
        #[inline(always)]
        |core| action(core.expect("it has just been seen")),
    )
}

#[inline]
pub(crate) fn try_current() -> Option<Rc<Core>> {
    try_with_current(|core| core?.own.upgrade())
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

#[cold]
#[track_caller]
fn no_loop() -> ! {
    panic!(
        "no event loop is running on this thread: do this inside `jsloop::run(|| ..)`, \
         `jsloop::block_on(async {{ .. }})`, `#[jsloop::main]` or `#[jsloop::test]`"
    )
}

/// Guards something that only Node has.
#[inline(always)]
#[track_caller]
pub(crate) fn require_node(what: &'static str, instead: &'static str) {
    #[cold]
    #[track_caller]
    fn refuse(what: &str, instead: &str) -> ! {
        panic!("a browser has no `{what}`: {instead}, or use the Node host")
    }
    if !with_current(|core| core.host.has_process()) {
        refuse(what, instead);
    }
}

/// Acts on the loop that a handle came from, and on no other. If that loop has gone, the answer is
/// the default.
#[inline(always)]
pub(crate) fn with_owner<R: Default>(owner: LoopId, action: impl FnOnce(&Core) -> R) -> R {
    try_with_current(
        #[inline(always)]
        |core| match core {
            Some(core) if core.id == owner => action(core),
            _ => with_idle_owner(owner, action),
        },
    )
}

#[cold]
#[inline(never)]
fn with_idle_owner<R: Default>(owner: LoopId, action: impl FnOnce(&Core) -> R) -> R {
    let Some(core) = registry(|loops| loops.get(&owner)?.upgrade()) else { return R::default() };
    let result = core.as_current(|| action(&core));
    core.owes_drain.set(!core.microtasks.is_empty() || !core.ticks.is_empty());
    result
}
