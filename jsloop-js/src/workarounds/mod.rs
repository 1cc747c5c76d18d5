//! Where the engine is not V8, and what is done about it.
//!
//! Each difference has a file of its own, or two: a `.rs` that edits the program's text, and a `.js`
//! that the edited text calls. `still_needed` tries each on the bare engine, and fails once the
//! engine has caught up. `long_strings` changes no result, so its test counts memory.
//!
//! | File | The engine by itself |
//! |---|---|
//! | `async_generators` | drops queued requests, and takes other ticks |
//! | `for_await` | does not wait for `return()` after a throw |
//! | `async_iterators` | closes a plain iterator late, or never, when its value rejects |
//! | `from_async` | takes other ticks |
//! | `continue_in_for` | lets closures see the next turn's `let` |
//! | `stacked_labels` | cannot continue a loop by the first of two labels |
//! | `promise_any` | rejects with an error that has no message |
//! | `sort` | compares other pairs |
//! | `weak_refs` | frees a weakly held object at once |
//! | `math` | gives other last digits |
//! | `radix` | gives other last digits in base 36 |
//! | `big_int_order` | compares some negative BigInts the wrong way round |
//! | `newer_methods` | has methods that the real hosts lack |
//! | `long_strings` | appends to a string ever more slowly |
//! | `last_match` | has no `RegExp.$1` |
//!
//! One more is with the code that it serves, in `node/modules/finished.rs`.
//! `eval`, `function_text` and `with` keep the rewriting itself complete and out of sight.
//!
//! Each script is one function of the *kit*, which `kit.js` fills. Most are compiled on first use,
//! through one of the `stand_ins.js`.

mod async_generators;
mod big_int_order;
mod continue_in_for;
mod eval;
mod for_await;
mod function_text;
mod last_match;
mod long_strings;
pub(crate) mod math;
mod newer_methods;
mod radix;
mod sort;
mod stacked_labels;
#[cfg(test)]
mod still_needed;
mod with;

use std::cell::OnceCell;

use rquickjs::context::EvalOptions;
use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, FromJs, Function, Object, Result, Value};

pub(crate) use self::big_int_order::has_big_ints;
pub(crate) use self::continue_in_for::OpenLoop;
pub(crate) use self::long_strings::is_text;
use crate::engine::{cost, state};
use crate::rewrite::{KEPT_VALUES, PREFIX, counters};
use crate::value::{self, Kept};
use crate::{shortcut, wording};

const SCRIPTS: &[(&str, &str)] = &[
    ("kit", include_str!("kit.js")),
    ("stand_ins", include_str!("stand_ins.js")),
    ("async_generators", include_str!("async_generators.js")),
    ("async_iterators", include_str!("async_iterators.js")),
    ("big_int_order", include_str!("big_int_order.js")),
    ("eval", include_str!("eval.js")),
    ("for_await", include_str!("for_await.js")),
    ("from_async", include_str!("from_async.js")),
    ("last_match", include_str!("last_match.js")),
    ("promise_any", include_str!("promise_any.js")),
    ("sort", include_str!("sort/sort.js")),
    ("weak_refs", include_str!("weak_refs.js")),
    ("with", include_str!("with.js")),
    ("frames", include_str!("../rewrite/pass/frames.js")),
    ("variables", include_str!("../shortcut/variables.js")),
    ("json", include_str!("../wording/json.js")),
    ("stack", include_str!("../wording/stack.js")),
];

