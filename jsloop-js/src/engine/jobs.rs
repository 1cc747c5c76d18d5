//! Who holds the microtasks?
//!
//! The engine does, as V8 does inside Node, and the loop says when they run. There is one queue for
//! promise jobs and `queueMicrotask` alike, so their order is right by construction. While it has
//! anything in it, the loop's own microtask queue holds one stand-in, which runs the engine's jobs.

use std::cell::{Cell, RefCell};

use jsloop::embed::{self, watch::Kind};
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Function, Promise, Result, Value};
use rustc_hash::FxHashMap;

use super::cost::First;
use super::state::{State, Stop, current, state, touch};
use super::{async_context, callback, raw, reactions};
use crate::options::Limit;
use crate::value::{self, Kept};
use crate::watch;

/// Node's status when the top level of a module is still waiting at the end.
pub const UNSETTLED_AWAIT: i32 = 13;

/// How many jobs one stand-in runs if nobody is watching. It then hands back to the loop, whose
/// watchdog reports a drain that never ends.
const BATCH: usize = 64;

#[derive(Default)]
pub struct Jobs {
    has_stand_in: Cell<bool>,
    /// Whether the program has ever set an asynchronous context.
    pub(super) has_context: Cell<bool>,
    /// Whether the job that has just run only said what the next one is.
    pub(super) was_herald: Cell<bool>,
    /// The loop's keys for rejected promises that have no handler yet, by their addresses.
    rejected: RefCell<FxHashMap<u64, u64>>,
    /// The promise of each entry module's top level. A page may have several.
    modules: RefCell<Vec<Kept<Promise<'static>>>>,
    /// Whether the running job throws a module's error, which Node says began as a rejection.
    is_failing_module: Cell<bool>,
}

/// `queueMicrotask(function)`.
pub fn queue_microtask<'js>(ctx: &Ctx<'js>, function: Function<'js>) -> Result<()> {
    let name = state(ctx).is_watched.then(|| value::function_name(&function)).flatten();
    queue(ctx, Kind::Microtask, &name.unwrap_or_default(), function)
}

/// Queues the microtask in which a `MutationObserver` is told of changes.
pub fn queue_host_microtask<'js>(
    ctx: &Ctx<'js>,
    label: &str,
    function: Function<'js>,
) -> Result<()> {
    queue(ctx, Kind::Observer, label, function)
}

/// Queues one of the host's own microtasks, such as a step of `import()`.
pub fn queue_hidden_microtask<'js>(
    ctx: &Ctx<'js>,
    label: &str,
    function: Function<'js>,
) -> Result<()> {
    queue(ctx, Kind::Promise, label, function)
}

fn queue<'js>(ctx: &Ctx<'js>, kind: Kind, label: &str, function: Function<'js>) -> Result<()> {
    if reactions::are_followed(&*touch(ctx)?) {
        reactions::herald(ctx, watch::microtask(ctx, kind, label), false)?.defer(())?;
    }
    function.defer(())
}

/// Makes sure that the loop will run the engine's jobs, if it has any.
pub(super) fn ask_for_a_microtask(state: &State, ctx: &Ctx) {
    if state.is_watched {
        watch::skip_markers(ctx);
    }
    if raw::has_job(ctx) && !state.jobs.has_stand_in.replace(true) {
        embed::queue_promise_job(|| {
            let state = current();
            state.jobs.has_stand_in.set(false);
            let result = callback::enter(&state, |ctx| run_jobs(&state, ctx));
            let is_rejection = state.jobs.is_failing_module.take() && !state.is_browser();
            result.map_err(|error| if is_rejection { embed::as_rejection(error) } else { error })
        });
    }
}

fn run_jobs(state: &State, ctx: &Ctx) -> Result<()> {
    // An explanation shows each job as a microtask of its own.
    if state.has_probes() {
        return watch::job(ctx, || run_job(state, ctx));
    }
    for _ in (0..BATCH).take_while(|_| raw::has_job(ctx)) {
        run_job(state, ctx)?;
    }
    // With no job left to say where it is, a program that is past its limit is stopped here.
    if raw::has_job(ctx) { Ok(()) } else { state.check(ctx) }
}

