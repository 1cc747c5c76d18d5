//! How does an engine's JavaScript come to run on our loop?
//!
//! The engine, Boa, has no queue here. It hands each promise job to `jobs`, which passes it to the
//! loop, and the loop comes back in through [`callback`]. `probes` has the functions that the
//! rewritten program calls as it goes; they feed `meter` (time and limits) and `frames` (the call
//! stack). `wording`, `json` and `stack` make the engine's errors read as V8's do, and `builtins`,
//! `delegation`, `eval` and `sort` make it behave as V8 does.

mod builtins;
pub mod callback;
pub mod delegation;
pub mod eval;
mod frames;
mod guards;
mod jobs;
mod json;
mod json_syntax;
mod messages;
mod meter;
mod probes;
pub mod script;
mod sort;
pub mod stack;
mod state;
mod wording;

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::module::ModuleLoader;
use boa_engine::{Context, JsResult};

use crate::options::Options;
use crate::program::Program;
pub use jobs::{finish_imports, watch_module};
pub use probes::caught;
use script::Script;
pub use state::{State, Stop, Thrown, state, touch};

/// The size of the stack that an engine must be given. Only what is used is ever backed by memory.
pub const STACK_BYTES: usize = state::USABLE_STACK_BYTES + (256 << 20);

/// One program's engine. Work queued on the loop holds its values, so it must outlive the loop.
pub struct Engine {
    pub state: Rc<State>,
    _context: Rc<RefCell<Context>>,
}

impl Engine {
    pub fn new(
        program: &Program,
        script: Script,
        options: &Options,
        loader: Rc<impl ModuleLoader>,
    ) -> JsResult<Self> {
        let meter = Rc::new(meter::Meter::new(options));
        let jobs = Rc::new(jobs::Jobs::default());
        let mut cx = Context::builder()
            .job_executor(jobs.clone())
            .host_hooks(jobs)
            .clock(meter.clone())
            .module_loader(loader)
            .build()?;
        // The probes stop a recursion first. The engine's own error cannot be caught.
        cx.runtime_limits_mut().set_recursion_limit(3 * probes::MAX_DEPTH);
        cx.runtime_limits_mut().set_stack_size_limit(usize::MAX);
        crate::inspect::install(&mut cx)?;
        stack::install(&mut cx);
        json::install(&mut cx)?;
        builtins::install(&mut cx)?;
        eval::install(&mut cx)?;
        sort::install(&mut cx)?;
        probes::install(&mut cx)?;
        let context = Rc::new(RefCell::new(cx));
        let state = Rc::new(State::new(program, script, options, meter, Rc::downgrade(&context)));
        context.borrow_mut().insert_data(state.clone());
        Ok(Self { state, _context: context })
    }
}
