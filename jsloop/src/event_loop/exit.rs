//! The ways that a loop ends: it runs out of work, it is told to exit, or something fails.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::thread;

use super::hooks::{Hooks, ProcessEvent};
use super::{Break, Core, Flow, current};
use crate::error::Error;

/// The status with which a Rust program ends after a panic.
const PANICKED: i32 = 101;

/// Why a loop will never run again.
#[derive(Clone)]
pub(super) enum Ending {
    Exited,
    Failed(Error),
}

/// How far a loop is from its end, and who hears when it ends or fails.
#[derive(Default)]
pub(super) struct Lifetime {
    pub hooks: Hooks,
    code: Cell<i32>,
    /// An engine has asked to exit, and is unwinding its own stack first.
    is_exit_requested: Cell<bool>,
    /// The exit hooks have been called.
    is_exiting: Cell<bool>,
    /// An exit is unwinding the Rust stack.
    is_unwinding: Cell<bool>,
    /// The stack was unwinding already when the innermost `catch_exit` began.
    began_in_panic: Cell<bool>,
    /// The loop is the whole program, so its exit code may be the process's.
    is_main: Cell<bool>,
    /// Hand control back once the running drain is over.
    should_stop: Cell<bool>,
    ending: OnceCell<Ending>,
}

impl Lifetime {
    pub fn new(hooks: Hooks) -> Lifetime {
        Lifetime { hooks, ..Lifetime::default() }
    }

    pub fn code(&self) -> i32 {
        self.code.get()
    }

    pub fn set_code(&self, code: i32) {
        self.code.set(code);
    }

    pub fn should_stop(&self) -> bool {
        self.should_stop.get()
    }

    pub fn set_should_stop(&self, should_stop: bool) {
        self.should_stop.set(should_stop);
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.get()
    }

    pub fn mark_as_main(&self) {
        self.is_main.set(true);
    }

    /// Runs `work`, which an exit may cut short. `Err` holds a real panic.
    pub fn catch_exit(&self, work: impl FnOnce()) -> Result<(), Box<dyn Any + Send>> {
        self.began_in_panic.set(thread::panicking());
        let result = catch_unwind(AssertUnwindSafe(work));
        self.is_unwinding.set(false);
        result.or_else(|payload| payload.downcast::<Exit>().map(drop))
    }
}

/// What an exit unwinds with.
struct Exit;

/// Ends the loop from inside a callback, with no hooks.
pub(crate) fn leave() -> ! {
    let core = current();
    core.end(Ending::Exited);
    let lifetime = &core.lifetime;
    let is_second_exit = lifetime.is_unwinding.replace(true) && thread::panicking();
    if cfg!(panic = "abort") || (is_second_exit && lifetime.is_main.get()) {
        std::process::exit(lifetime.code());
    }
    // Rust aborts if an unwinding leaves a destructor that another unwinding has called. Unless a
    // `catch_exit` lies between the two, only the whole process can end. Its status must then not
    // say that all went well: it may be a test that is failing.
    if is_second_exit || (thread::panicking() && !lifetime.began_in_panic.get()) {
        let why = "a destructor called `process::exit` while the stack was unwinding";
        // Unlike `eprintln!`, this is not held back by `cargo test`.
        let _ = writeln!(io::stderr(), "jsloop: {why}, so the whole process has to end");
        std::process::exit(PANICKED);
    }
    resume_unwind(Box::new(Exit))
}

impl Core {
    pub(crate) fn emit_before_exit(&self) -> Flow {
        if !self.lifetime.hooks.any(ProcessEvent::BeforeExit) {
            return Ok(());
        }
        let _phase = self.spans.phase("beforeExit");
        self.end_macrotask(self.emit(ProcessEvent::BeforeExit, None).map(drop))
    }

    /// The natural end.
    pub(crate) fn emit_exit(&self) -> Flow {
        if self.lifetime.hooks.any(ProcessEvent::Exit) {
            let _phase = self.spans.phase("exit");
            if let Err(error) = self.emit_exit_once(self.lifetime.code.get()) {
                // A program that was going to succeed must not, unless a hook handles the throw.
                let is_fatal =
                    !self.has_ended() && !self.lifetime.hooks.any(ProcessEvent::UncaughtException);
                if is_fatal && self.lifetime.code.get() == 0 {
                    self.lifetime.code.set(1);
                }
                self.uncaught(error)?;
            }
            self.microtask_checkpoint()?;
            self.lifetime.is_exiting.set(false);
        }
        Ok(())
    }

    pub(crate) fn exit(&self, code: i32) {
        // A destructor may ask for this while a loop that has failed is being cleared away.
        if self.lifetime.ending.get().is_some() || self.spans.closing.get() {
            return;
        }
        self.lifetime.code.set(code);
        if let Err(error) = self.emit_exit_once(code) {
            let _ = self.uncaught(error);
        }
        self.end(Ending::Exited);
    }

    pub(crate) fn emit_exit_once(&self, code: i32) -> Result<(), Error> {
        if !self.lifetime.is_exiting.replace(true) {
            self.lifetime.code.set(code);
            self.emit(ProcessEvent::Exit, None)?;
        }
        Ok(())
    }

    /// For an engine, which unwinds its own stack first.
    pub(crate) fn request_exit(&self, code: i32) {
        self.lifetime.code.set(code);
        self.lifetime.is_exit_requested.set(true);
    }

    /// Asked when a callback has returned an `Err`, which may only be its way out.
    pub(crate) fn has_ended(&self) -> bool {
        if self.lifetime.is_exit_requested.take() {
            self.exit(self.lifetime.code.get());
        }
        self.lifetime.ending.get().is_some()
    }

    /// Ends the loop for good. The first reason stands.
    pub(super) fn end(&self, ending: Ending) -> Break {
        let _ = self.lifetime.ending.set(ending);
        self.lifetime.should_stop.set(true);
        Break::Stop
    }

    pub(super) fn end_by_panic(&self) {
        if self.lifetime.ending.get().is_none() {
            self.lifetime.code.set(1);
        }
        self.end(Ending::Failed(Error::new("the event loop was stopped by a panic")));
    }

    /// Ends the loop on jsloop's or an engine's own account: no hook runs, and none can handle it.
    pub(crate) fn halt(&self, error: Error) -> Break {
        if self.lifetime.ending.get().is_none() {
            self.lifetime.code.set(1);
            self.spans.stopped(error.message());
        }
        self.end(Ending::Failed(error))
    }
}
