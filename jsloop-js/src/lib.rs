//! Real JavaScript on the jsloop event loop, in the order of Node or a browser.
//!
//! ```
//! use std::sync::Arc;
//! use std::time::{Duration, Instant};
//!
//! use jsloop_js::{Options, Program, System};
//!
//! /// A machine with a stopwatch and nothing else.
//! struct Sandbox(Instant);
//!
//! impl System for Sandbox {
//!     fn elapsed(&self) -> Duration {
//!         self.0.elapsed()
//!     }
//! }
//!
//! let program = Program::new("main.js", "setTimeout(() => process.exit(3), 60_000)");
//! let options = Options::new(Arc::new(Sandbox(Instant::now())));
//! let outcome =
//!     jsloop_js::on_big_stack(|| jsloop_js::run(&program, &options, jsloop::EventLoop::builder()));
//! assert_eq!(outcome.exit_code, 3);
//! ```
//!
//! To read the source, start at `runner`, which takes a [`Program`] from start to end, and then
//! `engine`, which joins QuickJS to the loop.
#![warn(missing_docs)]

// Running a program.
pub mod disk;
mod engine;
mod explore;
mod options;
mod program;
mod runner;
mod system;
mod value;
mod watch;

// The language.
mod rewrite;
mod shortcut;
mod wording;
mod workarounds;

// What a program finds around it.
mod fetch;
mod host;
mod inspect;
mod node;
pub mod page;
pub mod routes;

pub use explore::explore;
pub use options::{Click, Limit, Limits, Options};
pub use program::{MAX_SOURCE_BYTES, Place, Program};
#[cfg(not(target_arch = "wasm32"))]
pub use runner::on_big_stack;
pub use runner::{Cause, Failure, Outcome, STOPPED, choose_host, record, run, run_then};
pub use system::System;
