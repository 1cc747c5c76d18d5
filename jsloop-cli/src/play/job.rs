//! What the server and a worker say to each other.
//!
//! A [`Job`] goes in on stdin, as one line of JSON. Its product comes out on stdout as it is made,
//! so that a worker that is killed still leaves something. The last line of stderr is the verdict:
//! a [`Problem`], or `null`.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use jsloop_js::routes::Route;

pub const MAX_SOURCE_BYTES: usize = 100 << 10;
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
pub const MAX_MEMORY_BYTES: usize = 512 << 20;

#[derive(Deserialize, Serialize)]
pub struct Job {
    pub product: Product,
    pub request: Request,
    pub time_limit: Duration,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub enum Product {
    /// A recorder's stream.
    Trace,
    /// What the program prints to stdout.
    Stdout,
    /// The orders that it can print, as JSON.
    Orders,
}

/// A program and its settings, as the page sends them.
#[derive(Deserialize, Serialize)]
pub struct Request {
    pub source: String,
    pub host: jsloop::explain::HostName,
    pub routes: Vec<Route>,
    pub clicks: Vec<u64>,
    /// With `epoch`, the same for all the jobs of one Run, or chance would make hosts differ.
    pub seed: u64,
    pub epoch: i64,
}

/// Why a run did not end well.
#[derive(Deserialize, Serialize)]
pub struct Problem {
    pub message: String,
    pub line: Option<u32>,
    /// Whether it was stopped, rather than failing by itself.
    pub limit: bool,
}

impl Problem {
    pub fn stopped(reason: &str) -> Self {
        Self { message: format!("jsloop stopped the program {reason}"), line: None, limit: true }
    }

    pub fn too_much_memory() -> Self {
        Self::stopped(&format!("at the limit of {} MiB of memory.", MAX_MEMORY_BYTES >> 20))
    }

    pub fn too_much_output() -> Self {
        Self::stopped(&format!("at the limit of {} MiB of output.", MAX_OUTPUT_BYTES >> 20))
    }
}
