//! A program as the page sends it, and the sandbox and limits that it runs under.

use std::sync::Arc;
use std::time::Duration;

use jsloop::Host;
use jsloop::explain::HostName;
use jsloop_js::routes::Route;
use jsloop_js::{Click, Limits, Options, Program, System};
use serde::{Deserialize, Serialize};

use super::Machine;

const MAX_SOURCE_BYTES: usize = 100 << 10;
const MAX_ROUTES_BYTES: usize = 900 << 10;
pub const MAX_MEMORY_BYTES: u64 = 256 << 20;
const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const MAX_TASKS: u64 = 20_000;
const MAX_JOBS: u64 = 120_000;

pub const NO_ROUTE_ADVICE: &str = "Add a route in the Fetch tab.";

#[derive(Clone, Deserialize)]
pub struct Request {
    source: String,
    pub language: Language,
    pub host: HostName,
    routes: Vec<Route>,
    clicks: Vec<Click>,
    /// With `epoch`, the same for all the jobs of one Run, or chance would make hosts differ.
    seed: u64,
    epoch: i64,
    /// The name of the reader's time zone.
    zone: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Js,
    Ts,
    Html,
}

impl Request {
    /// An error is a sentence for the user.
    pub fn prepare(&self, machine: Machine) -> Result<(Program, Options), String> {
        let routes = serde_json::to_vec(&self.routes).map_or(0, |json| json.len());
        if self.source.len() > MAX_SOURCE_BYTES || routes > MAX_ROUTES_BYTES {
            return Err(too_large());
        }
        self.routes.iter().try_for_each(Route::check).map_err(|why| format!("In Fetch, {why}."))?;
        let name = match self.language {
            Language::Js => "main.js",
            Language::Ts => "main.ts",
            Language::Html => "index.html",
        };
        let host = Host::from(self.host);
        let options = Options {
            host: Some(host),
            sandbox: true,
            routes: self.routes.clone(),
            clicks: if host == Host::Browser { self.clicks.clone() } else { Vec::new() },
            no_route_advice: NO_ROUTE_ADVICE,
            seed: self.seed,
            epoch_ms: self.epoch,
            limits: Limits {
                tasks: MAX_TASKS,
                jobs: MAX_JOBS,
                memory: MAX_MEMORY_BYTES,
                output: MAX_OUTPUT_BYTES,
                time: Some(machine.time_limit),
                stack: machine.stack,
                ..Limits::default()
            },
            ..Options::new(Arc::new(Sandbox { machine, zone: self.zone.clone() }))
        };
        Ok((Program::new(name, &self.source), options))
    }
}

fn too_large() -> String {
    let (source, routes) = (MAX_SOURCE_BYTES >> 10, MAX_ROUTES_BYTES >> 10);
    format!(
        "This program is too large. The limit is {source} KiB of source, and {routes} KiB of fetch routes."
    )
}

/// A system with no disk, network or environment.
pub struct Sandbox {
    pub machine: Machine,
    pub zone: Option<String>,
}

impl System for Sandbox {
    fn elapsed(&self) -> Duration {
        (self.machine.clock)()
    }

    fn time_zone(&self) -> Option<String> {
        self.zone.clone()
    }
}
