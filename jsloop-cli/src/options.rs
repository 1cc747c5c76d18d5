//! Everything that can be chosen about a run.

use std::time::{SystemTime, UNIX_EPOCH};

use jsloop::{Clock, Host};

use crate::routes::Route;

#[derive(Clone, Debug)]
pub struct Options {
    pub host: Host,
    pub clock: Clock,
    /// No disk except the program's own file, no network and no environment.
    pub sandbox: bool,
    /// Answers for `fetch`. Outside the sandbox, other URLs go to the network.
    pub routes: Vec<Route>,
    /// Where `Math.random` starts.
    pub seed: u64,
    /// What `Date.now()` says as the run starts. Runs that share it and the seed repeat exactly.
    pub epoch_ms: i64,
    /// The times, in ms, at which the user clicks the page's button. Browser host only.
    pub clicks: Vec<u64>,
    pub limits: Limits,
    /// What follows the file's name in `process.argv`.
    pub arguments: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self {
            host: Host::Node,
            clock: Clock::Virtual,
            sandbox: false,
            routes: Vec::new(),
            seed: fastrand::u64(..),
            epoch_ms: since_epoch.as_millis() as i64,
            clicks: Vec::new(),
            limits: Limits::default(),
            arguments: Vec::new(),
        }
    }
}

/// When a program that shows no sign of ending is stopped.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Timers, immediates, frames, messages and I/O callbacks.
    pub tasks: u64,
    /// Microtasks and ticks.
    pub jobs: u64,
    /// Function calls and turns of loops.
    pub steps: u64,
}

impl Limits {
    pub const NONE: Self = Self { tasks: u64::MAX, jobs: u64::MAX, steps: u64::MAX };
}

impl Default for Limits {
    fn default() -> Self {
        Self { tasks: 250_000, jobs: 1_200_000, steps: 50_000_000 }
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Tasks,
    Jobs,
    Steps,
}
