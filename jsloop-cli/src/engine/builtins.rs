//! Built-in functions that the engine gets wrong, or that must know of the run's seed or probes.

use boa_engine::{Context, JsNativeError, JsResult, JsValue, NativeFunction, js_string};

use super::state::state;
use crate::value::{self, call, get, hide_functions, is_class, own, text, wrap_method};

pub fn install(cx: &mut Context) -> JsResult<()> {
    hide_functions(&cx.intrinsics().objects().math(), &[("random", random)], cx);
    let builtins = cx.intrinsics().constructors();
    let [functions, strings, patterns] =
        [builtins.function(), builtins.string(), builtins.regexp()].map(|it| it.prototype());
    wrap_method(&functions, "toString", source_text, cx)?;
    wrap_method(&strings, "repeat", repeat, cx)?;

    let original = own(&patterns, js_string!("source")).and_then(|source| source.get().cloned());
    let getter =
        NativeFunction::from_copy_closure_with_captures(pattern_text, original.unwrap_or_default());
    value::define_accessor(
        &patterns,
        "source",
        value::function("get source", getter, cx),
        JsValue::undefined(),
    );
    Ok(())
}

/// Refuses what V8 would, where the engine would try to find gigabytes.
fn repeat(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    const MAX_STRING_LENGTH: f64 = ((1 << 29) - 24) as f64;
    let count = args.first().and_then(JsValue::as_number).unwrap_or(0.0);
    let message = match this.as_string() {
        _ if count <= -1.0 || count.is_infinite() => {
            format!("Invalid count value: {}", text(&args[0], cx)?)
        }
        Some(piece) if piece.len() as f64 * count > MAX_STRING_LENGTH => {
            "Invalid string length".to_owned()
        }
        _ => return call(original, this, args, cx),
    };
    Err(JsNativeError::range().with_message(message).into())
}

/// The engine escapes every slash, even one that is escaped already or stands in a class.
fn pattern_text(
    this: &JsValue,
    _: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let written = text(&call(original, this, &[], cx)?, cx)?.replace("\\/", "/");
    let (mut source, mut is_escaped, mut in_class) = (String::new(), false, false);
    for letter in written.chars() {
        match letter {
            '/' if !is_escaped && !in_class => source.push('\\'),
            '[' | ']' if !is_escaped => in_class = letter == '[',
            _ => {}
        }
        is_escaped = letter == '\\' && !is_escaped;
        source.push(letter);
    }
    Ok(value::string(&source))
}

fn random(_: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    Ok(state(cx).random.borrow_mut().f64().into())
}

fn source_text(
    this: &JsValue,
    _: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let rewritten = call(original, this, &[], cx)?;
    let state = state(cx);
    // The engine keeps no text for a class.
    if let Some(class) = this.as_object().filter(is_class)
        && let Some(span) = state.script.facts.classes.get(&text(&get(&class, "name", cx)?, cx)?)
    {
        return Ok(value::string(span.source_text(state.script.map.original.text())));
    }
    let (piece, evaluated) = (text(&rewritten, cx)?, state.evaluated.borrow());
    let mut scripts = std::iter::once(&state.script).chain(evaluated.iter().map(|it| &**it));
    Ok(scripts
        .find_map(|script| script.map.without_probes(&piece))
        .map_or(rewritten, value::string))
}
