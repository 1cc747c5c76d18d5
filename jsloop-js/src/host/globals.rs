//! Puts the names that the parts list on the global object, without running any script.

use rquickjs::atom::PredefinedAtom;
use rquickjs::function::{Rest, This};
use rquickjs::object::{Accessor, Property};
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::errors::{unsupported, unsupported_function};
use super::library::{find, follow};
use super::parts::{Globals, On, PARTS};
use super::timers;
use crate::engine::state;
use crate::value::{self, define, hide};

pub fn install(ctx: &Ctx) -> Result<()> {
    let (global, is_browser) = (ctx.globals(), state(ctx).is_browser());
    if !is_browser {
        define(&global, "global", global.clone())?;
        hide(&global, PredefinedAtom::SymbolToStringTag, "global")?;
    }
    for &globals in PARTS.iter().flat_map(|part| part.globals) {
        let (Globals::Script { on, names, .. }
        | Globals::Forwarded { on, names, .. }
        | Globals::Refused { on, names }
        | Globals::Unreadable { on, names }) = globals;
        if matches!((on, is_browser), (On::Every, _) | (On::Browser, true) | (On::Node, false)) {
            names.split_whitespace().try_for_each(|name| add(ctx, globals, name))?;
        }
    }
    for &(holder, name, length, path) in PARTS.iter().flat_map(|part| part.methods) {
        add_method(ctx, holder, name, length, path)?;
    }
    let queue_microtask = value::function(ctx, "queueMicrotask", timers::queue_microtask)?;
    define(&global, "queueMicrotask", queue_microtask.with_length(1)?)?;
    let random = value::function(ctx, "random", |ctx: Ctx| state(&ctx).random.borrow_mut().f64())?;
    hide(&global.get("Math")?, "random", random)
}

/// Adds `name` as an accessor. Unless it is forwarded, its first use makes it a plain property.
fn add<'js>(ctx: &Ctx<'js>, globals: Globals, name: &'static str) -> Result<()> {
    let get = move |ctx: Ctx<'js>| -> Result<Value<'js>> {
        let value = match globals {
            Globals::Script { script, .. } => follow(find(&ctx, script)?, name)?,
            Globals::Refused { .. } => unsupported_function(&ctx, name, name)?.into_value(),
            Globals::Forwarded { to, .. } => return follow(find(&ctx, to)?, name),
            Globals::Unreadable { .. } => return Err(unsupported(&ctx, name)),
        };
        // If the program has frozen the global object, the getter stays.
        if settle(&ctx, name, value.clone()).is_err() {
            ctx.catch();
        }
        Ok(value)
    };
    let set = move |ctx: Ctx<'js>, value: Value<'js>| match globals {
        Globals::Forwarded { to, .. } => Object::from_value(find(&ctx, to)?)?.set(name, value),
        _ => settle(&ctx, name, value),
    };
    let accessor = Accessor::new(get, set).configurable();
    let is_listed = matches!(globals, Globals::Script { .. }) && is_listed(name);
    ctx.globals().remove(name)?;
    ctx.globals().prop(name, if is_listed { accessor.enumerable() } else { accessor })
}

/// The hosts list their functions and objects, and hide their classes.
fn is_listed(name: &str) -> bool {
    name.starts_with(char::is_lowercase) && name != "process"
}

/// Reads the globals that a listing shows, so that they print as values and not as getters.
pub fn make_listed_globals(ctx: &Ctx) -> Result<()> {
    for globals in PARTS.iter().flat_map(|part| part.globals) {
        if let Globals::Script { on: On::Every | On::Node, names, .. } = globals {
            for name in names.split_whitespace().filter(|name| is_listed(name)) {
                ctx.globals().get::<_, Value>(name)?;
            }
        }
    }
    Ok(())
}

fn settle<'js>(ctx: &Ctx<'js>, name: &str, value: Value<'js>) -> Result<()> {
    ctx.globals().prop(name, Property::from(value).writable())
}

fn add_method<'js>(
    ctx: &Ctx<'js>,
    holder: &str,
    name: &str,
    length: usize,
    path: &'static str,
) -> Result<()> {
    let forward = move |ctx: Ctx<'js>, this: This<Value<'js>>, args: Rest<Value<'js>>| {
        find(&ctx, path)?.get::<Function>()?.call::<_, Value>((this, args))
    };
    let holder = Object::from_value(follow(ctx.globals().into_value(), holder)?)?;
    hide(&holder, name, value::function(ctx, name, forward)?.with_length(length)?)
}
