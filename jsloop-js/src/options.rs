//! Everything that can be chosen about a run.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use jsloop::{Clock, Host};
use serde::{Deserialize, Serialize};

use crate::routes::Route;
use crate::system::System;

/// The settings of a run.
#[derive(Clone)]
pub struct Options {
    /// Whose rules to follow. With `None`, the program decides: see [`choose_host`](crate::choose_host).
    pub host: Option<Host>,
    /// Whether timers really wait.
    pub clock: Clock,
    /// The machine.
    pub system: Arc<dyn System>,
    /// No disk except the program's own file, no network and no environment.
    pub sandbox: bool,
    /// Whether the program's modules may be read even in the sandbox.
    pub loads_modules: bool,
    /// Answers for `fetch`. Outside the sandbox, other URLs go to the network.
    pub routes: Vec<Route>,
    /// How to add a route, for the error of a `fetch` that has none.
    pub no_route_advice: &'static str,
    /// Where `Math.random` starts.
    pub seed: u64,
    /// What `Date.now()` says as the run starts. Runs that share it and the seed repeat exactly.
    pub epoch_ms: i64,
    /// The user's clicks. Browser host only.
    pub clicks: Vec<Click>,
    /// Whether the [`Outcome`](crate::Outcome) has the page's HTML.
    pub dump_dom: bool,
    /// The user's answer to `confirm`.
    pub confirm: bool,
    /// The user's answer to `prompt`, if it is not the one that the program suggests.
    pub prompt: Option<String>,
    /// When to stop a program that does not end.
    pub limits: Limits,
    /// What follows the file's name in `process.argv`.
    pub arguments: Vec<String>,
}

impl Options {
    /// The virtual clock and the default limits. The seed and the epoch are 0.
    pub fn new(system: Arc<dyn System>) -> Self {
        Self {
            host: None,
            clock: Clock::Virtual,
            system,
            sandbox: false,
            loads_modules: false,
            routes: Vec::new(),
            no_route_advice: "Give it an answer with --routes.",
            seed: 0,
            epoch_ms: 0,
            clicks: Vec::new(),
            dump_dom: false,
            confirm: true,
            prompt: None,
            limits: Limits::default(),
            arguments: Vec::new(),
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Options");
        fields.field("host", &self.host).field("clock", &self.clock).finish_non_exhaustive()
    }
}

/// A user's click on the page. As text it is `MS` or `MS:SELECTOR`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Click {
    /// When, in milliseconds from the start.
    pub ms: u64,
    /// What is clicked, if not the first button.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
}

impl FromStr for Click {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (ms, selector) = text.split_once(':').unwrap_or((text, ""));
        let ms = ms.parse().map_err(|_| "expected MS or MS:SELECTOR, such as 100:#save")?;
        Ok(Self { ms, selector: (!selector.is_empty()).then(|| selector.to_owned()) })
    }
}

/// How many of [`Limits::steps`] a turn counts as, in a loop that has no way out. Such a loop is
/// nearly always endless, and nobody wants to wait long to hear that.
pub(crate) const STEPS_PER_SPIN: u64 = 250;

/// When a program that shows no sign of ending is stopped. `u64::MAX` is no limit.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Timers, immediates, frames, messages and I/O callbacks.
    pub tasks: u64,
    /// Microtasks and ticks.
    pub jobs: u64,
    /// Function calls and turns of loops.
    pub steps: u64,
    /// Bytes of the engine's heap.
    pub memory: u64,
    /// Bytes printed.
    pub output: u64,
    /// Real time spent running the program's code. Waiting does not count.
    pub time: Option<Duration>,
    /// Bytes of native stack. Past this, or about 11,000 calls, a call throws a `RangeError`.
    pub stack: usize,
}

impl Limits {
    /// Only the limits that Node has too, on memory and on the stack.
    pub fn of_node() -> Self {
        let none = u64::MAX;
        Self { tasks: none, jobs: none, steps: none, output: none, time: None, ..Self::default() }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            tasks: 250_000,
            jobs: 10_000_000,
            steps: 500_000_000,
            memory: 1 << 30,
            output: 64 << 20,
            time: Some(Duration::from_secs(120)),
            stack: 128 << 20,
        }
    }
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// [`Limits::tasks`].
    Tasks,
    /// [`Limits::jobs`].
    Jobs,
    /// [`Limits::steps`].
    Steps,
    /// [`Limits::memory`].
    Memory,
    /// [`Limits::output`].
    Output,
    /// [`Limits::time`].
    Time,
}
