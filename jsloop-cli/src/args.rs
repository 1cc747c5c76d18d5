//! The arguments shared by the subcommands that run a program.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use jsloop::{Clock, Host};

use crate::options::{Limits, Options};
use crate::program::Program;
use crate::{rewrite, routes, runner};

#[derive(Args)]
pub struct ProgramArgs {
    /// The JavaScript to run; `-` is standard input
    pub file: PathBuf,

    /// Whose rules to follow [default: esm for .mjs or module syntax, otherwise node]
    #[arg(long, value_enum)]
    pub host: Option<HostName>,

    /// Whether timers really wait
    #[arg(long, value_enum, default_value = "virtual")]
    pub clock: ClockName,

    /// Allow no network, no environment and no disk except the program's own file
    #[arg(long)]
    pub sandbox: bool,

    /// Answer fetch from a JSON file: [{"url": "/user", "status": 200, "body": "Ada", "delay": 50}]
    #[arg(long, value_name = "FILE")]
    pub routes: Option<PathBuf>,

    /// Make Math.random repeat
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Click the page's button at this time (browser host; may be repeated)
    #[arg(long = "click", value_name = "MS")]
    pub clicks: Vec<u64>,

    /// Stop after N timers, immediates and other tasks [default: 250000; none on the real clock]
    #[arg(long, value_name = "N", help_heading = "Limits (0 is no limit)")]
    pub max_tasks: Option<u64>,

    /// Stop after N microtasks and ticks [default: 1200000; none on the real clock]
    #[arg(long, value_name = "N", help_heading = "Limits (0 is no limit)")]
    pub max_jobs: Option<u64>,

    /// Stop after N calls and loop turns [default: 50000000; none on the real clock]
    #[arg(long, value_name = "N", help_heading = "Limits (0 is no limit)")]
    pub max_steps: Option<u64>,

    /// Passed to the program in process.argv
    #[arg(last = true)]
    pub arguments: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum HostName {
    /// Node running CommonJS
    Node,
    /// Node running an ES module
    Esm,
    /// A classic script in a web page
    Browser,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ClockName {
    /// Time jumps ahead when there is nothing to do, and every run is the same
    Virtual,
    /// Timers wait as long as they say
    Real,
}

impl ProgramArgs {
    /// Reads the files that the arguments name. An error is a sentence for the user.
    pub fn load(&self) -> Result<(Program, Options), String> {
        let program = Program::read(&self.file)?;
        let host = self.host(&program);
        if host != Host::Browser && !self.clicks.is_empty() {
            return Err("--click needs a page: add --host browser".to_owned());
        }
        let (clock, limits) = match self.clock {
            ClockName::Virtual => (Clock::Virtual, Limits::default()),
            ClockName::Real => (Clock::Real, Limits::NONE),
        };
        let limit = |given: Option<u64>, default| {
            given.map_or(default, |n| if n == 0 { u64::MAX } else { n })
        };
        let defaults = Options::default();
        let options = Options {
            host,
            clock,
            sandbox: self.sandbox,
            routes: self.routes()?,
            seed: self.seed.unwrap_or(defaults.seed),
            clicks: self.clicks.clone(),
            limits: Limits {
                tasks: limit(self.max_tasks, limits.tasks),
                jobs: limit(self.max_jobs, limits.jobs),
                steps: limit(self.max_steps, limits.steps),
            },
            arguments: self.arguments.clone(),
            ..defaults
        };
        Ok((program, options))
    }

    fn host(&self, program: &Program) -> Host {
        let extension = self.file.extension().and_then(|extension| extension.to_str());
        match (self.host, extension) {
            (Some(HostName::Browser), _) => Host::Browser,
            (Some(HostName::Esm), _) | (None, Some("mjs")) => Host::NodeEsm,
            (Some(HostName::Node), _) | (None, Some("cjs")) => Host::Node,
            _ if runner::on_big_stack(|| rewrite::needs_module(&program.source)) => Host::NodeEsm,
            _ => Host::Node,
        }
    }

    fn routes(&self) -> Result<Vec<routes::Route>, String> {
        let Some(file) = &self.routes else { return Ok(Vec::new()) };
        let json = std::fs::read_to_string(file).map_err(|error| error.to_string());
        let routes = json.and_then(|json| routes::parse(&json));
        routes.map_err(|why| format!("cannot read the routes in {}: {why}", file.display()))
    }
}
