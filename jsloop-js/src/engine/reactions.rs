//! What is the job that is about to run?
//!
//! The engine does not say, and most runs have no need to know. An explanation does, and so does
//! `AsyncLocalStorage`. For them each reaction is tagged as it is attached, with the watcher's number
//! for it and the asynchronous context:
//!
//! - `then` is wrapped, and gives the real one handlers that first announce the tag.
//! - An `await` has no handler to wrap. So a *herald* is attached to the same promise just before
//!   it. The herald's job comes directly before the real one, and the two are run as one.
//!
//! Neither changes the order of the program's own jobs.

use std::cell::{OnceCell, RefCell};

use rquickjs::function::{Args, IntoArgs, Opt, Rest, This};
use rquickjs::{Ctx, Function, Object, Result, Undefined, Value};

use super::limits::with_headroom;
use super::state::{State, state};
use super::{async_context, raw};
use crate::value::{self, Kept};
use crate::watch::{self, Tag};

/// The engine's own functions, as they were before the program could change them, and ours.
struct Functions {
    prototype: Kept<Object<'static>>,
    constructor: Kept<Value<'static>>,
    then: Kept<Function<'static>>,
    bind: Kept<Function<'static>>,
    react: Kept<Function<'static>>,
    announce: Kept<Function<'static>>,
}

#[derive(Default)]
struct Reactions {
    probes: RefCell<Option<Kept<Object<'static>>>>,
    functions: OnceCell<Functions>,
}

/// Adds the probe that a rewritten `await` calls once `isTracking` is true.
pub(super) fn add_probes<'js>(probes: &Object<'js>) -> Result<()> {
    let ctx = probes.ctx();
    state(ctx).part::<Reactions>().probes.replace(Some(Kept::save(ctx, probes.clone())));
    probes.set("isTracking", false)?;
    let awaited = |ctx: Ctx<'js>, value, step: Opt<Option<String>>| {
        await_value(&ctx, value, watch::Waiter::hidden(step.0.flatten().as_deref()))
    };
    probes.set("awaited", Function::new(ctx.clone(), awaited))
}

/// Tags every reaction from now on.
pub fn follow(ctx: &Ctx) -> Result<()> {
    let state = state(ctx);
    let reactions = state.part::<Reactions>();
    if reactions.functions.get().is_some() {
        return Ok(());
    }
    let prototype = ctx.promise()?.0.get_prototype().expect("a promise has a prototype");
    let keep = |function| Kept::save(ctx, function);
    let _ = reactions.functions.set(Functions {
        prototype: Kept::save(ctx, prototype.clone()),
        constructor: Kept::save(ctx, prototype.get::<_, Value>("constructor")?),
        then: keep(prototype.get::<_, Function>("then")?),
        bind: keep(Function::prototype(ctx.clone()).get("bind")?),
        react: keep(Function::new(ctx.clone(), react)?),
        announce: keep(Function::new(ctx.clone(), announce)?),
    });
    state.runtime().set_promise_hook(Some(Box::new(|ctx, event, promise, _parent| {
        if let Some(object) = promise.as_object() {
            async_context::hear_of(&super::state(&ctx), event, object);
        }
        watch::hear_of(&ctx, event, &promise);
    })));
    if let Some(probes) = reactions.probes.take() {
        probes.restore(ctx)?.set("isTracking", true)?;
    }
    value::hide(&prototype, "then", value::function(ctx, "then", then)?.with_length(2)?)
}

/// Whether anyone needs the tags just now.
pub(super) fn are_followed(state: &State) -> bool {
    state.is_running() && (state.has_probes() || state.jobs.has_context.get())
}

fn with_functions<T>(ctx: &Ctx, work: impl FnOnce(&Functions) -> T) -> T {
    work(state(ctx).part::<Reactions>().functions.get().expect("`follow` has been called"))
}

/// Whether `value` is the language's own `Promise`.
pub fn is_promise_class(value: &Value) -> bool {
    let ctx = value.ctx();
    with_functions(ctx, |all| value::restore(ctx, &all.constructor)) == *value
}

