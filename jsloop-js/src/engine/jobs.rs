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

use super::state::{State, current, state, touch};
use super::{async_context, callback, cost, raw, reactions};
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
    /// Whether `reactions` is finding out what each job is.
    pub(super) is_following: Cell<bool>,
    /// Whether the job that has just run only said what the next one is.
    pub(super) was_herald: Cell<bool>,
    /// The loop's keys for rejected promises that have no handler yet, by their addresses.
    rejected: RefCell<FxHashMap<u64, u64>>,
    /// The promise of the entry module's top level.
    module: RefCell<Option<Kept<Promise<'static>>>>,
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

fn queue<'js>(ctx: &Ctx<'js>, kind: Kind, label: &str, function: Function<'js>) -> Result<()> {
    if touch(ctx)?.jobs.is_following.get() {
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
            callback::enter(&state, |ctx| run_jobs(&state, ctx))
        });
    }
}

fn run_jobs(state: &State, ctx: &Ctx) -> Result<()> {
    state.meter.callback();
    state.meter.first_use(cost::First::Microtask);
    // An explanation shows each job as a microtask of its own.
    if state.is_watched {
        return watch::job(ctx, || run_job(state, ctx));
    }
    run_job(state, ctx)?;
    for _ in (1..BATCH).take_while(|_| raw::has_job(ctx)) {
        state.meter.pay();
        state.meter.charge(cost::CALLBACK);
        run_job(state, ctx)?;
    }
    Ok(())
}

fn run_job(state: &State, ctx: &Ctx) -> Result<()> {
    state.within(ctx, state.budget.callback(Limit::Jobs))?;
    async_context::resume(state, None);
    raw::run_job(ctx)?;
    if state.jobs.was_herald.take() {
        if state.is_watched {
            watch::skip_markers(ctx);
        }
        raw::run_job(ctx)?;
    }
    Ok(())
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
        if let Some(key) = state.jobs.rejected.borrow_mut().remove(&address) {
            embed::handled(key);
            state.forget_unless_reported(key);
        }
    } else if touch(&ctx).is_ok() {
        if state.is_watched {
            watch::settled(&promise);
        }
        let (key, error) = state.keep_thrown(&reason, Some(&promise));
        state.jobs.rejected.borrow_mut().insert(address, key);
        embed::rejected(key, error);
    } else {
        ctx.catch();
    }
}

/// Notes the promise of an entry module's top level, whose rejection is an uncaught exception.
pub fn watch_module<'js>(ctx: &Ctx<'js>, evaluation: Promise<'js>) -> Result<()> {
    /// The promise jobs between a module's failure and Node's loader hearing of it.
    const LOADER_STEPS: u32 = 4;
    let state = state(ctx);
    state.note_module_run();
    state.jobs.module.replace(Some(Kept::save(ctx, evaluation.clone())));
    let steps = if state.is_browser() { 1 } else { LOADER_STEPS };
    let failed = Function::new(ctx.clone(), move |ctx, error| pass_on(ctx, error, steps - 1))?;
    reactions::attach_unseen(&evaluation, &value::undefined(ctx), failed.as_value())
}

/// Throws `error` from a microtask, `steps` microtasks after the next.
fn pass_on<'js>(ctx: Ctx<'js>, error: Value<'js>, steps: u32) -> Result<()> {
    let next = Function::new(ctx.clone(), move |ctx: Ctx<'js>, error| match steps {
        0 | 1 => Err(ctx.throw(error)),
        _ => pass_on(ctx, error, steps - 1),
    })?;
    next.defer((error,))
}

pub(super) fn is_module_pending(ctx: &Ctx) -> bool {
    let module = state(ctx).jobs.module.borrow().clone();
    module
        .and_then(|kept| kept.restore(ctx).ok())
        .is_some_and(|it| it.state() == PromiseState::Pending)
}
