//! Built-in functions that the engine gets wrong, or that must know of the run's seed or probes.

use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsResult, JsValue, NativeFunction, js_string};

use super::state::state;
use crate::value::{self, call, get, hide, hide_functions, is_class, own, text};

pub fn install(cx: &mut Context) -> JsResult<()> {
    hide_functions(&cx.intrinsics().objects().math(), &[("random", random)], cx);
    let functions = cx.intrinsics().constructors().function().prototype();
    let original = get(&functions, "toString", cx)?;
    let to_string = NativeFunction::from_copy_closure_with_captures(source_text, original);
    hide(&functions, js_string!("toString"), value::function("toString", to_string, cx));

    let patterns = cx.intrinsics().constructors().regexp().prototype();
    let original = own(&patterns, js_string!("source")).and_then(|source| source.get().cloned());
    let getter =
        NativeFunction::from_copy_closure_with_captures(pattern_text, original.unwrap_or_default());
    let source = PropertyDescriptor::builder()
        .get(value::function("get source", getter, cx))
        .set(JsValue::undefined());
    patterns.insert_property(js_string!("source"), source.enumerable(false).configurable(true));
    Ok(())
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
    Ok(state.script.map.without_probes(&text(&rewritten, cx)?).map_or(rewritten, value::string))
}
