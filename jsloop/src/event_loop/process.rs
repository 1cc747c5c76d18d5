//! Node's `process` events, and the ways that a program ends.
//!
//! On the browser host the three error hooks are the window's `unhandledrejection`,
//! `rejectionhandled` and `error` events. A page never exits, so the rest panic there.
//!
//! ```
//! use jsloop::{prelude::*, process};
//!
//! jsloop::run(|| {
//!     process::on_unhandled_rejection(|error| log!("nobody caught: {error}"));
//!     process::on_exit(|| log!("bye"));
//!     Promise::<()>::reject(Error::new("boom"));
//! })
//! .unwrap();
//! ```

use std::cell::RefCell;
use std::panic::{Location, resume_unwind};
use std::rc::Rc;

use crate::completion::Completion;
use crate::error::Error;
use crate::event_loop::hooks::{HookEntry, ProcessEvent};
use crate::event_loop::{Break, Core, Ending, Flow, current, require_node, with_owner};
use crate::key::owner_of;
use crate::spans::Kind;

/// A registered hook. Dropping this leaves the hook in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hook(u64);

impl Hook {
    /// `process.off`.
    pub fn remove(self) {
        with_owner(owner_of(self.0), |core| {
            let removed = core.hooks.borrow_mut().remove(self.0);
            drop(removed);
        });
    }
}

/// Hears of each promise that is still rejected and unhandled when a drain ends. Without such a
/// hook, the rejection is an uncaught exception.
#[track_caller]
pub fn on_unhandled_rejection<R: Completion>(hook: impl FnMut(Error) -> R + 'static) -> Hook {
    add_error_hook(ProcessEvent::UnhandledRejection, hook)
}

/// Hears when a rejection that was reported as unhandled gets a handler after all.
#[track_caller]
pub fn on_rejection_handled<R: Completion>(hook: impl FnMut(Error) -> R + 'static) -> Hook {
    add_error_hook(ProcessEvent::RejectionHandled, hook)
}

/// Handles an error that a callback threw, so that the loop goes on. If the hook itself throws,
/// the loop ends with exit code 7.
#[track_caller]
pub fn on_uncaught_exception<R: Completion>(hook: impl FnMut(Error) -> R + 'static) -> Hook {
    add_error_hook(ProcessEvent::UncaughtException, hook)
}

/// Sees an uncaught error first, without handling it.
#[track_caller]
pub fn on_uncaught_exception_monitor<R: Completion>(
    hook: impl FnMut(Error) -> R + 'static,
) -> Hook {
    add_error_hook(ProcessEvent::UncaughtExceptionMonitor, hook)
}

/// Runs each time the loop runs out of work. A timer or an immediate set here revives it.
#[track_caller]
pub fn on_before_exit<R: Completion>(mut hook: impl FnMut() -> R + 'static) -> Hook {
    let core = process("on_before_exit");
    add_hook(&core, ProcessEvent::BeforeExit, move |_| hook().into_result())
}

/// Runs last. After a natural end its microtasks still run; its ticks and timers never do.
#[track_caller]
pub fn on_exit<R: Completion>(mut hook: impl FnMut() -> R + 'static) -> Hook {
    let core = process("on_exit");
    add_hook(&core, ProcessEvent::Exit, move |_| hook().into_result())
}

/// `process.exitCode = code`. `#[jsloop::main]` exits with it.
#[track_caller]
pub fn set_exit_code(code: i32) {
    process("set_exit_code").exit_code.set(code);
}

/// `process.exitCode`.
#[track_caller]
pub fn exit_code() -> i32 {
    current().exit_code.get()
}

/// `process.exit(code)`: runs the exit hooks and nothing else, not even the next line.
///
/// It ends the loop, not the Rust process: it unwinds to [`run`](crate::run), which returns `Ok`.
/// A program built with `panic = "abort"` cannot unwind, so there it does end the process.
#[track_caller]
pub fn exit(code: i32) -> ! {
    process("exit").exit(code);
    leave()
}

/// Ends the loop from inside a callback, with no hooks.
pub(crate) fn leave() -> ! {
    let core = current();
    core.end(Ending::Exited);
    // A destructor that runs while the loop unwinds or is dropped must not unwind in its turn.
    if cfg!(panic = "abort") || std::thread::panicking() || core.spans.closing.get() {
        std::process::exit(core.exit_code.get());
    }
    resume_unwind(Box::new(Exit))
}

