//! Values as V8's messages show them. None of this runs the program's code.

use rquickjs::{Object, Value};

use crate::value::{self, function_name, inherited_value};
use crate::workarounds::call_kit;

/// The name of an object's class.
pub fn class_name(object: &Object) -> Option<String> {
    function_name(&inherited_value(object, "constructor")?).filter(|name| !name.is_empty())
}

/// `5`, `text`, `#<Object>` or `[object Array]`.
pub fn quoted(it: &Value) -> String {
    if let Some(symbol) = it.as_symbol() {
        let description = symbol.description().ok().and_then(Value::into_string);
        return format!("Symbol({})", description.as_ref().map(value::lossy).unwrap_or_default());
    }
    let Some(object) = it.as_object() else { return value::text(it).unwrap_or_default() };
    if it.is_function() {
        return call_kit(it.ctx(), "textOf", (it.clone(),)).unwrap_or_default();
    }
    match class_name(object) {
        _ if it.is_error() => value::summary(it),
        _ if it.is_proxy() => "#<Object>".to_owned(),
        _ if it.is_array() => "[object Array]".to_owned(),
        Some(name) if name == "Date" || name == "RegExp" => format!("[object {name}]"),
        Some(name) => format!("#<{name}>"),
        None => "[object Object]".to_owned(),
    }
}

/// What `typeof` gives.
pub fn type_of(it: &Value) -> &'static str {
    let kinds = [
        (it.is_undefined(), "undefined"),
        (it.is_bool(), "boolean"),
        (it.is_number(), "number"),
        (it.is_string(), "string"),
        (it.is_symbol(), "symbol"),
        (it.is_big_int(), "bigint"),
        (it.is_function(), "function"),
    ];
    kinds.into_iter().find(|(holds, _)| *holds).map_or("object", |(_, name)| name)
}

/// A value that cannot be called or iterated: `number 5`, `string "text"` or `object`.
pub fn typed(it: &Value) -> String {
    match type_of(it) {
        "string" => format!("string \"{}\"", quoted(it)),
        kind if it.is_null() || matches!(kind, "number" | "boolean") => {
            format!("{kind} {}", quoted(it))
        }
        kind => kind.to_owned(),
    }
}