fn run_job(state: &State, ctx: &Ctx) -> Result<()> {
    state.meter.pay();
    state.meter.callback();
    state.meter.first_use(First::Microtask);
    let counted = match state.has_probes() {
        true => state.budget.callback(Limit::Jobs),
        false => state.budget.promise_job(),
    };
    counted.map_err(|limit| state.stop(ctx, Stop::Limit(limit)))?;
    if state.is_stopped() {
        return Err(state.unwind(ctx));
    }
    async_context::resume(state, None);
    loop {
        raw::run_job(ctx)?;
        if state.is_watched {
            watch::skip_markers(ctx);
        }
        if !state.jobs.was_herald.take() {
            return Ok(());
        }
    }
}

/// The engine says that `promise` was rejected with no handler, or has now been given its first.
pub(super) fn track_rejection<'js>(
    ctx: Ctx<'js>,
    promise: Value<'js>,
    reason: Value<'js>,
    is_handled: bool,
) {
    let Some(address) = promise.as_object().map(raw::address) else { return };
    let state = state(&ctx);
    if !state.is_running() {
        return;
    }
    if is_handled {
        state.jobs.forget_rejection(&state, address);
        return;
    }
    let reported = touch(&ctx).and_then(|_| {
        watch::settled(&promise);
        if state.jobs.modules(&ctx).iter().any(|module| *module.as_value() == promise) {
            return fail_module(&ctx, reason);
        }
        let (key, error) = state.keep_thrown(&reason, Some(&promise));
        state.jobs.rejected.borrow_mut().insert(address, key);
        embed::rejected(key, error);
        Ok(())
    });
    // Only a stop can fail, and the next check will throw that again.
    if reported.is_err() {
        ctx.catch();
    }
}

/// Notes the promise of an entry module's top level, whose rejection is an uncaught exception.
pub fn watch_module<'js>(ctx: &Ctx<'js>, evaluation: Promise<'js>) -> Result<()> {
    let state = state(ctx);
    state.note_module_run();
    state.jobs.modules.borrow_mut().push(Kept::save(ctx, evaluation.clone()));
    // It has been taken for an ordinary promise if it was rejected before it was known.
    if state.jobs.forget_rejection(&state, raw::address(&evaluation)) {
        fail_module(ctx, raw::promise_result(&evaluation))?;
    }
    Ok(())
}

/// Throws a module's error from a microtask: at once in a browser, and in Node when the promises of
/// its loader have passed it along.
fn fail_module<'js>(ctx: &Ctx<'js>, error: Value<'js>) -> Result<()> {
    fn pass_on(ctx: &Ctx, error: Kept<Value<'static>>, steps: u32) -> Result<()> {
        let step = move |ctx: Ctx| {
            if steps > 1 {
                return pass_on(&ctx, error.clone(), steps - 1);
            }
            state(&ctx).jobs.is_failing_module.set(true);
            Err(ctx.throw(value::restore(&ctx, &error)))
        };
        let label = "the module loader passes the error on";
        queue(ctx, Kind::Module, label, Function::new(ctx.clone(), step)?)
    }
    pass_on(ctx, Kept::save(ctx, error), if state(ctx).is_browser() { 1 } else { 4 })
}

impl Jobs {
    /// Tells the loop that the promise at `address` is handled, and says if it had been rejected.
    fn forget_rejection(&self, state: &State, address: u64) -> bool {
        let key = self.rejected.borrow_mut().remove(&address);
        key.inspect(|&key| {
            embed::handled(key);
            state.forget_unless_reported(key);
        })
        .is_some()
    }

    fn modules<'js>(&self, ctx: &Ctx<'js>) -> Vec<Promise<'js>> {
        self.modules.borrow().iter().filter_map(|kept| kept.clone().restore(ctx).ok()).collect()
    }
}

pub(super) fn is_module_pending(ctx: &Ctx) -> bool {
    state(ctx).jobs.modules(ctx).iter().any(|module| module.state() == PromiseState::Pending)
}
