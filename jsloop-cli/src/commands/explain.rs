//! `jsloop explain`.

use std::path::PathBuf;

use clap::Args;
use jsloop::explain::{Recorder, STEP_LIMIT, Trace, ViewFile};
use jsloop::{EventLoop, Stream};

use crate::args::ProgramArgs;
use crate::terminal;
use jsloop_js::Options;
use jsloop_js::Program;
use jsloop_js::{Cause, Outcome};

#[derive(Args)]
pub struct ExplainArgs {
    /// Write the stepper (FILE.html) or a Perfetto trace (FILE.json), and let the program print
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Say why the line A was printed before the line B; a part of a line will do
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true)]
    why: Option<Vec<String>>,

    #[command(flatten)]
    program: ProgramArgs,

    /// Keep this many steps of the run [default: 1000000]
    #[arg(long, value_name = "N", help_heading = "Limits (0 is no limit)")]
    max_trace: Option<usize>,
}

pub fn main(args: &ExplainArgs) -> Result<i32, String> {
    let (program, options) = args.program.load()?;
    let file = args.out.as_ref().map(ViewFile::new).transpose()?;
    let limit = match args.max_trace {
        Some(0) => usize::MAX,
        Some(steps) => steps,
        None => STEP_LIMIT,
    };
    // Stdout is for the explanation, which shows what was printed. Without one it is the program's.
    let prints = file.is_some() && args.why.is_none();
    let (outcome, trace) = record(&program, &options, limit, move |stream, text| {
        if prints || stream == Stream::Stderr {
            terminal::write(stream, text);
        }
    });

    let has_run = outcome.failure.as_ref().is_none_or(|failure| failure.cause != Cause::Refused);
    let shown = if has_run { show(&trace, file, args.why.as_deref()) } else { Ok(()) };
    if let Some(failure) = &outcome.failure {
        terminal::write(Stream::Stderr, &failure.render());
    }
    shown.map(|()| outcome.exit_code)
}

fn show(trace: &Trace, file: Option<ViewFile>, why: Option<&[String]>) -> Result<(), String> {
    if let Some(file) = &file {
        terminal::write(Stream::Stderr, &format!("jsloop: {}\n", file.write(trace)?));
    }
    match why {
        Some([a, b]) => print_view(trace.why_text(a, b)?.display(trace)),
        _ if file.is_none() => print_view(trace.timeline()),
        _ => {}
    }
    Ok(())
}

/// Runs a program once, and records it.
pub fn record(
    program: &Program,
    options: &Options,
    limit: usize,
    output: impl FnMut(Stream, &str) + Send + 'static,
) -> (Outcome, Trace) {
    let recorder = Recorder::new().limit(limit).source(&program.name, &program.source);
    let outcome = jsloop_js::on_big_stack(|| {
        recorder.record(|| jsloop_js::run(program, options, EventLoop::builder().output(output)))
    });
    (outcome, recorder.trace())
}

/// Prints one of the library's views, in colour if stdout is a terminal that wants it.
pub fn print_view(view: impl std::fmt::Display) {
    let text = match anstream::AutoStream::choice(&std::io::stdout()) {
        anstream::ColorChoice::Never => format!("{view}"),
        _ => format!("{view:#}"),
    };
    terminal::write(Stream::Stdout, &text);
}
