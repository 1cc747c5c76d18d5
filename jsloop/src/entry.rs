//! What `#[jsloop::main]` and `#[jsloop::test]` expand to.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::io::{self, Write};
use std::panic::Location;
use std::process::ExitCode;
use std::rc::Rc;
use std::str::FromStr;
use std::time::Duration;

use crate::completion::Never;
use crate::error::{Error, ParseNameError};
use crate::event_loop::builder::Builder;
use crate::event_loop::driving::EventLoop;
use crate::event_loop::recovery::uncaught_message;
#[cfg(feature = "explain")]
use crate::explain::observe;
use crate::output::{Stream, printable};
use crate::position::Caller;
use crate::task::spawn_at;

/// Long enough for any honest drain in a debug build on a busy machine.
const TEST_STARVATION_LIMIT: Duration = Duration::from_secs(20);
/// Tens of millions of timers fit in this, even in a debug build.
const TEST_SIMULATION_LIMIT: Duration = Duration::from_secs(60);
/// Node's status for a top-level `await` that never resumes.
const UNFINISHED: u8 = 13;
const BAD_SETTING: u8 = 2;

/// What `main` and tests may return.
#[diagnostic::on_unimplemented(
    message = "`main` and tests cannot return `{Self}`",
    note = "return `()`, or a `Result<(), E>` where `E: Debug`"
)]
pub trait MainResult {
    /// The throw that it stands for, made `at` this line unless it is an [`Error`] already.
    fn into_throw(self, at: &'static Location<'static>) -> Result<(), Error>;
}

#[diagnostic::do_not_recommend]
impl MainResult for () {
    fn into_throw(self, _: Caller) -> Result<(), Error> {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl MainResult for Never {
    fn into_throw(self, _: Caller) -> Result<(), Error> {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<E: Debug + 'static> MainResult for Result<(), E> {
    fn into_throw(self, at: Caller) -> Result<(), Error> {
        self.map_err(|error| {
            let own = Error::inside(&error as &dyn Any).cloned();
            own.unwrap_or_else(|| Error::at(at.into(), format!("{error:?}")))
        })
    }
}

/// The function under the attribute, as a script.
pub struct Script {
    body: Box<dyn FnOnce() -> Result<(), Error>>,
    /// What the function returned, once it has.
    returned: Returned,
    is_async: bool,
}

impl Script {
    /// The function is the script, and its `Err` is a throw.
    #[track_caller]
    pub fn plain<R: MainResult + 'static>(function: impl FnOnce() -> R + 'static) -> Script {
        let (returned, finish) = recorder(Location::caller());
        Script { body: Box::new(move || finish(function())), returned, is_async: false }
    }

    /// The script calls this async function, and its `Err` is an unhandled rejection.
    #[track_caller]
    pub fn calling(future: impl Future<Output: MainResult> + 'static) -> Script {
        let at = Location::caller();
        let (returned, finish) = recorder(at);
        let body = Box::new(move || {
            spawn_at(async move { finish(future.await) }, "main", at);
            Ok(())
        });
        Script { body, returned, is_async: true }
    }
}

impl Debug for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Script")
    }
}

type Returned = Rc<RefCell<Option<Result<(), Error>>>>;

fn recorder<R: MainResult + 'static>(
    at: Caller,
) -> (Returned, impl FnOnce(R) -> Result<(), Error>) {
    let returned = Returned::default();
    let record = Rc::clone(&returned);
    (returned, move |result: R| record.borrow_mut().insert(result.into_throw(at)).clone())
}

/// How a script's run went.
struct Report {
    result: Result<(), Error>,
    returned: Option<Result<(), Error>>,
    is_unfinished: bool,
    code: i32,
}

fn run(event_loop: EventLoop, script: Script, at: Caller) -> Report {
    let result = event_loop.run_at(at, script.body);
    let returned = script.returned.take();
    let is_unfinished = script.is_async && returned.is_none() && !event_loop.has_ended();
    Report { result, returned, is_unfinished, code: event_loop.exit_code() }
}

/// Runs a program as `node` would, under the settings in the environment.
#[track_caller]
pub fn main(builder: Builder, script: Script) -> ExitCode {
    let at = Location::caller();
    let report = with_settings(builder).and_then(|builder| {
        observe(|| {
            let event_loop = builder.output(write_or_leave).build();
            event_loop.mark_as_main();
            run(event_loop, script, at)
        })
    });
    let complain = |text: &str| write_or_leave(Stream::Stderr, &(printable(text) + "\n"));
    ExitCode::from(match report {
        Err(problem) => {
            complain(&format!("jsloop: {problem}"));
            BAD_SETTING
        }
        Ok(Report { result: Err(error), code, .. }) => {
            complain(&uncaught_message(&error));
            code as u8
        }
        Ok(Report { is_unfinished: true, code, .. }) => {
            complain("jsloop: the async `main` never finished");
            if code == 0 { UNFINISHED } else { code as u8 }
        }
        Ok(Report { code, .. }) => code as u8,
    })
}

/// Runs a test, and panics where a program would fail or hang.
#[track_caller]
pub fn test(builder: Builder, script: Script) {
    let builder = builder
        .starvation_limit(TEST_STARVATION_LIMIT)
        .simulation_limit(TEST_SIMULATION_LIMIT)
        .fail_on_idle_wakers();
    let report = run(builder.build(), script, Location::caller());
    // A test that returns `Err` has failed, even where a hook or a browser would carry on.
    if let Err(error) = report.result.and(report.returned.unwrap_or(Ok(()))) {
        panic!("{}", uncaught_message(&error));
    }
    assert!(!report.is_unfinished, "the async test never finished: nothing was left to resume it");
}

fn with_settings(mut builder: Builder) -> Result<Builder, String> {
    if let Some(host) = setting("JSLOOP_HOST")? {
        builder = builder.host(host);
    }
    if let Some(clock) = setting("JSLOOP_CLOCK")? {
        builder = builder.clock(clock);
    }
    Ok(builder)
}

fn setting<T: FromStr<Err = ParseNameError>>(name: &str) -> Result<Option<T>, String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty());
    let parsed = value.map(|value| value.to_string_lossy().parse());
    parsed.transpose().map_err(|problem| format!("{name}: {problem}"))
}

#[cfg(not(feature = "explain"))]
fn observe<R>(run: impl FnOnce() -> R) -> Result<R, String> {
    match std::env::var_os("JSLOOP_EXPLAIN") {
        Some(value) if !value.is_empty() && value != "0" => {
            Err("JSLOOP_EXPLAIN needs jsloop's `explain` feature, which this build has off".into())
        }
        _ => Ok(run()),
    }
}

/// When the reader has gone, as with `| head -1`, the program ends quietly.
fn write_or_leave(stream: Stream, text: &str) {
    let written = match stream {
        Stream::Stdout => io::stdout().write_all(text.as_bytes()),
        // With nowhere to complain, there is nothing to do about a failure.
        Stream::Stderr => io::stderr().write_all(text.as_bytes()).or(Ok(())),
    };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => crate::event_loop::leave(),
        Err(error) => panic!("cannot write to stdout: {error}"),
        Ok(()) => {}
    }
}
