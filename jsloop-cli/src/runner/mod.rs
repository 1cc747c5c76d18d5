//! Runs one program from start to end. Every subcommand goes through here.
//!
//! ```ignore
//! let outcome = runner::on_big_stack(|| {
//!     // A tracing subscriber goes here, on the thread that runs the loop.
//!     runner::run(&program, &options, jsloop::EventLoop::builder().output(collect))
//! });
//! ```

mod failure;

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Mutex;

use jsloop::{Builder, Error, embed};

pub use crate::engine::STACK_BYTES;
use crate::engine::script::Script;
use crate::engine::{Engine, State, Stop, callback, stack};
use crate::host;
use crate::inspect;
use crate::options::Options;
use crate::program::{MAX_SOURCE_BYTES, Program, too_long};
use crate::rewrite::{Lines, Refusal, rewrite};
pub use failure::{Cause, Failure};

/// The status of a program that jsloop had to stop, as `timeout` has it.
pub const STOPPED: i32 = 124;

#[derive(Clone, Debug)]
pub struct Outcome {
    /// What Node would exit with.
    pub exit_code: i32,
    /// It has not been printed.
    pub failure: Option<Failure>,
}

/// Calls `work` on a thread with the stack that [`run`] needs, and waits for it.
pub fn on_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.expect("the system should have address space for the engine's stack");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Runs `program` on a loop from `builder`, with the host and clock of `options`. Call it inside
/// [`on_big_stack`], as often as you like.
pub fn run(program: &Program, options: &Options, builder: Builder) -> Outcome {
    let failed = |exit_code, cause, message, place| Outcome {
        exit_code,
        failure: Some(Failure { cause, message, place }),
    };
    if program.source.len() > MAX_SOURCE_BYTES {
        return failed(1, Cause::Refused, too_long(&program.name), None);
    }
    // To the engine a shebang line is a comment, even inside the CommonJS wrapper.
    let source = program.source.strip_prefix("#!").map(|rest| format!("//{rest}"));
    let rewritten = match rewrite(
        source.as_ref().unwrap_or(&program.source),
        options.host,
        embed::is_watched(),
    ) {
        Ok(rewritten) => rewritten,
        Err(Refusal { message, offset }) => {
            let place = Lines::new(program.source.clone()).place(offset);
            return failed(1, Cause::Refused, message, Some(place));
        }
    };
    let script = Script::new(interned(&program.name), rewritten);
    let engine = Engine::new(program, script, options, Rc::new(host::Loader));
    let engine = engine.expect("setting up an engine runs none of the user's code");
    let state = &engine.state;

    let event_loop = builder.host(options.host).clock(options.clock).build();
    // A panic here is a fault in the engine. The user is owed a place in their program.
    let result = catch_unwind(AssertUnwindSafe(|| event_loop.run(|| host::start(state))));
    let result = result.unwrap_or_else(|_| {
        state.record(Stop::Fault("it panicked".to_owned()));
        Ok(())
    });
    let exit_code = event_loop.exit_code();
    drop(event_loop);

    let here = || {
        let at = state.script.position(state.offset.get());
        Some((at.line, at.column))
    };
    match (state.stopped(), result, state.unsettled_status(exit_code)) {
        (Some(Stop::Limit(limit)), ..) => failed(
            STOPPED,
            Cause::Limit(limit),
            failure::limit_message(limit, &options.limits),
            here(),
        ),
        (Some(Stop::OpenPort), ..) => failed(STOPPED, Cause::Stuck, OPEN_PORT.to_owned(), here()),
        (Some(Stop::Fault(fault)), ..) => {
            failed(1, Cause::Fault, format!("The engine gave up: {fault}"), here())
        }
        (_, Err(error), _) => Outcome { exit_code, failure: Some(uncaught(state, &error)) },
        (None, Ok(()), Some(status)) => failed(
            status,
            Cause::Stuck,
            "Warning: Detected unsettled top-level await".to_owned(),
            None,
        ),
        _ => Outcome { exit_code, failure: None },
    }
}

const OPEN_PORT: &str = "Only an open MessagePort is left, so Node would now wait for ever.\n\
    A port with a listener keeps the loop alive until close() or unref() is called on it.";

fn uncaught(state: &State, error: &Error) -> Failure {
    let thrown = state.report(error);
    let described = callback::after_the_loop(state, |cx| {
        let made = stack::origin(&thrown.value, cx);
        // Node points at the `throw`, but for a rejection at where the error was made.
        let offset =
            if thrown.promise.is_some() { made.or(thrown.offset) } else { thrown.offset.or(made) };
        let shown = host::as_exception(&thrown, cx)?;
        Ok((inspect::inspect(&shown, inspect::Options::default(), cx)?, offset))
    });
    let (message, offset) =
        described.unwrap_or_else(|| (error.message().to_owned(), thrown.offset));
    let place = offset.map(|offset| state.script.position(offset)).map(|at| (at.line, at.column));
    Failure { cause: Cause::Uncaught, message: format!("Uncaught {message}"), place }
}

/// The loop wants file names that last for ever, so each is kept once.
fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    names.get(name).copied().unwrap_or_else(|| {
        let name = String::leak(name.to_owned());
        names.insert(name);
        name
    })
}
