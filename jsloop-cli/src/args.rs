//! The arguments shared by the subcommands that run a program.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum};
use jsloop::{Clock, Host};
use jsloop_js::{Click, Limits, MAX_SOURCE_BYTES, Options, Program, routes};

use crate::system;

/// The heading in `--help`.
pub const LIMITS: &str = "Limits (0 is no limit)";

#[derive(Args)]
pub struct ProgramArgs {
    /// The JavaScript, TypeScript or HTML to run; `-` is standard input
    pub file: PathBuf,

    /// Whose rules to follow [default: the one that the program needs]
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

    /// Click at this time, on the first button or what the selector finds (may be repeated)
    #[arg(long = "click", value_name = "MS[:SELECTOR]", help_heading = "The page")]
    pub clicks: Vec<Click>,

    /// Print the document's HTML when the run ends
    #[arg(long, help_heading = "The page")]
    pub dump_dom: bool,

    /// The user's answer to confirm() [default: yes]
    #[arg(long, value_name = "yes|no", help_heading = "The page")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub confirm: Option<bool>,

    /// The user's answer to prompt() [default: the one that the program suggests]
    #[arg(long, value_name = "TEXT", help_heading = "The page")]
    pub prompt: Option<String>,

    /// Stop after N timers, immediates and other tasks [default: 250000; none on the real clock]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    pub max_tasks: Option<u64>,

    /// Stop after N microtasks and ticks [default: 10000000; none on the real clock]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    pub max_jobs: Option<u64>,

    /// Stop after N calls and loop turns [default: 500000000; none on the real clock]
    #[arg(long, value_name = "N", help_heading = LIMITS)]
    pub max_steps: Option<u64>,

    /// Stop when the program holds this much memory [default: 1024]
    #[arg(long, value_name = "MIB", help_heading = LIMITS)]
    pub max_memory: Option<u64>,

    /// Stop after this much output [default: 64; none on the real clock]
    #[arg(long, value_name = "MIB", help_heading = LIMITS)]
    pub max_output: Option<u64>,

    /// Stop after computing for this long [default: 120; none on the real clock]
    #[arg(long, value_name = "SECONDS", help_heading = LIMITS)]
    pub max_time: Option<u64>,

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
    /// Reads the files that the arguments name, and settles on a host. An error is a sentence for the
    /// user. The thread must have stack enough to parse the program.
    pub fn load(&self) -> Result<(Program, Options), String> {
        let program = read_program(&self.file)?;
        let defaults = system::options();
        let mut options = Options {
            host: self.host.map(|host| match host {
                HostName::Node => Host::Node,
                HostName::Esm => Host::NodeEsm,
                HostName::Browser => Host::Browser,
            }),
            clock: match self.clock {
                ClockName::Virtual => Clock::Virtual,
                ClockName::Real => Clock::Real,
            },
            sandbox: self.sandbox,
            routes: self.routes()?,
            seed: self.seed.unwrap_or(defaults.seed),
            clicks: self.clicks.clone(),
            dump_dom: self.dump_dom,
            confirm: self.confirm.unwrap_or(defaults.confirm),
            prompt: self.prompt.clone(),
            limits: self.limits(),
            arguments: self.arguments.clone(),
            ..defaults
        };
        let host = jsloop_js::choose_host(&program, &options);
        let page_only = [
            (program.is_html(), "an HTML file"),
            (!self.clicks.is_empty(), "--click"),
            (self.dump_dom, "--dump-dom"),
        ];
        match page_only.iter().find(|(is_given, _)| *is_given) {
            Some((_, what)) if host != Host::Browser => {
                return Err(format!("{what} needs a page: use --host browser"));
            }
            None if host == Host::Browser && self.host.is_none() => {
                let name = jsloop_js::page::needs_page(&program).unwrap_or_default();
                options
                    .system
                    .warn(&format!("the program uses `{name}`, so it runs with --host browser"));
            }
            _ => {}
        }
        options.host = Some(host);
        Ok((program, options))
    }

    fn limits(&self) -> Limits {
        const MIB: u64 = 1 << 20;
        let defaults = match self.clock {
            ClockName::Virtual => Limits::default(),
            ClockName::Real => Limits::of_node(),
        };
        let limit = |given: Option<u64>, unit, default| match given {
            Some(0) => u64::MAX,
            Some(count) => count.saturating_mul(unit),
            None => default,
        };
        Limits {
            tasks: limit(self.max_tasks, 1, defaults.tasks),
            jobs: limit(self.max_jobs, 1, defaults.jobs),
            steps: limit(self.max_steps, 1, defaults.steps),
            memory: limit(self.max_memory, MIB, defaults.memory),
            output: limit(self.max_output, MIB, defaults.output),
            time: self
                .max_time
                .map(Duration::from_secs)
                .or(defaults.time)
                .filter(|it| !it.is_zero()),
            ..defaults
        }
    }

    fn routes(&self) -> Result<Vec<routes::Route>, String> {
        let Some(file) = &self.routes else { return Ok(Vec::new()) };
        let json = std::fs::read_to_string(file).map_err(|error| error.to_string());
        let routes = json.and_then(|json| routes::parse(&json));
        routes.map_err(|why| format!("cannot read the routes in {}: {why}", file.display()))
    }
}

/// Reads `file`, or standard input if that is `-`. It stops just past the limit on source, which is
/// enough for the run to refuse it.
fn read_program(file: &Path) -> Result<Program, String> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "[stdin]".to_owned() } else { file.display().to_string() };
    let mut bytes = Vec::new();
    let most = MAX_SOURCE_BYTES as u64 + 1;
    if is_stdin {
        io::stdin().take(most).read_to_end(&mut bytes)
    } else {
        File::open(file).and_then(|file| file.take(most).read_to_end(&mut bytes))
    }
    .map_err(|error| format!("cannot read {name}: {error}"))?;
    let path =
        std::path::absolute(&name).map_err(|error| format!("cannot find {name}: {error}"))?;
    Ok(Program::from_bytes(&name, path, bytes))
}
