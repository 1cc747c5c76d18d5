//! What a watched run tells the trace. Nothing here changes what the program does.
//!
//! `frames` has the probes, which say where the program is and what its variables hold. `promises`
//! hears of each promise from the engine, and `jobs` says what each reaction is and what it waits
//! on. `marks` dates the few things that are only learnt afterwards, and `hot_sites` switches
//! off the probes of a long computation.

mod caller;
mod frames;
mod hot_sites;
mod jobs;
mod marks;
mod promises;
mod resolvers;

use std::rc::Rc;

use jsloop::Position;
use jsloop::embed::watch;
use rquickjs::{Ctx, Result, Value};

use crate::engine::{State, raw, reactions, state};
pub use frames::add_probes;
pub use hot_sites::wake_probes;
pub use jobs::{Tag, Waiter, job, microtask, module, reaction_runs, then, wait};
pub use marks::skip_markers;
pub use promises::{hear_of, settled, unseen};

/// All that is kept for the sake of watching.
#[derive(Default)]
struct Watcher {
    frames: frames::Frames,
    jobs: jobs::Jobs,
    marks: marks::Marks,
    promises: promises::Promises,
}

/// A run that is being watched.
struct Watched<'a, 'js> {
    ctx: &'a Ctx<'js>,
    state: Rc<State>,
    watcher: Rc<Watcher>,
}

/// The run, unless nobody is watching or it is over.
fn watched<'a, 'js>(ctx: &'a Ctx<'js>) -> Option<Watched<'a, 'js>> {
    let state = state(ctx);
    (state.has_probes() && state.is_running()).then(|| Watched {
        ctx,
        watcher: state.part(),
        state,
    })
}

impl<'js> Watched<'_, 'js> {
    fn position(&self) -> Position {
        self.state.last_position().unwrap_or_else(|| self.state.start_position())
    }

    /// A value in a few words, found without running any of the program's code.
    fn preview(&self, value: &Value<'js>) -> String {
        /// Reading a string copies it, which in a loop that builds one would take ever longer.
        const LONGEST_READ: usize = 10_000;
        if !watch::wants_detail() {
            return String::new();
        }
        if let Some(length) =
            value.as_string().map(raw::string_length).filter(|it| *it > LONGEST_READ)
        {
            return format!("a string of {length} characters");
        }
        self.state.heap.excusing(|| crate::inspect::preview(value)).unwrap_or_else(|_| {
            self.ctx.catch();
            String::new()
        })
    }
}

/// Starts watching the engine's promises.
pub fn install(ctx: &Ctx) -> Result<()> {
    reactions::follow(ctx)?;
    resolvers::install(ctx)
}

/// The loop has entered the engine.
pub fn callback_starts(ctx: &Ctx) {
    wake_probes(ctx);
    watched(ctx).inspect(Watched::mark);
}

/// The engine is about to return to the loop.
pub fn callback_ends(ctx: &Ctx) {
    state(ctx).part::<Watcher>().frames.unwind();
}
