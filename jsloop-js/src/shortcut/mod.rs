//! How does `for (let i = 0; i < 1e9; i++) sum += i` finish in seconds?
//!
//! People write such loops to block the thread, and the engine would take a minute over what V8 does
//! in a second. So a loop that does nothing but arithmetic is also compiled into a few operations on
//! registers (`compile`). Once it has shown itself to be long, they take over (`machine`), provided
//! that its variables then all hold numbers or typed arrays. Otherwise the engine simply goes on.

mod compile;
mod elements;
mod machine;
mod numbers;

use std::cell::Cell;
use std::ops::Range;

use rquickjs::convert::List;
use rquickjs::{Array, ArrayBuffer, Ctx, Function, Object, Result, Value};

pub(crate) use self::compile::Turn;
use self::elements::{Element, Elements};
use self::machine::{Instruction, Machine, Register};
use crate::engine::{raw, state};
use crate::rewrite::{BATCH, Site};
use crate::value::{function_name, own_value};
use crate::workarounds::{call_kit, call_script, probes};

/// The meter hears of the turns in slices of this many, so that it can stop an endless loop.
const SLICE: u64 = 1 << 20;

/// Taking a loop over costs as much as a hundred turns in the engine. So after a try that did not
/// pay, this many chances are let go.
const CHANCES_LET_GO: u8 = 16;

/// A loop, from the start of its body to its end.
#[derive(Default)]
pub(crate) struct Shortcut {
    /// The variables that live on outside the body.
    pub variables: Vec<Variable>,
    pub arrays: Vec<TypedArray>,
    code: Vec<Instruction>,
    /// Each register's first value.
    registers: Vec<f64>,
    /// The members of `Math` that it uses.
    math: Vec<String>,
    chances_to_let_go: Cell<u8>,
}

/// A variable whose elements the loop uses.
pub(crate) struct TypedArray {
    pub name: String,
    length: Register,
}

pub(crate) struct Variable {
    pub name: String,
    pub is_written: bool,
    /// Whether it may be a property of `globalThis`, and so have a getter.
    is_global: bool,
    register: Register,
}

/// The probe: runs the loop at `site` to its end, and gives the last values of its variables. `read`
/// lists their present ones, and then its arrays. Gives nothing if the engine must go on by itself.
pub(crate) fn finish<'js>(
    ctx: Ctx<'js>,
    site: Site,
    read: Function<'js>,
) -> Result<Option<Vec<Value<'js>>>> {
    let state = state(&ctx);
    let (script, _) = state.scripts.locate(site);
    let Some(shortcut) = script.facts.shortcuts.get(&site) else { return Ok(None) };
    if let Some(left) = shortcut.chances_to_let_go.replace(CHANCES_LET_GO).checked_sub(1) {
        shortcut.chances_to_let_go.set(left);
        return Ok(None);
    }
    let Some(Start { mut machine, buffers, views }) = shortcut.start(&ctx, read)? else {
        return Ok(None);
    };

    let report = |probe, turns: f64| {
        if turns >= BATCH.into() {
            shortcut.chances_to_let_go.set(0);
        }
        probes(&ctx)?.get::<_, Function>(probe)?.call::<_, ()>((site, turns))
    };
    if let Some(turns) = machine.skip() {
        report("skipped", turns)?;
        if turns.is_infinite() {
            return Ok(None);
        }
    }
    while !machine.has_ended() {
        let mut random = state.random.borrow_mut();
        let (machine, numbers, views) = (&mut machine, &mut *random, &views);
        let turns = raw::with_bytes(&buffers, move |bytes| {
            let arrays = views.iter().zip(bytes).map(|((element, range), bytes)| Elements {
                element: *element,
                bytes: bytes.get(range.clone()).unwrap_or_default(),
            });
            machine.run(SLICE, &arrays.collect::<Vec<_>>(), numbers)
        });
        drop(random);
        report("arithmetic", turns as f64)?;
    }
    Ok(Some(shortcut.variables.iter().map(|it| number(&ctx, machine[it.register])).collect()))
}

/// What `layout` in `variables.js` says of a typed array.
type Layout<'js> = List<(String, Object<'js>, usize, usize, f64)>;

/// A loop that is ready to run.
struct Start<'s, 'js> {
    machine: Machine<'s>,
    /// The buffer of each array.
    buffers: Vec<ArrayBuffer<'js>>,
    /// Which of its bytes the array has, and what they mean.
    views: Vec<(Element, Range<usize>)>,
}

/// A whole number goes back as an integer, which the engine is quicker with. But -0 is not one.
fn number<'js>(ctx: &Ctx<'js>, value: f64) -> Value<'js> {
    match value == 0.0 && value.is_sign_negative() {
        true => Value::new_float(ctx.clone(), value),
        false => Value::new_number(ctx.clone(), value),
    }
}

impl Shortcut {
    /// Gives nothing unless every variable holds what the compiled code takes it to.
    fn start<'js>(&self, ctx: &Ctx<'js>, read: Function<'js>) -> Result<Option<Start<'_, 'js>>> {
        if !self.has_plain_globals(ctx)? {
            return Ok(None);
        }
        // A variable may not have been initialised yet.
        let Some(values) = call_script::<Option<Array>>(ctx, "variables", "values", (read,))?
        else {
            return Ok(None);
        };
        let mut values = values.iter::<Value>();
        let mut start = Start { machine: Machine::new(self), buffers: vec![], views: vec![] };
        for (variable, value) in self.variables.iter().zip(&mut values) {
            let Some(number) = value?.as_number() else { return Ok(None) };
            start.machine[variable.register] = number;
        }
        for (array, value) in self.arrays.iter().zip(values) {
            let layout: Option<Layout> = call_script(ctx, "variables", "layout", (value?,))?;
            let Some(List((class, buffer, offset, size, length))) = layout else { return Ok(None) };
            let Some((element, buffer)) = Element::of(&class).zip(ArrayBuffer::from_object(buffer))
            else {
                return Ok(None);
            };
            start.machine[array.length] = length;
            start.buffers.push(buffer);
            start.views.push((element, offset..offset + size));
        }
        Ok(Some(start))
    }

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
