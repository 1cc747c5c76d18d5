//! The child process that does one job. The job comes on stdin, and its reply goes to stdout.

use std::io::{self, Read};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use jsloop_js::Limits;
use jsloop_playground::jobs::{self, Machine};

/// The hidden subcommand that leads here.
pub const COMMAND: &str = "play-worker";

/// The engine limits what a program holds. This is for all that the process holds on its behalf.
const MAX_RESIDENT_BYTES: usize = 1 << 30;
/// No program fills more than a few tens of megabytes in this time.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(5);

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Args)]
pub struct WorkerArgs {
    seconds: u64,
    job_bytes: usize,
}

pub fn main(args: &WorkerArgs) -> Result<i32, String> {
    let mut job = vec![0; args.job_bytes];
    io::stdin().read_exact(&mut job).map_err(|error| error.to_string())?;
    thread::spawn(end_with_the_server);
    thread::spawn(watch_memory);
    let machine = Machine {
        clock: || START.elapsed(),
        time_limit: Duration::from_secs(args.seconds),
        stack: Limits::default().stack,
    };
    let answered = jsloop_js::on_big_stack(|| jobs::answer(&job, machine, io::stdout));
    answered.map(|()| 0).map_err(|error| error.to_string())
}

/// The server holds stdin open, so it closes however the server ends, even by `kill -9`.
fn end_with_the_server() {
    _ = io::copy(&mut io::stdin(), &mut io::sink());
    std::process::exit(1);
}

/// An `rlimit` would only hold on Linux.
fn watch_memory() {
    while memory_stats::memory_stats().is_none_or(|used| used.physical_mem <= MAX_RESIDENT_BYTES) {
        thread::sleep(MEMORY_CHECK_INTERVAL);
    }
    eprintln!("memory allocation failed");
    std::process::exit(1);
}
