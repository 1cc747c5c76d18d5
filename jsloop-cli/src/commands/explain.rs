//! `jsloop explain`.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use jsloop::explain::{Explorer, Following, Recorder, STEP_LIMIT, Schedule, Trace, ViewFile};
use jsloop::{Builder, Clock, EventLoop, Stream};
use jsloop_js::{Cause, Options, Outcome, Program};

use super::{explore, run};
use crate::args::{LIMITS, ProgramArgs};
use crate::system;
use crate::terminal::{self, print_view};

/// How long reruns may take to confirm a trace's races.
const CONFIRMING: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct ExplainArgs {
    /// Write the stepper (FILE.html), a Perfetto trace (FILE.json) or the run itself (FILE.trace), and let the program print
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Say why the line A was printed before the line B; a part of a line will do
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_hyphen_values = true)]
    why: Option<Vec<String>>,

    /// Explain one of the outcomes that `jsloop explore` found, given by its schedule
    #[arg(long, value_name = "WORD")]
    schedule: Option<Schedule>,

    #[command(flatten)]
    program: ProgramArgs,

    /// Keep this many steps of the run, apart from floods, which are folded
    #[arg(long, value_name = "N", default_value_t = STEP_LIMIT)]
    #[arg(help_heading = LIMITS)]
    max_trace: usize,
}

/// It all happens on the engine's thread, so that the trace can reuse the memory of the run.
pub fn main(args: &ExplainArgs) -> Result<i32, String> {
    let name = args.program.file.display();
    match args.program.file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("trace") => explain_saved(args).map(|()| 0),
        Some("rs" | "json") => Err(format!(
            "{name} is neither JavaScript nor a saved run. To ask about a Rust program, run it with \
             JSLOOP_EXPLAIN=run.trace, and then explain run.trace"
        )),
        _ => jsloop_js::on_big_stack(|| explain(args)),
    }
}

/// A run that is over, of a Rust program or any other.
fn explain_saved(args: &ExplainArgs) -> Result<(), String> {
    let saved = &args.program.file;
    if args.schedule.is_some() {
        return Err("--schedule needs a program to run, and a saved run is over".into());
    }
    let json = fs::read_to_string(saved).map_err(|error| error.to_string());
    let trace = json.and_then(|json| Ok(Trace::from_json(&json)?));
    let trace = trace.map_err(|why| format!("cannot read {}: {why}", saved.display()))?;
    let file = args.out.as_ref().map(ViewFile::new).transpose()?;
    file.iter().try_for_each(|file| file.spare(saved))?;
    show(&trace, file, args.why.as_deref())
}

fn explain(args: &ExplainArgs) -> Result<i32, String> {
    let (program, options) = match args.schedule {
        Some(_) => explore::load(&args.program)?,
        None => args.program.load()?,
    };
    let file = args.out.as_ref().map(ViewFile::new).transpose()?;
    if let Some(file) = &file {
        let mut inputs = [&args.program.file].into_iter().chain(&args.program.routes);
        inputs.try_for_each(|input| file.spare(input))?;
    }
    let limit = if args.max_trace == 0 { usize::MAX } else { args.max_trace };
    // Stdout is for the explanation, which shows what was printed. Without one it is the program's.
    let prints = file.is_some() && args.why.is_none();
    let output = move |stream, text: &str| {
        if prints || stream == Stream::Stderr {
            terminal::write(stream, text);
        }
    };
    let builder = EventLoop::builder().output(output);
    let (builder, following) = match args.schedule.as_ref() {
        Some(schedule) => {
            let (builder, following) = schedule.follow(builder);
            (builder, Some(following))
        }
        None => (builder, None),
    };
    let (outcome, mut trace) = record(&program, &options, limit, builder);
    confirm_races(&mut trace, &program, &options);

    let has_run = outcome.failure.as_ref().is_none_or(|failure| failure.cause != Cause::Refused);
    let fit = following.map_or(Ok(()), Following::check).map_err(String::from);
    let shown =
        if has_run { fit.and_then(|()| show(&trace, file, args.why.as_deref())) } else { Ok(()) };
    run::report(&outcome);
    shown.map(|()| outcome.exit_code)
}

fn show(trace: &Trace, file: Option<ViewFile>, why: Option<&[String]>) -> Result<(), String> {
    if let Some(file) = &file {
        // Which other files a program reads is known only once it has run.
        system::files_read().iter().try_for_each(|input| file.spare(input))?;
        terminal::remark(&file.write(trace)?);
    }
    match why {
        Some([a, b]) => print_view(trace.why_text(a, b)?.display(trace)),
        _ if file.is_none() => print_view(trace.timeline()),
        _ => {}
    }
    Ok(())
}

/// Runs a program once, and records it. This and [`confirm_races`] need the engine's big stack.
pub fn record(
    program: &Program,
    options: &Options,
    limit: usize,
    builder: Builder,
) -> (Outcome, Trace) {
    let recorder = Recorder::new().limit(limit).source(&program.name, &program.source);
    jsloop_js::record(program, options, builder, &recorder)
}

/// If a trace has a race, finds out what that changes by rerunning the program in the sandbox. A
/// program that behaves otherwise there, since it uses the disk or the network, proves nothing.
pub fn confirm_races(trace: &mut Trace, program: &Program, options: &Options) {
    if options.clock == Clock::Real || trace.steps.iter().all(|step| step.race.is_none()) {
        return;
    }
    let explorer = Explorer::new().time_limit(CONFIRMING);
    if let Ok(found) = jsloop_js::explore(program, options, explorer)
        && trace.is_among(&found)
    {
        trace.learn_from(&found);
    }
}
