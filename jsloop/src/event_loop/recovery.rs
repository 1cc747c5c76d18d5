//! What runs after a throw that nobody caught? Safe to skip on a first reading.
//!
//! Without an `uncaughtException` hook, Node exits. With one it goes on, but the throw has already
//! unwound Node's own scheduling code, which is JavaScript too. Node simply calls that code again,
//! and so skips the drain that it owed. Here [`Break::Thrown`] unwinds a phase in the same way.
//! A browser reports the error and changes nothing.

use std::panic::Location;

use super::exit::Ending;
use super::hooks::ProcessEvent;
use super::{Break, Core, Flow, current};
use crate::error::Error;
use crate::job::Job;
use crate::spans::Kind;

/// Node's status when the `uncaughtException` hook itself throws.
const HOOK_FAILED: i32 = 7;
/// The promise jobs between a module's failure and Node's loader hearing of it.
const LOADER_STEPS: u32 = 4;

impl Core {
    /// For a callback whose throw abandons whatever called it: a tick, a timer or an immediate.
    pub(crate) fn unwind_on_throw(&self, result: Result<(), Error>) -> Flow {
        let Err(error) = result else { return Ok(()) };
        self.uncaught(error)?;
        if self.host.throw_unwinds_the_loop() { Err(Break::Thrown) } else { Ok(()) }
    }

    /// For a callback whose throw disturbs nothing else: the script or a microtask.
    pub(crate) fn carry_on_after(&self, result: Result<(), Error>) -> Flow {
        result.or_else(|error| self.uncaught(error))
    }

    /// Calls `part` again for as long as a throw unwinds it.
    pub(crate) fn restarting(&self, mut part: impl FnMut() -> Flow) -> Flow {
        loop {
            match part() {
                Err(Break::Thrown) => {}
                flow => return flow,
            }
        }
    }

    /// A drain that nothing restarts. If a tick throws, the rest waits for the next drain.
    pub(crate) fn last_drain(&self) -> Flow {
        ignore_throw(self.drain())
    }

    /// Ends a macrotask that is part of no batch or list, such as an I/O completion.
    pub(crate) fn end_macrotask(&self, result: Result<(), Error>) -> Flow {
        ignore_throw(self.unwind_on_throw(result).and_then(|()| self.drain()))
    }

    /// Carries the loop's end out through a job, whose only way out is a throw.
    pub(crate) fn as_throw(&self, flow: Flow) -> Result<(), Error> {
        flow.map_err(|_| Error::new("the event loop has ended"))
    }

    /// A module that throws rejects its own promise, so the error surfaces some microtasks later.
    pub(crate) fn fail_module(&self, error: Error) {
        fn pass_on(core: &Core, error: Error, steps: u32) {
            core.spans.name_next(|| "the module loader passes the error on".into());
            let job = move || match steps {
                1 => Err(error.into_rejection()),
                _ => {
                    pass_on(&current(), error, steps - 1);
                    Ok(())
                }
            };
            core.queues.push_microtask(Kind::Module, Location::caller(), job);
        }
        pass_on(self, error, LOADER_STEPS);
    }

    /// `Ok` if the program goes on. It mirrors Node's `process._fatalException`.
    #[cold]
    pub(crate) fn uncaught(&self, error: Error) -> Flow {
        if self.has_ended() {
            return Err(Break::Stop);
        }
        let is_fatal = self.host.throw_unwinds_the_loop();
        let has_hook = self.lifetime.hooks.any(ProcessEvent::UncaughtException);
        self.spans.throw(&error, has_hook || !is_fatal);
        let handled = self
            .emit(ProcessEvent::UncaughtExceptionMonitor, Some(&error))
            .and_then(|_| self.emit(ProcessEvent::UncaughtException, Some(&error)));
        match handled {
            _ if self.has_ended() => return Err(Break::Stop),
            Ok(true) if is_fatal => self.queue_empty_immediate(),
            Ok(false) if is_fatal => {
                // Nothing can be done about a throw from an exit hook now.
                let _ = self.emit_exit_once(1);
                return Err(self.end(Ending::Failed(error)));
            }
            Err(second) if is_fatal => {
                self.lifetime.set_code(HOOK_FAILED);
                return Err(self.end(Ending::Failed(second)));
            }
            Ok(true) => {}
            Ok(false) => self.report_uncaught(error),
            Err(second) => self.report_uncaught(second),
        }
        Ok(())
    }

    /// All that a browser does about an error. A test goes on as well, but it has failed.
    pub(super) fn report_uncaught(&self, error: Error) {
        self.output.report(&uncaught_message(&error));
        self.watchdog.testing().inspect(|testing| testing.note_uncaught(error));
    }

    /// Node makes sure of one more check phase, whose opening drain runs what the throw left behind.
    fn queue_empty_immediate(&self) {
        self.spans.name_next(|| "Node's own empty immediate".into());
        self.push_immediate(Location::caller(), Job::new(|| Ok(())));
    }
}

fn ignore_throw(flow: Flow) -> Flow {
    match flow {
        Err(Break::Thrown) => Ok(()),
        flow => flow,
    }
}

pub(crate) fn uncaught_message(error: &Error) -> String {
    let origin = if error.is_rejection() { " (in promise)" } else { "" };
    format!("Uncaught{origin} {error:?}")
}
