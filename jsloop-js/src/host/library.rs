//! Loads the host's scripts. None is compiled until the program needs it.

use std::cell::{OnceCell, RefCell};

use rquickjs::context::EvalOptions;
use rquickjs::function::{IntoArgs, Rest};
use rquickjs::{Ctx, Exception, Function, Object, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bridge;
use super::parts::PARTS;
use crate::engine::state;
use crate::value::{self, Kept};

/// A script sees these as they were at the start, even if the program has its own `Promise`.
const BUILTINS: &str = "Array,Boolean,Error,JSON,Map,Math,Number,Object,Promise,RangeError,Reflect,\
    RegExp,Set,String,Symbol,TypeError,WeakMap,WeakSet";

/// Globals that scripts replace or wrap. They find the first ones in `host.original`.
const ORIGINALS: [&str; 3] = ["Date", "console", "eval"];

#[derive(Default)]
struct Library {
    /// The values of [`BUILTINS`].
    builtins: OnceCell<Vec<Kept<Value<'static>>>>,
    /// The `host` object. It is empty until the first script is loaded.
    host: OnceCell<Kept<Object<'static>>>,
    /// The places in [`PARTS`] of those whose natives are in `host`.
    equipped: RefCell<FxHashSet<usize>>,
    exports: RefCell<FxHashMap<&'static str, Kept<Value<'static>>>>,
}

pub fn install(ctx: &Ctx) -> Result<()> {
    let (library, globals) = (state(ctx).part::<Library>(), ctx.globals());
    let keep = |name| Ok(Kept::save(ctx, globals.get::<_, Value>(name)?));
    let builtins = BUILTINS.split(',').map(keep).collect::<Result<_>>()?;
    let [host, original] = [Object::new(ctx.clone())?, Object::new(ctx.clone())?];
    for name in ORIGINALS {
        original.set(name, globals.get::<_, Value>(name)?)?;
    }
    host.set("original", original)?;
    host.set("newerMethods", crate::workarounds::newer_methods(ctx)?)?;
    library.builtins.get_or_init(|| builtins);
    library.host.get_or_init(|| Kept::save(ctx, host));
    Ok(())
}

/// The value at a path such as `fs.promises`: a script, and then properties.
pub fn find<'js>(ctx: &Ctx<'js>, path: &str) -> Result<Value<'js>> {
    let (script, properties) = path.split_once('.').unwrap_or((path, ""));
    follow(load(ctx, script)?, properties)
}

/// Reads the properties in `path`, which has dots between them, one from the other.
pub(super) fn follow<'js>(start: Value<'js>, path: &str) -> Result<Value<'js>> {
    path.split_terminator('.').try_fold(start, |holder, name| Object::from_value(holder)?.get(name))
}

/// Calls the function at `path`.
pub fn invoke<'js>(ctx: &Ctx<'js>, path: &str, args: impl IntoArgs<'js>) -> Result<Value<'js>> {
    find(ctx, path)?.get::<Function>()?.call(args)
}

fn load<'js>(ctx: &Ctx<'js>, name: &str) -> Result<Value<'js>> {
    let library = state(ctx).part::<Library>();
    if let Some(exports) = library.exports.borrow().get(name) {
        return exports.clone().restore(ctx);
    }
    let (index, name, body) = PARTS
        .iter()
        .enumerate()
        .flat_map(|(index, part)| part.scripts.iter().map(move |&(name, body)| (index, name, body)))
        .find(|script| script.1 == name)
        .ok_or_else(|| Exception::throw_internal(ctx, &format!("no host script {name}")))?;

    let code = format!("(function (host, load, {BUILTINS}) {{ 'use strict'; {body}\n}})");
    let mut options = EvalOptions::default();
    options.filename = Some(format!("jsloop:{name}"));
    let script: Function = ctx.eval_with_options(code, options)?;

    let loader = value::function(ctx, "load", |ctx: Ctx<'js>, name: String| load(&ctx, &name))?;
    let builtins = library.builtins.get().into_iter().flatten().map(|it| it.clone().restore(ctx));
    let builtins = Rest(builtins.collect::<Result<Vec<Value>>>()?);
    let exports: Value = script.call((library.host_for(ctx, index)?, loader, builtins))?;
    library.exports.borrow_mut().insert(name, Kept::save(ctx, exports.clone()));
    Ok(exports)
}

impl Library {
    /// The `host` object, with the natives that the scripts of one part need.
    fn host_for<'js>(&self, ctx: &Ctx<'js>, part: usize) -> Result<Object<'js>> {
        let host = self.host.get().expect("the library is installed first").clone().restore(ctx)?;
        if self.equipped.borrow().is_empty() {
            bridge::natives(&host)?;
        }
        let is_new = self.equipped.borrow_mut().insert(part);
        if let Some(natives) = PARTS[part].natives.filter(|_| is_new) {
            natives(&host)?;
        }
        Ok(host)
    }
}
