//! The ways to drive a loop: to its end, until a future is done, or a step at a time.

use std::cell::Cell;
use std::fmt;
use std::future::poll_fn;
use std::panic::{Location, resume_unwind};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::time::Duration;

use scoped_tls_hkt::scoped_thread_local;

use super::exit::Ending;
use super::{Core, Flow, current, try_current};
use crate::clock::Millis;
use crate::completion::Completion;
use crate::error::Error;
use crate::memory::Pinned;
use crate::position::Caller;

/// How many turns `advance` spends at its horizon on work that is ready but never runs out.
const TURNS_AT_HORIZON: u32 = 1000;

scoped_thread_local! {
    /// Polls the future given to `block_on`, which may borrow and so cannot be stored in the loop.
    static mut BORROWED: for<'a> &'a mut (dyn FnMut(&mut Context<'_>) -> Poll<()> + 'a)
}

/// One event loop. Dropping it drops all of its pending work.
///
/// On the virtual clock, it tests code that depends on time without waiting:
///
/// ```
/// use std::{cell::Cell, rc::Rc};
/// use jsloop::{Clock, EventLoop, set_interval};
///
/// let event_loop = EventLoop::builder().clock(Clock::Virtual).build();
/// let hours = Rc::new(Cell::new(0));
/// let counted = Rc::clone(&hours);
/// event_loop.enter(|| {
///     set_interval(move || counted.set(counted.get() + 1), 3_600_000);
/// })?;
/// event_loop.advance(24 * 3_600_000)?;
/// assert_eq!(hours.get(), 24);
/// # Ok::<(), jsloop::Error>(())
/// ```
///
/// Every method that drives the loop returns the uncaught error or unhandled rejection that ended
/// it. After that, or after [`exit`](crate::process::exit) or a panic, the loop runs nothing more
/// and they all return an error. They panic if a loop is already running on this thread.
pub struct EventLoop {
    core: Rc<Core>,
    has_started: Cell<bool>,
}

impl EventLoop {
    pub(crate) fn new(core: Rc<Core>) -> EventLoop {
        EventLoop { core, has_started: Cell::new(false) }
    }

    /// Runs `script`, then the loop until nothing keeps it alive.
    #[track_caller]
    pub fn run<R: Completion>(&self, script: impl FnOnce() -> R) -> Result<(), Error> {
        self.run_at(Location::caller(), || script().into_result())
    }

    #[track_caller]
    pub(crate) fn run_at(
        &self,
        at: Caller,
        script: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let result = self.drive(|core| {
            core.run_script(core.spans.position(at), script)?;
            core.run_to_end()?;
            core.report_suspended()
        });
        self.core.spans.end(self.exit_code(), self.has_ended(), result.as_ref().err());
        result
    }

    /// Runs `future` as an async function, and the loop until it is done and that drain has ended.
    /// Other work stays pending.
    ///
    /// # Errors
    /// Also when the loop exits or runs out of work before the future is done.
    #[track_caller]
    pub fn block_on<F: Future>(&self, future: F) -> Result<F::Output, Error> {
        self.block_on_at(Location::caller(), future)
    }

    #[track_caller]
    pub(crate) fn block_on_at<F: Future>(&self, at: Caller, future: F) -> Result<F::Output, Error> {
        let (mut output, mut stuck) = (None, None);
        self.drive(|core| {
            let mut future = pin!(future);
            let mut poll = |context: &mut Context<'_>| {
                future.as_mut().poll(context).map(|value| {
                    output = Some(value);
                    current().lifetime.set_should_stop(true);
                })
            };
            let stand_in = poll_fn(|context| BORROWED.with(|poll| poll(context)));
            let mut task = None;
            let flow = BORROWED.set(&mut poll, || {
                core.run_script(at.into(), || {
                    task = Some(core.tasks.start(
                        std::any::type_name::<F>(),
                        at,
                        Pinned::new(stand_in),
                    ));
                    Ok(())
                })?;
                core.run_while_alive()
            });
            if flow.is_ok() {
                stuck = core.stuck_report();
            }
            task.inspect(|&task| core.tasks.remove(task));
            flow
        })?;
        output.ok_or_else(|| match stuck {
            Some(report) => Error::at(at.into(), format!("the future can never finish: {report}")),
            None => self.has_exited(at),
        })
    }

    /// Runs `script` and its drain, and no more.
    #[track_caller]
    pub fn enter<R: Completion>(&self, script: impl FnOnce() -> R) -> Result<(), Error> {
        let at = Location::caller();
        self.drive(|core| core.run_script(core.spans.position(at), || script().into_result()))
    }

    /// One trip round the loop. As in any turn, if the loop is alive and nothing is ready, it first
    /// sleeps until something is; `advance(0)` never sleeps.
    #[track_caller]
    pub fn turn(&self) -> Result<(), Error> {
        self.drive(|core| core.turn(None))
    }

    /// Runs all that falls due in the next `ms`, including timers that those timers set. Unref'd
    /// ones count too, since the caller keeps the loop alive.
    #[track_caller]
    pub fn advance(&self, ms: impl Millis) -> Result<(), Error> {
        self.drive(|core| {
            let horizon = core.time.after(ms.duration());
            let mut spare_turns = TURNS_AT_HORIZON;
            loop {
                core.turn(Some(horizon))?;
                if core.time.now() < horizon || core.is_anything_due(horizon) {
                    continue;
                }
                if !core.has_work_now() || spare_turns == 0 {
                    return Ok(());
                }
                spare_turns -= 1;
            }
        })
    }

    /// What [`now`](crate::now) would say.
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.core.time.now())
    }

    /// Whether anything is left that would keep [`run`](Self::run) going.
    pub fn is_alive(&self) -> bool {
        !self.has_ended() && self.core.as_current(|| self.core.is_alive())
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.core.lifetime.ending().is_some()
    }

    /// The status that Node would exit with.
    pub fn exit_code(&self) -> i32 {
        self.core.lifetime.code()
    }

    #[track_caller]
    fn drive(&self, work: impl FnOnce(&Core) -> Flow) -> Result<(), Error> {
        require_no_loop();
        let core = &self.core;
        match core.lifetime.ending() {
            Some(Ending::Failed(error)) => return Err(error.clone()),
            Some(Ending::Exited) => return Err(self.has_exited(Location::caller())),
            None => core.lifetime.set_should_stop(false),
        }
        crate::spans::listeners::ask_again();
        if !self.has_started.replace(true) {
            core.spans.start(core.host);
        }
        let work = || {
            // Why it stopped is read from `lifetime` below.
            if !core.queues.take_owed_drain() || core.last_drain().is_ok() {
                let _ = work(core);
            }
        };
        let unwound = core.lifetime.catch_exit(|| core.as_current(work));
        core.spans.pop_frames_to(0);
        core.spans.close_task();
        if let Err(panic) = unwound {
            core.end_by_panic();
            core.spans.panicked();
            core.examine_a_failed_test();
            core.drop_pending_work();
            resume_unwind(panic);
        }
        let Some(Ending::Failed(error)) = core.lifetime.ending() else { return Ok(()) };
        core.examine_a_failed_test();
        Err(error.clone())
    }

    /// Says that this loop is the whole program.
    pub(crate) fn mark_as_main(&self) {
        self.core.lifetime.mark_as_main();
    }

    fn has_exited(&self, at: Caller) -> Error {
        Error::at(at.into(), format!("the event loop has exited with code {}", self.exit_code()))
    }
}

#[track_caller]
pub(crate) fn require_no_loop() {
    assert!(
        try_current().is_none(),
        "an event loop is already running on this thread, and a callback cannot wait for another: \
         use `spawn` and `.await` here, or run the other loop on its own thread"
    );
}

impl Drop for EventLoop {
    fn drop(&mut self) {
        self.core.drop_pending_work();
        crate::current::unregister(self.core.id);
    }
}

impl fmt::Debug for EventLoop {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Core { host, time, .. } = &*self.core;
        out.debug_struct("EventLoop").field("host", host).field("clock", &time.clock).finish()
    }
}
