//! The functions that the rewritten program calls as it goes. `rewrite::probes` shows where, and
//! `guards` has those that stand around values.

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue, Source};
use jsloop::embed;

use super::frames::depth;
use super::guards;
use super::state::{State, state};
use super::wording::reword;
use crate::rewrite::PREFIX;
use crate::value::{self, Native, hide_functions};

/// The deepest that calls may nest, a little past what Node's stack holds.
pub const MAX_DEPTH: usize = 11_000;

/// Loops report to the meter once in this many turns.
const FUEL: u32 = 500;

pub fn install(cx: &mut Context) -> JsResult<()> {
    let probes: [(&str, Native); 10] = [
        ("enter", enter),
        ("deeper", |_, args, cx| deeper(&state(cx), args, cx).map(|()| JsValue::undefined())),
        ("at", at),
        ("spin", spin),
        ("skip", skip),
        ("finish", finish),
        ("await", suspend),
        ("resume", resume),
        ("throw", throw),
        ("caught", caught),
    ];
    for (name, probe) in probes.into_iter().chain(guards::PROBES) {
        hide_functions(&cx.global_object(), &[(&format!("{PREFIX}{name}"), probe)], cx);
    }
    // Throwing again from the outermost frame makes the engine tidy its stack.
    let written_in_javascript = format!(
        "let @held, @target, @operand, @key, @fuel = {FUEL};
        const @contain = (f) => typeof f !== 'function' ? f : (...args) => {{
            try {{ return f(...args); }} catch (error) {{ throw error; }}
        }};"
    );
    cx.eval(Source::from_bytes(&written_in_javascript.replace('@', PREFIX))).map(drop)
}

fn offset(args: &[JsValue]) -> u32 {
    args.get_or_undefined(0).as_number().unwrap_or_default() as u32
}

/// Counts a call, and refuses one too many.
fn deeper(state: &State, args: &[JsValue], cx: &Context) -> JsResult<()> {
    state.offset.set(offset(args));
    state.within(state.meter.call())?;
    if depth(cx) > MAX_DEPTH || state.is_out_of_stack() {
        return Err(JsNativeError::range().with_message("Maximum call stack size exceeded").into());
    }
    Ok(())
}

fn enter(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    deeper(&state, args, cx)?;
    if state.is_watched {
        state.arrive(offset(args), true, cx);
    }
    Ok(JsValue::undefined())
}

fn at(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    state.check()?;
    state.arrive(offset(args), false, cx);
    embed::statement(state.script.position(offset(args)));
    Ok(JsValue::undefined())
}

fn spin(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    state.check()?;
    state.offset.set(offset(args));
    state.within(state.meter.loop_turns(FUEL))?;
    Ok(FUEL.into())
}

/// Gives the counter's value on the last turn of an empty loop.
fn skip(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    state.check()?;
    state.offset.set(offset(args));
    let (counter, bound) = (args.get_or_undefined(1), args.get_or_undefined(2));
    let whole = counter.as_number().filter(|counter| counter.fract() == 0.0);
    let Some((from, bound)) = whole.zip(bound.as_number()) else {
        return state.within(state.meter.loop_turns(1)).map(|()| counter.clone());
    };
    let turns = ((bound - from).ceil() - 1.0).max(0.0);
    state.within(state.meter.skip_turns(turns))?;
    Ok(if turns.is_finite() { (from + turns).into() } else { counter.clone() })
}

/// `finish(loop, ...variables)` runs a loop of arithmetic to its end, and gives the variables that
/// changed. If any is not a number it does nothing.
fn finish(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    let before = args.iter().skip(1).map(JsValue::as_number).collect::<Option<Vec<f64>>>();
    let Some((compiled, before)) = state.script.loops.get(offset(args) as usize).zip(before) else {
        return Ok(JsValue::undefined());
    };
    let mut registers = [0.0; 256];
    registers[..compiled.registers.len()].copy_from_slice(&compiled.registers);
    let places = compiled.variables.iter().map(|(_, register)| usize::from(*register));
    places.clone().zip(&before).for_each(|(place, value)| registers[place] = *value);
    let random = &mut state.random.borrow_mut();
    state.within(state.meter.arithmetic(|most| compiled.run(&mut registers, most, random)))?;
    let changed = places.zip(before).map(|(place, before)| match registers[place] {
        after if after.to_bits() == before.to_bits() => JsValue::undefined(),
        after => after.into(),
    });
    Ok(value::array(changed, cx))
}

fn suspend(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    state.check()?;
    state.offset.set(offset(args));
    state.awaiting.set(2);
    Ok(args.get_or_undefined(1).clone())
}

fn resume(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    state(cx).arrive(offset(args), false, cx);
    Ok(args.get_or_undefined(1).clone())
}

fn throw(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(1);
    state(cx).last_throw.replace(Some((offset(args), value.clone())));
    Ok(value.clone())
}

pub fn caught(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    state(cx).check()?;
    reword(args.get_or_undefined(0), cx);
    Ok(args.get_or_undefined(0).clone())
}
