//! `jsloop explore`.

use std::time::Duration;

use clap::Args;
use jsloop::explain::{Exploration, Explorer, JITTER_MS, MAX_RUNS};
use jsloop::{Clock, Stream};

use super::explain::print_view;
use crate::args::ProgramArgs;
use crate::terminal;
use jsloop_js::Options;
use jsloop_js::Program;
use jsloop_js::{Cause, Failure};

#[derive(Args)]
pub struct ExploreArgs {
    /// Print a JSON array that holds the whole stdout of each order
    #[arg(long)]
    json: bool,

    /// The most that the delays of one run may add up to
    #[arg(long, value_name = "MS", default_value_t = JITTER_MS)]
    jitter: u32,

    #[command(flatten)]
    program: ProgramArgs,

    /// Cut the search short after N runs
    #[arg(long, value_name = "N", default_value_t = MAX_RUNS)]
    #[arg(help_heading = "Limits (0 is no limit)")]
    max_runs: usize,

    /// Cut the search short after N seconds
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = "Limits (0 is no limit)")]
    max_seconds: u64,
}

pub fn main(args: &ExploreArgs) -> Result<i32, String> {
    let (program, options) = args.program.load()?;
    if options.clock == Clock::Real {
        return Err("explore needs the virtual clock, whose timing it can choose".to_owned());
    }
    let options = Options { seed: args.program.seed.unwrap_or(0), ..options };
    let max_runs = if args.max_runs == 0 { usize::MAX } else { args.max_runs };
    let mut explorer = Explorer::new().jitter_ms(args.jitter).max_runs(max_runs);
    if args.max_seconds > 0 {
        explorer = explorer.time_limit(Duration::from_secs(args.max_seconds));
    }
    let found = match search(&program, &options, explorer) {
        Ok(found) => found,
        Err((failure, exit_code)) => {
            terminal::write(Stream::Stderr, &failure.render());
            return Ok(exit_code);
        }
    };
    if args.json {
        terminal::write(Stream::Stdout, &format!("{}\n", serde_json::json!(found.outputs())));
    } else {
        print_view(&found);
    }
    if !found.complete {
        let runs = found.runs;
        let advice = format!(
            "jsloop: the search was cut short after {runs} runs: raise --max-runs or \
             --max-seconds to go on\n"
        );
        terminal::write(Stream::Stderr, &advice);
    }
    Ok(0)
}

/// The orders of a program, which runs sandboxed on the virtual clock.
///
/// # Errors
/// If the program cannot run, or does not end: why, and the exit code for that.
pub fn search(
    program: &Program,
    options: &Options,
    explorer: Explorer,
) -> Result<Exploration, (Failure, i32)> {
    let options = Options {
        sandbox: true,
        loads_modules: !options.sandbox,
        clock: Clock::Virtual,
        ..options.clone()
    };
    jsloop_js::on_big_stack(|| {
        let (mut is_first_run, mut hopeless) = (true, None);
        let found = explorer.host(jsloop_js::choose_host(program, &options)).run_with(|builder| {
            // A run that passes no moments gives the search nothing more to try.
            if hopeless.is_some() {
                return Ok(());
            }
            let outcome = jsloop_js::run(program, &options, builder);
            let is_undelayed = std::mem::take(&mut is_first_run);
            let Some(failure) = outcome.failure else { return Ok(()) };
            let summary = failure.message.lines().next().unwrap_or_default().to_owned();
            if is_undelayed && !matches!(failure.cause, Cause::Uncaught | Cause::Stuck) {
                hopeless = Some((failure, outcome.exit_code));
            }
            Err(summary)
        });
        hopeless.map_or(Ok(found), Err)
    })
}