/// `function` with its first arguments given. Unlike a Rust closure, a bound function shows the
/// collector what it holds.
pub fn bind<'js>(function: Function<'js>, first: impl IntoArgs<'js>) -> Result<Function<'js>> {
    let ctx = function.ctx().clone();
    let mut args = Args::new(ctx.clone(), 1 + first.num_args());
    args.this(function)?;
    args.push_arg(Undefined)?;
    first.into_args(&mut args)?;
    with_functions(&ctx, |all| all.bind.clone()).restore(&ctx)?.call_arg(args)
}

/// A job that says that the one after it is the reaction `tag`.
pub(super) fn herald<'js>(ctx: &Ctx<'js>, tag: Tag, is_rejection: bool) -> Result<Function<'js>> {
    let announce = with_functions(ctx, |all| all.announce.clone()).restore(ctx)?;
    bind(announce, (tag, async_context::get(ctx), is_rejection))
}

fn announce<'js>(
    ctx: Ctx<'js>,
    tag: Tag,
    context: Value<'js>,
    is_rejection: bool,
    outcome: Rest<Value<'js>>,
) {
    state(&ctx).jobs.was_herald.set(true);
    begin(&ctx, tag, context, outcome.first().filter(|_| is_rejection));
}

/// Stands in for one of the handlers given to `then`, or for one that was left out.
fn react<'js>(
    ctx: Ctx<'js>,
    tag: Tag,
    context: Value<'js>,
    is_rejection: bool,
    handler: Value<'js>,
    outcome: Value<'js>,
) -> Result<Value<'js>> {
    begin(&ctx, tag, context, is_rejection.then_some(&outcome));
    match handler.as_function() {
        Some(handler) => handler.call((outcome,)),
        None if is_rejection => Err(ctx.throw(outcome)),
        None => Ok(outcome),
    }
}

fn begin<'js>(ctx: &Ctx<'js>, tag: Tag, context: Value<'js>, reason: Option<&Value<'js>>) {
    async_context::resume(&state(ctx), Some(Kept::save(ctx, context)));
    watch::reaction_runs(ctx, tag, reason);
}

fn then<'js>(
    ctx: Ctx<'js>,
    This(promise): This<Value<'js>>,
    args: Rest<Value<'js>>,
) -> Result<Value<'js>> {
    let handlers = [0, 1].map(|at| args.get(at).cloned().unwrap_or_else(|| value::undefined(&ctx)));
    let then = with_functions(&ctx, |all| all.then.clone()).restore(&ctx)?;
    if !are_followed(&state(&ctx)) {
        return then.call((This(promise), args));
    }
    let attach = |tag| {
        let [fulfilled, rejected] = [false, true].map(|is_rejection| {
            let react = with_functions(&ctx, |all| all.react.clone()).restore(&ctx)?;
            let handler = handlers[usize::from(is_rejection)].clone();
            bind(react, (tag, async_context::get(&ctx), is_rejection, handler))
        });
        then.call((This(promise.clone()), fulfilled?, rejected?))
    };
    with_headroom(&ctx, || watch::then(&ctx, &promise, &handlers, attach))
}

/// Gives what the program should await in place of `value`, with a herald attached to it.
pub fn await_value<'js>(
    ctx: &Ctx<'js>,
    value: Value<'js>,
    waiter: watch::Waiter,
) -> Result<Value<'js>> {
    if !are_followed(&state(ctx)) || !can_convert_twice(&value)? {
        return Ok(value);
    }
    with_headroom(ctx, || {
        let (promise, tag) = watch::wait(ctx, &value, waiter, || raw::promise_resolve(&value))?;
        let (fulfilled, rejected) = (herald(ctx, tag, false)?, herald(ctx, tag, true)?);
        watch::unseen(ctx, || raw::then(&promise, &fulfilled, &rejected))?;
        Ok(promise)
    })
}

/// An `await` turns its operand into a promise, and will do so again with the one that we give it.
/// That is harmless unless the program has tampered with the `constructor` that it looks up.
fn can_convert_twice(value: &Value) -> Result<bool> {
    let ctx = value.ctx();
    let (prototype, constructor) =
        with_functions(ctx, |all| (all.prototype.clone(), value::restore(ctx, &all.constructor)));
    let is_intact = value::own_value(&prototype.restore(ctx)?, "constructor") == Some(constructor);
    let is_plain = |promise| value::inherited_value(promise, "constructor").is_some();
    Ok(is_intact && value.as_promise().is_none_or(|promise| is_plain(promise.as_inner())))
}
