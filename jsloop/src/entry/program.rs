//! `#[jsloop::main]`: a script that is the whole program.

use std::io::{self, Write};
use std::panic::Location;
use std::process::ExitCode;
use std::str::FromStr;

use super::script::{Report, Script, run};
use super::{Run, observe};
use crate::error::ParseNameError;
use crate::event_loop::builder::Builder;
use crate::event_loop::recovery::uncaught_message;
use crate::output::{Stream, printable};

/// Node's status for a top-level `await` that never resumes.
const UNFINISHED: u8 = 13;
const BAD_SETTING: u8 = 2;

/// Runs a program as `node` would, under the settings in the environment.
#[track_caller]
pub fn main(builder: Builder, script: Script) -> ExitCode {
    let at = Location::caller();
    let report = with_settings(builder).and_then(|builder| {
        let observed = observe(Run::Program, || {
            let event_loop = builder.output(write_or_leave).build();
            event_loop.mark_as_main();
            run(event_loop, script, at)
        })?;
        observed.shown.map(|()| observed.value)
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
