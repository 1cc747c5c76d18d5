//! Calls of `resolve` and `reject` that come too late to matter.
//!
//! The engine ignores them in silence, but they are how a program makes a race by hand: had the other
//! call come first, it would have settled the promise. So the program is given stand-ins for the two
//! functions, which report such calls and pass every call on.

use std::cell::{OnceCell, RefCell};

use jsloop::embed::watch::{self, PromiseKey};
use rquickjs::function::{Rest, This};
use rquickjs::{Ctx, Function, Object, Result, Value};
use rustc_hash::FxHashSet;

use super::watched;
use crate::engine::reactions::{bind, is_promise_class};
use crate::engine::state;
use crate::value::{self, Kept};

#[derive(Default)]
struct Resolvers {
    with_resolvers: OnceCell<Kept<Function<'static>>>,
    /// The promises for which one of the two has been called.
    resolved: RefCell<FxHashSet<PromiseKey>>,
}

pub fn install(ctx: &Ctx) -> Result<()> {
    let class: Object = ctx.globals().get("Promise")?;
    let original = Kept::save(ctx, class.get::<_, Function>("withResolvers")?);
    let _ = state(ctx).part::<Resolvers>().with_resolvers.set(original);
    value::hide(&class, "withResolvers", value::function(ctx, "withResolvers", with_resolvers)?)
}

/// What to give `class` in place of `executor`, for `new class(executor)`.
pub fn executor<'js>(class: &Value<'js>, executor: Value<'js>) -> Result<Value<'js>> {
    if !is_promise_class(class) || !executor.is_function() || !watch::wants_detail() {
        return Ok(executor);
    }
    let execute = |ctx: Ctx<'js>, executor: Function<'js>, resolve, reject| {
        let promise = watched(&ctx).map_or(0, |run| run.newest_key());
        executor.call::<_, ()>((stand_in(promise, resolve)?, stand_in(promise, reject)?))
    };
    Ok(bind(Function::new(class.ctx().clone(), execute)?, (executor,))?.into_value())
}

fn with_resolvers<'js>(ctx: Ctx<'js>, class: This<Value<'js>>) -> Result<Object<'js>> {
    let original = state(&ctx).part::<Resolvers>().with_resolvers.get().cloned();
    let is_plain = is_promise_class(&class);
    let made: Object = original.expect("`install` keeps it").restore(&ctx)?.call((class,))?;
    if let Some(run) = watched(&ctx).filter(|_| is_plain && watch::wants_detail()) {
        for name in ["resolve", "reject"] {
            made.set(name, stand_in(run.newest_key(), made.get(name)?)?)?;
        }
    }
    Ok(made)
}

fn stand_in<'js>(promise: PromiseKey, original: Function<'js>) -> Result<Function<'js>> {
    let call = move |ctx: Ctx<'js>, original: Function<'js>, args: Rest<Value<'js>>| {
        if !state(&ctx).part::<Resolvers>().resolved.borrow_mut().insert(promise) {
            watch::resolve_ignored(promise);
        }
        original.call::<_, ()>((args,))
    };
    let function = Function::new(original.ctx().clone(), call)?;
    bind(function, (original,))?.with_name("")?.with_length(1)
}
