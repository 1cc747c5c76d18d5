//! An error prints as its stack, followed by the properties that the stack does not already show.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString};

use crate::value::{get, text};

/// The text of `error`, whose class is called `class`. Adjusts `keys`, the properties to list.
pub fn describe(
    error: &JsObject,
    class: &str,
    keys: &mut Vec<PropertyKey>,
    cx: &mut Context,
) -> JsResult<String> {
    let key = |name: &str| PropertyKey::from(JsString::from(name));
    let stack = get(error, "stack", cx)?;
    let mut stack = text(&if stack.to_boolean() { stack } else { error.clone().into() }, cx)?;
    for name in ["name", "message", "stack"] {
        let value = get(error, name, cx)?.as_string();
        if value.is_some_and(|value| stack.contains(&value.to_std_string_lossy())) {
            keys.retain(|other| *other != key(name));
        }
    }
    let has_errors = get(error, "errors", cx)?.as_object().is_some_and(|list| list.is_array());
    for (name, shown) in [("cause", error.has_property(key("cause"), cx)?), ("errors", has_errors)]
    {
        if shown && !keys.contains(&key(name)) {
            keys.push(key(name));
        }
    }

    // A subclass that kept its parent's name is still shown under its own.
    let name = get(error, "name", cx)?;
    let name = if name.is_null_or_undefined() { "Error".to_owned() } else { text(&name, cx)? };
    let opens_with_name = stack
        .strip_prefix(&name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '\n']));
    if name.ends_with("Error") && opens_with_name && name != class {
        let shown =
            if class.contains(&name) { class.to_owned() } else { format!("{class} [{name}]") };
        stack.replace_range(..name.len(), &shown);
    }
    Ok(if stack.contains("\n    at ") { stack } else { format!("[{stack}]") })
}
