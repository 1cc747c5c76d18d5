//! The child process that does one [`Job`], always in the sandbox.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use jsloop::explain::{Explorer, HostName, Recorder};
use jsloop::{EventLoop, Host, Stream};
use serde_json::json;

use super::job::{Job, MAX_MEMORY_BYTES, MAX_OUTPUT_BYTES, Problem, Product, Request};
use crate::commands::explore;
use crate::terminal;
use jsloop_js::Program;
use jsloop_js::{Cause, Failure};
use jsloop_js::{Limits, Options};

/// The hidden subcommand that leads here.
pub const COMMAND: &str = "play-worker";

const FILE: &str = "main.js";
const MAX_TRACE_STEPS: usize = 100_000;
const MAX_TASKS: u64 = 20_000;
const MAX_JOBS: u64 = 120_000;
const MAX_SEARCH_RUNS: usize = 200;
const MAX_ORDERS_SHOWN: usize = 12;
/// No program fills more than a few tens of megabytes in this time.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(5);

pub fn main() -> Result<i32, String> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).map_err(|error| error.to_string())?;
    let job = serde_json::from_str(&line).map_err(|error| format!("not a job: {error}"))?;
    thread::spawn(end_with_the_server);
    thread::spawn(watch_memory);
    end(work(job))
}

fn work(Job { product, request, time_limit }: Job) -> Option<Problem> {
    let program = Program::new(FILE, &request.source);
    let options = options(request);
    match product {
        Product::Trace => jsloop_js::on_big_stack(|| {
            let recorder = Recorder::new().limit(MAX_TRACE_STEPS).source(FILE, &program.source);
            recorder.stream_to(io::stdout()).record(|| run(&program, &options, |_| ()))
        }),
        Product::Stdout => jsloop_js::on_big_stack(|| {
            run(&program, &options, |text| terminal::write(Stream::Stdout, text))
        }),
        Product::Orders => {
            // The search only looks at the time between runs, so it has to stop early.
            let explorer = Explorer::new().max_runs(MAX_SEARCH_RUNS).time_limit(time_limit / 3);
            let found = explore::search(&program, &options, explorer).ok()?;
            let shown = found.orders.iter().take(MAX_ORDERS_SHOWN);
            let orders: Vec<_> = shown
                .map(|order| json!({ "stdout": order.stdout, "delays": order.delays }))
                .collect();
            let complete = found.complete && orders.len() == found.orders.len();
            let answer = json!({ "orders": orders, "complete": complete });
            terminal::write(Stream::Stdout, &answer.to_string());
            None
        }
    }
}

/// Runs the program once, and gives its stdout to `print`.
fn run(program: &Program, options: &Options, print: fn(&str)) -> Option<Problem> {
    let builder = EventLoop::builder().output(move |stream, text| {
        if stream == Stream::Stdout {
            print(text);
        }
    });
    let outcome = jsloop_js::run(program, options, builder);
    outcome.failure.or(outcome.survived).map(problem)
}

fn options(Request { host, routes, clicks, seed, epoch, .. }: Request) -> Options {
    let host = match host {
        HostName::Node => Host::Node,
        HostName::Esm => Host::NodeEsm,
        HostName::Browser => Host::Browser,
    };
    Options {
        host: Some(host),
        sandbox: true,
        routes,
        clicks: if host == Host::Browser {
            clicks.into_iter().map(|ms| jsloop_js::Click { ms, selector: None }).collect()
        } else {
            Vec::new()
        },
        seed,
        epoch_ms: epoch,
        limits: Limits {
            tasks: MAX_TASKS,
            jobs: MAX_JOBS,
            output: MAX_OUTPUT_BYTES as u64,
            ..Limits::default()
        },
        ..crate::system::options()
    }
}

fn problem(Failure { cause, summary, message, place, .. }: Failure) -> Problem {
    let message = if cause == Cause::Uncaught { summary } else { message };
    Problem {
        message,
        line: place.map(|place| place.line),
        limit: matches!(cause, Cause::Limit(_)),
    }
}

/// The server holds stdin open, so it closes however the server ends, even by `kill -9`.
fn end_with_the_server() {
    _ = io::copy(&mut io::stdin(), &mut io::sink());
    std::process::exit(1);
}

/// The engine has no limit of its own, and an `rlimit` would only hold on Linux.
fn watch_memory() {
    while memory_stats::memory_stats().is_none_or(|used| used.physical_mem <= MAX_MEMORY_BYTES) {
        thread::sleep(MEMORY_CHECK_INTERVAL);
    }
    end(Some(Problem::too_much_memory()));
}

fn end(verdict: Option<Problem>) -> ! {
    // The lock is never given back, so whichever thread gets here first has the last word.
    let mut stderr = io::stderr().lock();
    _ = write!(stderr, "\n{}", json!(verdict));
    std::process::exit(0)
}
