//! How does an engine's JavaScript come to run on our loop?
//!
//! The engine, QuickJS, knows the language and keeps the queue of promise jobs. It has no timers and
//! no loop. The loop comes into it through [`callback`], and [`jobs`] asks the loop for a microtask
//! whenever the engine has jobs waiting. [`source`] compiles the program's files, with `probes` that
//! feed the `meter` (virtual time) and the `limits`. All of them share one [`State`].

pub mod async_context;
pub mod borrowed;
pub mod callback;
pub mod cost;
mod heap;
pub mod jobs;
mod limits;
mod meter;
mod probes;
pub mod raw;
pub mod reactions;
pub mod source;
mod state;
mod thrown;

use std::time::Duration;

use jsloop::{Stream, embed};
use rquickjs::{Ctx, Result};

pub use state::{Engine, State, Stop, state, touch};
pub use thrown::{unsupported, unsupported_error};

/// Prepares the language for a program. The host's globals come afterwards.
pub fn install(ctx: &Ctx) -> Result<()> {
    limits::limit_depth(ctx, state(ctx).options.limits.stack)?;
    crate::workarounds::install(ctx, probes::new(ctx)?)?;
    if state(ctx).is_watched {
        crate::watch::install(ctx)?;
    }
    Ok(())
}

/// Prints the program's `text` as it is.
pub fn print(ctx: &Ctx, stream: Stream, text: &str) -> Result<()> {
    let state = touch(ctx)?;
    state.within(ctx, state.budget.print(text.len()))?;
    state.meter.first_use(cost::First::Output);
    state.meter.first_use(cost::First::Line);
    state.meter.charge(cost::PRINT);
    embed::print(stream, text);
    Ok(())
}

/// Keeps the thread busy for `time`, as a synchronous call to the system does.
pub fn block(ctx: &Ctx, time: Duration) -> Result<()> {
    touch(ctx)?;
    jsloop::block_for(time);
    Ok(())
}
