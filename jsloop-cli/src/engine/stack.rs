//! `error.stack` as V8 writes it, with positions in the user's own text.

use std::fmt::Write;

use boa_engine::builtins::error::Error;
use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsSymbol, JsValue, NativeFunction,
    js_string,
};

use super::script::{ENGINE_PATH, is_top_level};
use super::state::state;
use crate::inspect::{class_name, primitive};
use crate::value::{self, call, chain, define, get, hide, own, own_value};

struct Stacks {
    /// The engine's own getter for `stack`.
    getter: JsValue,
    /// The key under which an error keeps its corrected position.
    origin: JsSymbol,
}

/// One line of the engine's backtrace.
pub struct Entry {
    pub function: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// The user's code, at this byte if the engine knows it.
    User(Option<u32>),
    /// Text from `eval`, at this line and column of its rewritten form if the engine knows them.
    Evaluated(Option<(u32, u32)>),
    /// A built-in or a part of the host.
    Other,
}

pub fn install(cx: &mut Context) {
    let error = cx.intrinsics().constructors().error().clone();
    let original =
        own(&error.prototype(), js_string!("stack")).expect("the engine has error.stack");
    let origin = JsSymbol::new(Some(js_string!("origin"))).expect("symbols do not run out");
    cx.insert_data(Stacks { getter: original.get().cloned().unwrap_or_default(), origin });
    let [getter, setter] = [get_stack, set_stack]
        .map(|it| value::function("stack", NativeFunction::from_fn_ptr(it), cx));
    value::define_accessor(&error.prototype(), "stack", getter, setter);
    define(&error.constructor(), "stackTraceLimit", 10);
    value::hide_functions(
        &error.constructor(),
        &[("captureStackTrace", capture), ("isError", is_error)],
        cx,
    );
}

/// The frames at which `error` was made, innermost first.
pub fn entries(error: &JsObject, cx: &mut Context) -> Vec<Entry> {
    let getter = stacks(cx).getter.clone();
    let lines =
        call(&getter, &error.clone().into(), &[], cx).ok().and_then(|lines| lines.as_string());
    let script = &state(cx).script;
    let entry = |line: &str| {
        let (function, place) =
            line.strip_prefix("    at ")?.strip_suffix(')')?.rsplit_once(" (")?;
        let mut parts = place.split(':');
        let path = parts.next()?;
        let mut number = || parts.next()?.parse().ok();
        let place = number().zip(number());
        let origin = match path {
            ENGINE_PATH => {
                Origin::User(place.and_then(|(line, column)| script.map.offset(line, column)))
            }
            "eval at " => Origin::Evaluated(place),
            _ => Origin::Other,
        };
        Some(Entry { function: function.to_owned(), origin })
    };
    lines.unwrap_or_default().to_std_string_lossy().lines().filter_map(entry).collect()
}

/// The byte of the user's source at which `error` was made.
pub fn origin(error: &JsValue, cx: &mut Context) -> Option<u32> {
    let error = error.as_object()?;
    let known = own(&error, stacks(cx).origin.clone()).and_then(|it| it.value()?.as_number());
    known.map(|offset| offset as u32).or_else(|| {
        entries(&error, cx).iter().find_map(|entry| match entry.origin {
            Origin::User(offset) => offset,
            _ => None,
        })
    })
}

/// Corrects where `error` was made, when the engine knows only the surrounding expression.
pub fn set_origin(error: &JsObject, offset: u32, cx: &Context) {
    hide(error, stacks(cx).origin.clone(), offset);
}

fn stacks(cx: &Context) -> &Stacks {
    cx.get_data().expect("stack::install runs before any program")
}

/// A thrown value in a few words, found without running any of the program's code.
pub fn summary(value: &JsValue) -> String {
    let Some(object) = value.as_object() else {
        return value
            .as_string()
            .map_or_else(|| primitive(value), |text| text.to_std_string_lossy());
    };
    let inherited = |name| {
        let text = chain(&object).find_map(|link| own_value(&link, name))?.as_string()?;
        (!text.is_empty()).then(|| text.to_std_string_lossy())
    };
    match (inherited("name"), inherited("message")) {
        (Some(name), Some(message)) => format!("{name}: {message}"),
        (name, message) => name.or(message).unwrap_or_else(|| "an object".to_owned()),
    }
}

/// A value as V8 quotes it: `5`, `text` or `#<Object>`.
pub fn quoted(value: &JsValue, cx: &mut Context) -> String {
    match value.as_object() {
        Some(object) if object.is_array() => "[object Array]".to_owned(),
        Some(object) => {
            format!("#<{}>", class_name(&object, cx).ok().flatten().as_deref().unwrap_or("Object"))
        }
        None => summary(value),
    }
}

/// The first line comes from `holder`, and the frames from `error`.
fn write_stack(holder: &JsObject, error: &JsObject, cx: &mut Context) -> JsResult<JsValue> {
    let builtin = cx.intrinsics().constructors().error().clone();
    let heading =
        call(&get(&builtin.prototype(), "toString", cx)?, &holder.clone().into(), &[], cx)?;
    let mut stack = value::text(&heading, cx)?;
    let limit = get(&builtin.constructor(), "stackTraceLimit", cx)?.as_number().unwrap_or(0.0);
    let mut entries = entries(error, cx);
    entries.retain(|entry| matches!(entry.origin, Origin::User(_)));
    // The constructors of an error's own classes are not part of its story.
    let classes: Vec<JsValue> = chain(holder)
        .filter_map(|prototype| {
            own_value(&own_value(&prototype, "constructor")?.as_object()?, "name")
        })
        .collect();
    let own_frames =
        entries.iter().take_while(|it| classes.contains(&value::string(&it.function))).count();
    let mut innermost = origin(&error.clone().into(), cx).filter(|_| own_frames == 0);
    let state = state(cx);
    for entry in entries.iter().skip(own_frames).take(limit as usize) {
        let Origin::User(offset) = entry.origin else { continue };
        let at = state.script.position(innermost.take().or(offset).unwrap_or(0));
        let place = format!("{}:{}:{}", at.file, at.line, at.column);
        let _ = match is_top_level(&entry.function) {
            true => write!(stack, "\n    at {place}"),
            false => write!(stack, "\n    at {} ({place})", entry.function),
        };
    }
    hide(holder, js_string!("stack"), value::string(&stack));
    Ok(value::string(&stack))
}

fn get_stack(this: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    match this.as_object().filter(JsObject::is::<Error>) {
        // The engine may call this getter even once the error has a property of its own.
        Some(error) => {
            own_value(&error, "stack").map_or_else(|| write_stack(&error, &error, cx), Ok)
        }
        None => Ok(JsValue::undefined()),
    }
}

fn set_stack(this: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    hide(&this.to_object(cx)?, js_string!("stack"), args.get_or_undefined(0).clone());
    Ok(JsValue::undefined())
}

fn capture(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let Some(holder) = args.get_or_undefined(0).as_object() else {
        return Err(JsNativeError::typ().with_message("Invalid argument").into());
    };
    // A real error already has its frames, and its first line must wait for its final name.
    if !holder.is::<Error>() {
        let here = cx.intrinsics().constructors().error().constructor().construct(&[], None, cx)?;
        write_stack(&holder, &here, cx)?;
    }
    Ok(JsValue::undefined())
}

fn is_error(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(args.get_or_undefined(0).as_object().is_some_and(|it| it.is::<Error>()).into())
}
