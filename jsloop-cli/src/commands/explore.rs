//! `jsloop explore`.

use std::time::Duration;

use clap::Args;
use jsloop::explain::{Explorer, JITTER_MS, MAX_RUNS};
use jsloop::{Clock, Stream};
use jsloop_js::{Options, Program};

use super::run::report;
use crate::args::{LIMITS, ProgramArgs};
use crate::terminal::{self, print_view};

#[derive(Args)]
pub struct ExploreArgs {
    /// Print a JSON array that holds each stdout that the program can print
    #[arg(long)]
    json: bool,

    /// The most that timers and requests may slip in one run, apart from a route's own range
    #[arg(long, value_name = "MS", default_value_t = JITTER_MS)]
    jitter: u32,

    #[command(flatten)]
    program: ProgramArgs,

    /// Cut the search short after N runs
    #[arg(long, value_name = "N", default_value_t = MAX_RUNS)]
    #[arg(help_heading = LIMITS)]
    max_runs: usize,

    /// Cut the search short after N seconds
    #[arg(long, value_name = "N", default_value_t = 20, help_heading = LIMITS)]
    max_seconds: u64,
}

pub fn main(args: &ExploreArgs) -> Result<i32, String> {
    jsloop_js::on_big_stack(|| explore(args))
}

fn explore(args: &ExploreArgs) -> Result<i32, String> {
    let (program, options) = load(&args.program)?;
    let max_runs = if args.max_runs == 0 { usize::MAX } else { args.max_runs };
    let mut explorer = Explorer::new().jitter_ms(args.jitter).max_runs(max_runs);
    if args.max_seconds > 0 {
        explorer = explorer.time_limit(Duration::from_secs(args.max_seconds));
    }
    let found = match jsloop_js::explore(&program, &options, explorer) {
        Ok(found) => found,
        Err(outcome) => {
            report(&outcome);
            return Ok(outcome.exit_code);
        }
    };
    if args.json {
        terminal::write(Stream::Stdout, &format!("{}\n", serde_json::json!(found.outputs())));
    } else {
        print_view(&found);
        if let [_, other, ..] = &found.orders[..] {
            let advice = format!(
                "\nTo open one, run `jsloop explain` with the same arguments and its schedule, as in \
                 --schedule {}\n",
                other.schedule
            );
            terminal::write(Stream::Stdout, &advice);
        }
    }
    if !found.complete {
        let runs = found.runs;
        terminal::remark(&format!(
            "the search was cut short after {runs} runs: raise --max-runs or --max-seconds to go on"
        ));
    }
    Ok(0)
}

/// The program, with the options under which the same schedule always gives the same run.
pub fn load(args: &ProgramArgs) -> Result<(Program, Options), String> {
    let (program, options) = args.load()?;
    if options.clock == Clock::Real {
        return Err("a schedule needs the virtual clock, whose timing it can choose".to_owned());
    }
    Ok((program, Options { seed: args.seed.unwrap_or(0), ..options.for_exploring() }))
}
