//! The engine's messages that a table can put in V8's words.

use rquickjs::Value;

use super::values::{quoted, typed};

/// The built-ins that throw it (any, if empty), the engine's message, and V8's. The first row that
/// fits is taken.
///
/// A `*` stands for the same text in both. `{name}` is the built-in's name, and `{value}` and
/// `{typed}` show its first argument. If that is not known, the row does not fit.
const TABLE: &[(&str, &str, &str)] = &[
    (
        "",
        "this is not initialized",
        "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
    ),
    ("", "* is not initialized", "Cannot access '*' before initialization"),
    ("", "'this' can be initialized only once", "Super constructor may only be called once"),
    ("", "redeclaration of '*'", "Identifier '*' has already been declared"),
    ("", "circular reference", "Converting circular structure to JSON"),
];

/// V8's words for `message`, which came from `built_in` or else from the language itself.
pub fn reword(built_in: &str, message: &str, argument: Option<Value>) -> Option<String> {
    TABLE.iter().find_map(|(throwers, engine, v8)| {
        let star = matched(engine, message)?;
        if !throwers.is_empty() && !throwers.split(' ').any(|it| it == built_in) {
            return None;
        }
        let v8 = v8.replace("{name}", built_in).replace('*', star);
        Some(if v8.contains("{value}") {
            v8.replace("{value}", &quoted(argument.as_ref()?))
        } else if v8.contains("{typed}") {
            v8.replace("{typed}", &typed(argument.as_ref()?))
        } else {
            v8
        })
    })
}

/// What the `*` in `pattern` stands for in `message`.
pub fn matched<'m>(pattern: &str, message: &'m str) -> Option<&'m str> {
    match pattern.split_once('*') {
        Some((before, after)) => message.strip_prefix(before)?.strip_suffix(after),
        None => (pattern == message).then_some(""),
    }
}