#[derive(Default)]
struct Kit(OnceCell<Kept<Object<'static>>>);

/// Prepares a context for rewritten code. `probes` holds the engine's own, and gains the others.
pub fn install<'js>(ctx: &Ctx<'js>, probes: Object<'js>) -> Result<()> {
    let kit = Object::new(ctx.clone())?;
    kit.set("probes", probes.clone())?;
    kit.set("prefix", PREFIX)?;
    kit.set("isBrowser", state(ctx).is_browser())?;
    kit.set("compile", Function::new(ctx.clone(), compile)?)?;
    kit.set("rewrite", Function::new(ctx.clone(), eval::rewrite)?)?;
    kit.set("writtenText", Function::new(ctx.clone(), function_text::written)?)?;
    kit.set("defer", Function::new(ctx.clone(), |job: Function| job.defer(()))?)?;
    kit.set("chargeJson", Function::new(ctx.clone(), charge_json)?)?;
    kit.set("chargeSort", Function::new(ctx.clone(), charge_sort)?)?;
    kit.set("sortInPlace", value::function(ctx, "sort", sort::in_place)?)?;
    kit.set("spellInBase", Function::new(ctx.clone(), radix::spell)?)?;
    kit.set("newerMethods", newer_methods::remove(ctx)?)?;
    probes.set("appended", Function::new(ctx.clone(), long_strings::appended)?)?;
    probes.set("finish", Function::new(ctx.clone(), shortcut::finish)?)?;
    wording::install(ctx, &kit)?;
    math::install(ctx)?;
    state(ctx).part::<Kit>().0.get_or_init(|| Kept::save(ctx, kit.clone()));

    // Declared with `let`, these names are not properties of `globalThis`.
    let names = format!(
        "let @, @probes, {KEPT_VALUES}, {};
        (kit) => {{
            @ = @probes = kit.probes;
            @.keptBy = {{ __proto__: null, all: () => ({{ {KEPT_VALUES} }}) }};
            kit.keptValue = (name, script) => @.keptBy[script ?? 'all']()['@' + name];
        }}",
        counters()
    );
    evaluate(ctx, "names", &names.replace('@', PREFIX))?.call::<_, ()>((kit.clone(),))?;
    let mut first =
        ["kit", "stand_ins"].into_iter().chain(state(ctx).is_watched.then_some("frames"));
    first.try_for_each(|name| compile(ctx.clone(), name.to_owned())?.call((kit.clone(),)))
}

/// The object whose functions rewritten code calls.
pub fn probes<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    kit(ctx)?.get("probes")
}

/// The engine's methods that the program may lack, such as `toBase64`.
pub fn newer_methods<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    kit(ctx)?.get("newerMethods")
}

fn kit<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let kit = state(ctx).part::<Kit>();
    kit.0.get().expect("`install` comes before any script").clone().restore(ctx)
}

/// Calls one of the kit's functions.
pub(crate) fn call_kit<'js, T: FromJs<'js>>(
    ctx: &Ctx<'js>,
    name: &str,
    arguments: impl IntoArgs<'js>,
) -> Result<T> {
    kit(ctx)?.get::<_, Function>(name)?.call(arguments)
}

/// Calls one of the functions that `script` gives.
pub(crate) fn call_script<'js, T: FromJs<'js>>(
    ctx: &Ctx<'js>,
    script: &str,
    name: &str,
    arguments: impl IntoArgs<'js>,
) -> Result<T> {
    call_kit::<Object>(ctx, "load", (script,))?.get::<_, Function>(name)?.call(arguments)
}

fn compile<'js>(ctx: Ctx<'js>, name: String) -> Result<Function<'js>> {
    let script = SCRIPTS.iter().find(|(known, _)| *known == name);
    evaluate(&ctx, &name, script.map_or("", |(_, source)| source))
}

fn evaluate<'js>(ctx: &Ctx<'js>, name: &str, source: &str) -> Result<Function<'js>> {
    let mut options = EvalOptions::default();
    options.filename = Some(format!("jsloop:{name}"));
    ctx.eval_with_options::<Value, _>(source, options)?.get()
}

fn charge_json(ctx: Ctx<'_>, characters: u32) {
    state(&ctx).meter.charge(cost::JSON_BYTE * characters);
}

fn charge_sort(ctx: Ctx<'_>, items: u32) {
    state(&ctx).meter.charge(cost::SORT_ITEM * items * items.max(1).ilog2());
}
