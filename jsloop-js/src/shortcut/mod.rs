//! How does `for (let i = 0; i < 1e9; i++) sum += i` finish in seconds?
//!
//! People write such loops to block the thread, and the engine would take a minute over what V8 does
//! in a second. So a loop that does nothing but arithmetic is also compiled into a few operations on
//! registers (`compile`). Once it has shown itself to be long, they take over (`machine`), provided
//! that its variables then all hold numbers. Otherwise the engine simply goes on.

mod compile;
mod machine;
mod numbers;

use rquickjs::{Array, Ctx, Function, Object, Result, Value};

pub(crate) use self::compile::Turn;
use self::machine::{Instruction, Machine, Register};
use crate::engine::state;
use crate::rewrite::Site;
use crate::value::{function_name, own_value};
use crate::workarounds::{call_kit, call_script, probes};

/// The meter hears of the turns in slices of this many, so that it can stop an endless loop.
const SLICE: u64 = 1 << 20;

/// A loop, from the start of its body to its end.
#[derive(Default)]
pub(crate) struct Shortcut {
    /// The variables that live on outside the body.
    pub variables: Vec<Variable>,
    code: Vec<Instruction>,
    /// Each register's first value.
    registers: Vec<f64>,
    /// The members of `Math` that it uses.
    math: Vec<String>,
}

pub(crate) struct Variable {
    pub name: String,
    pub is_written: bool,
    /// Whether it may be a property of `globalThis`, and so have a getter.
    is_global: bool,
    register: Register,
}

/// The probe: runs the loop at `site` to its end, and gives the last values of the variables whose
/// present ones `read` lists. Gives nothing if the engine must go on by itself.
pub(crate) fn finish<'js>(
    ctx: Ctx<'js>,
    site: Site,
    read: Function<'js>,
) -> Result<Option<Vec<Value<'js>>>> {
    let state = state(&ctx);
    let (script, _) = state.scripts.locate(site);
    let Some(shortcut) = script.facts.shortcuts.get(&site) else { return Ok(None) };
    if !shortcut.has_plain_globals(&ctx)? {
        return Ok(None);
    }
    // A variable may not have been initialised yet.
    let Some(values) = call_script::<Option<Array>>(&ctx, "variables", "values", (read,))? else {
        return Ok(None);
    };
    let mut machine = Machine::new(shortcut);
    for (variable, value) in shortcut.variables.iter().zip(values.iter::<Value>()) {
        let Some(number) = value?.as_number() else { return Ok(None) };
        machine[variable.register] = number;
    }

    let report =
        |probe, turns: f64| probes(&ctx)?.get::<_, Function>(probe)?.call::<_, ()>((site, turns));
    if let Some(turns) = machine.skip() {
        report("skipped", turns)?;
        if turns.is_infinite() {
            return Ok(None);
        }
    }
    while !machine.has_ended() {
        let turns = machine.run(SLICE, &mut state.random.borrow_mut());
        report("arithmetic", turns as f64)?;
    }
    Ok(Some(shortcut.variables.iter().map(|it| number(&ctx, machine[it.register])).collect()))
}

/// A whole number goes back as an integer, which the engine is quicker with. But -0 is not one.
fn number<'js>(ctx: &Ctx<'js>, value: f64) -> Value<'js> {
    match value == 0.0 && value.is_sign_negative() {
        true => Value::new_float(ctx.clone(), value),
        false => Value::new_number(ctx.clone(), value),
    }
}

impl Shortcut {
    /// Whether its globals are ordinary variables, and `Math` is as the language made it.
    fn has_plain_globals(&self, ctx: &Ctx) -> Result<bool> {
        for variable in self.variables.iter().filter(|it| it.is_global) {
            let question = (variable.name.as_str(), variable.is_written);
            if !call_script::<bool>(ctx, "variables", "isPlainGlobal", question)? {
                return Ok(false);
            }
        }
        let math: Option<Object> = own_value(&ctx.globals(), "Math").and_then(Value::into_object);
        for name in &self.math {
            let member = math.as_ref().and_then(|math| own_value(math, name));
            let Some(function) = member.filter(|it| function_name(it).as_ref() == Some(name))
            else {
                return Ok(false);
            };
            if !call_kit::<String>(ctx, "textOf", (function,))?.ends_with("[native code] }") {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
