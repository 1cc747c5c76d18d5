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
use std::panic::Location;
use std::rc::Rc;

use super::hooks::ProcessEvent;
use super::{Core, current, leave, with_owner};
use crate::completion::Completion;
use crate::error::Error;
use crate::key::owner_of;

/// A registered hook. Dropping this leaves the hook in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hook(u64);

impl Hook {
    /// `process.off`.
    #[track_caller]
    pub fn remove(self) {
        with_owner(owner_of(self.0), |core| drop(core.lifetime.hooks.remove(self.0)));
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
    process("set_exit_code").lifetime.set_code(code);
}

/// `process.exitCode`.
#[track_caller]
pub fn exit_code() -> i32 {
    current().lifetime.code()
}

/// `process.exit(code)`: runs the exit hooks and nothing else, not even the next line.
///
/// It ends the loop, not the Rust process: it unwinds to [`run`](crate::run), which returns `Ok`.
/// A program built with `panic = "abort"` cannot unwind, so there it does end the process.
///
/// Nor can a destructor unwind while a panic is unwinding through it. If such a destructor calls
/// this, the process ends with a message and status 101, as for any panic.
#[track_caller]
pub fn exit(code: i32) -> ! {
    process("exit").exit(code);
    leave()
}

/// The running loop, which must be one that can exit.
#[track_caller]
fn process(what: &'static str) -> Rc<Core> {
    let core = current();
    core.host.require_process(what, "a page never exits, so leave it out");
    core
}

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
    Hook(core.lifetime.hooks.add(event, at, Rc::new(RefCell::new(hook))))
}
