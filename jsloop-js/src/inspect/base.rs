//! Functions, errors, dates and a few other objects have a text of their own, which stands before
//! their properties.

use rquickjs::{Object, Result, Value};

use super::names::{Names, is_key, read};
use super::options::Options;
use super::primitive::primitive;
use super::{hidden, raw};
use crate::value::{self, chain, function_name, lossy, own_value};

/// That text, if `object` has one. An error adjusts `keys`, the properties to list.
pub fn describe<'js>(
    object: &Object<'js>,
    kind: &str,
    names: &Names,
    keys: &mut Vec<Value<'js>>,
    options: &Options,
) -> Result<Option<String>> {
    Ok(Some(match kind {
        _ if object.is_function() => function(object, kind, names)?,
        "RegExp" if !options.is_preview => {
            let source: Value = hidden::call(object, "source")?;
            let flags = read_text(object, "flags", options)?.unwrap_or_default();
            format!("{}/{}/{flags}", names.unless_plain(kind, ""), value::text(&source)?)
        }
        "RegExp" => format!("/{}/", value::text(&hidden::call(object, "source")?)?),
        "Date" if hidden::call::<f64>(object, "getTime")?.is_nan() => {
            names.unless_plain(kind, "") + "Invalid Date"
        }
        "Date" => names.unless_plain(kind, "") + &hidden::call::<String>(object, "toISOString")?,
        "Number" | "String" | "Boolean" | "Symbol" | "BigInt" => {
            let class = names.class.as_deref().unwrap_or("null prototype");
            let class = if class == kind { String::new() } else { format!(" ({class})") };
            format!("[{kind}{class}: {}]", primitive(&hidden::call(object, "valueOf")?)?)
        }
        _ if kind != "Error" && !inherits_from_error(object) => return Ok(None),
        _ if options.is_preview => {
            keys.clear();
            value::summary(object)
        }
        _ => error(object, names, keys, options)?,
    }))
}

fn function(function: &Object, kind: &str, names: &Names) -> Result<String> {
    let name = function_name(function);
    // Of the functions written in JavaScript, only a class has a read-only `prototype`.
    let prototype = raw::own(function, &value::string(function.ctx(), "prototype")?)?;
    if raw::is_scripted(function) && prototype.is_some_and(|it| !it.is_writable) {
        let parent = function.get_prototype().and_then(|parent| function_name(&parent));
        let extends = parent.map(|parent| format!(" extends {parent}")).unwrap_or_default();
        return Ok(format!("[class {}{extends}]", name.as_deref().unwrap_or("(anonymous)")));
    }
    let is_special = kind.starts_with("Async") || kind.starts_with("Generator");
    let kind = if is_special { kind } else { "Function" };
    let name = name.map_or_else(|| " (anonymous)".to_owned(), |name| format!(": {name}"));
    let mut text = match &names.class {
        None => format!("[{kind} (null prototype){name}]"),
        Some(class) if class == kind => format!("[{kind}{name}]"),
        Some(class) => format!("[{kind}{name}] {class}"),
    };
    if !names.tag.is_empty() {
        text += &format!(" [{}]", names.tag);
    }
    Ok(text)
}

fn inherits_from_error(object: &Object) -> bool {
    let class = own_value(&object.ctx().globals(), "Error").and_then(Value::into_object);
    let prototype = class.and_then(|class| own_value(&class, "prototype"));
    chain(object).skip(1).any(|ancestor| Some(ancestor.as_value()) == prototype.as_ref())
}

fn read_text(object: &Object, name: &str, options: &Options) -> Result<Option<String>> {
    Ok(read(object, name, options)?.and_then(Value::into_string).map(|text| lossy(&text)))
}

/// An error prints as its stack, followed by the properties that the stack does not already show.
fn error<'js>(
    error: &Object<'js>,
    names: &Names,
    keys: &mut Vec<Value<'js>>,
    options: &Options,
) -> Result<String> {
    let name = read_text(error, "name", options)?.unwrap_or_else(|| "Error".to_owned());
    let message = read_text(error, "message", options)?.unwrap_or_default();
    let mut stack = match read_text(error, "stack", options)? {
        Some(stack) if !stack.is_empty() => stack,
        _ if message.is_empty() || name.is_empty() => format!("{name}{message}"),
        _ => format!("{name}: {message}"),
    };
    for (key, text) in [("name", &name), ("message", &message), ("stack", &stack)] {
        if stack.contains(text) && !options.show_hidden {
            keys.retain(|other| !is_key(other, key));
        }
    }
    let has_errors = own_value(error, "errors").is_some_and(|list| list.is_array());
    for (key, is_shown) in [("cause", own_value(error, "cause").is_some()), ("errors", has_errors)]
    {
        if is_shown && !keys.iter().any(|other| is_key(other, key)) {
            keys.push(value::string(error.ctx(), key)?);
        }
    }

    // A subclass that kept its parent's name is still shown under its own.
    let class = names.prefix("Error", "");
    let class = class.trim_end();
    let opens_with_name = stack
        .strip_prefix(&name)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with([':', '\n']));
    if name.ends_with("Error") && opens_with_name {
        let shown =
            if class.contains(&name) { class.to_owned() } else { format!("{class} [{name}]") };
        stack.replace_range(..name.len(), &shown);
    }
    Ok(if stack.contains("\n    at ") { stack } else { format!("[{stack}]") })
}