/// The running loop, which must be one that can exit.
#[track_caller]
fn process(what: &'static str) -> Rc<Core> {
    require_node(what, "a page never exits, so leave it out");
    current()
}

/// What [`exit`] unwinds with.
pub(crate) struct Exit;

#[track_caller]
fn add_error_hook<R: Completion>(
    event: ProcessEvent,
    mut hook: impl FnMut(Error) -> R + 'static,
) -> Hook {
    add_hook(&current(), event, move |error| {
        error.map_or(Ok(()), |error| hook(error.clone()).into_result())
    })
}

#[track_caller]
fn add_hook(
    core: &Core,
    event: ProcessEvent,
    hook: impl FnMut(Option<&Error>) -> Result<(), Error> + 'static,
) -> Hook {
    let at = core.spans.position(Location::caller());
    Hook(core.hooks.borrow_mut().add(event, at, Rc::new(RefCell::new(hook))))
}

impl Core {
    pub(crate) fn emit_before_exit(&self) -> Flow {
        if !self.has_hooks(ProcessEvent::BeforeExit) {
            return Ok(());
        }
        let _phase = self.spans.phase("beforeExit");
        self.end_lone_task(self.emit(ProcessEvent::BeforeExit, None).map(drop))
    }

    /// The natural end.
    pub(crate) fn emit_exit(&self) -> Flow {
        if self.has_hooks(ProcessEvent::Exit) {
            let _phase = self.spans.phase("exit");
            if let Err(error) = self.emit_exit_once(self.exit_code.get()) {
                // A program that was going to succeed must not, unless a hook handles the throw.
                let is_fatal =
                    !self.has_ended() && !self.has_hooks(ProcessEvent::UncaughtException);
                if is_fatal && self.exit_code.get() == 0 {
                    self.exit_code.set(1);
                }
                self.uncaught(error)?;
            }
            self.microtask_checkpoint()?;
            self.is_exiting.set(false);
        }
        Ok(())
    }

    pub(crate) fn exit(&self, code: i32) {
        self.exit_code.set(code);
        if let Err(error) = self.emit_exit_once(code) {
            let _ = self.uncaught(error);
        }
        self.end(Ending::Exited);
    }

    pub(crate) fn emit_exit_once(&self, code: i32) -> Result<(), Error> {
        if !self.is_exiting.replace(true) {
            self.exit_code.set(code);
            self.emit(ProcessEvent::Exit, None)?;
        }
        Ok(())
    }

    /// Asked when a callback has returned an `Err`, which may only be its way out.
    pub(crate) fn has_ended(&self) -> bool {
        if self.exit_requested.take() {
            self.exit(self.exit_code.get());
        }
        self.ending.get().is_some()
    }

    /// Ends the loop for good. The first reason stands.
    pub(crate) fn end(&self, ending: Ending) -> Break {
        let _ = self.ending.set(ending);
        self.should_stop.set(true);
        Break::Stop
    }

    /// Ends the loop on jsloop's or an engine's own account: no hook runs, and none can handle it.
    pub(crate) fn halt(&self, error: Error) -> Break {
        if self.ending.get().is_none() {
            self.exit_code.set(1);
        }
        self.end(Ending::Failed(error))
    }

    pub(crate) fn has_hooks(&self, event: ProcessEvent) -> bool {
        !self.hooks.borrow().listening_to(event).is_empty()
    }

    /// Calls an event's hooks, and says whether it has any. A throw skips the rest.
    pub(crate) fn emit(&self, event: ProcessEvent, error: Option<&Error>) -> Result<bool, Error> {
        let hooks = self.hooks.borrow().listening_to(event);
        for hook in &hooks {
            self.call_hook(event, hook, error)?;
        }
        Ok(!hooks.is_empty())
    }

    pub(crate) fn call_hook(
        &self,
        event: ProcessEvent,
        hook: &HookEntry,
        error: Option<&Error>,
    ) -> Result<(), Error> {
        // An `FnMut` that causes its own event cannot be called a second time over.
        let Ok(mut callback) = hook.callback.try_borrow_mut() else { return Ok(()) };
        self.spans.run_now(Kind::Hook, event.name(), hook.at, || callback(error))
    }
}
