//! Gives the engine's errors V8's words, since those are what people search for.
//!
//! An error is reworded at the first place where the program could read it: a `catch`, a promise's
//! handler, or the host. By then the values involved are gone, so the wording rests on the error's
//! position and on the source. Errors that need a value are thrown by probes instead.

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsObject, JsString, JsValue, Source, js_string};

use super::messages::{matched, plain};
use super::stack::{self, Origin};
use super::state::{State, state};
use crate::inspect::class_name;
use crate::rewrite::{Call, PREFIX};
use crate::value::{self, hide, own_value};

/// The endings of the engine's complaints about a callback that is no function.
const BAD_CALLBACK: [&str; 6] = [
    "is not callable",
    "must be callable",
    "invalid callback function",
    "must be a callable object",
    "non-callable callback function",
    "callback is not a function",
];

/// Rewords `value` if it is one of the engine's errors, and leaves anything else alone.
pub fn reword(value: &JsValue, cx: &mut Context) {
    let Some(error) = value.as_object().filter(JsObject::is::<Error>) else { return };
    let Some(message) = own_value(&error, "message").and_then(|it| it.as_string()) else { return };
    let builtins = cx.intrinsics().constructors();
    let engines = [
        builtins.type_error(),
        builtins.range_error(),
        builtins.reference_error(),
        builtins.syntax_error(),
        builtins.aggregate_error(),
    ];
    if !engines.iter().any(|class| error.prototype() == Some(class.prototype())) {
        return;
    }
    let state = state(cx);
    let entries = stack::entries(&error, cx);
    let mut users = entries.iter().filter_map(|entry| match entry.origin {
        Origin::User(offset) => Some((entry.function.as_str(), offset)),
        _ => None,
    });
    let (function, offset) = users.next().unwrap_or_default();
    // An error that a built-in turned straight into a rejection has no frames.
    let offset = offset.or_else(|| state.script.current(cx).filter(|_| entries.is_empty()));
    let failure = Failure {
        state: &state,
        function,
        offset: offset.unwrap_or(0),
        caller: users.next().and_then(|(_, offset)| offset).unwrap_or(0),
    };
    // An error that the program built itself is in its own words.
    if failure.call().is_some_and(|call| call.callee.ends_with("Error")) {
        return;
    }
    let message = message.to_std_string_lossy();
    let reworded = failure.of_variable(&message).or_else(|| failure.of_parameter(&message));
    let reworded = reworded.or_else(|| {
        failure.of_source(&message).filter(|_| entries.iter().all(|it| it.origin == Origin::Other))
    });
    let reworded = reworded.map(|(message, offset)| {
        stack::set_origin(&error, offset, cx);
        message
    });
    let reworded = reworded.or_else(|| failure.of_assignment(&message, cx));
    if let Some(message) =
        reworded.or_else(|| failure.of_operation(&message)).or_else(|| plain(&message))
    {
        hide(&error, js_string!("message"), value::string(&message));
    }
}

/// Where an error happened.
struct Failure<'e> {
    state: &'e State,
    function: &'e str,
    offset: u32,
    caller: u32,
}

impl Failure<'_> {
    fn call(&self) -> Option<&Call> {
        self.state.script.facts.call_at(self.offset)
    }

    fn of_variable(&self, message: &str) -> Option<(String, u32)> {
        let name = matched("* is not defined", message)?;
        let used = self.state.script.facts.reference(name, self.offset)?;
        let too_early = || format!("Cannot access '{name}' before initialization");
        let message = if used.declared { too_early() } else { message.to_owned() };
        Some((message, used.offset))
    }

    /// A mistake that the engine found before anything ran.
    fn of_source(&self, message: &str) -> Option<(String, u32)> {
        let script = &self.state.script;
        if let Some(missing) = matched("could not find export `*`", message) {
            let (module, offset, _) =
                script.facts.imports.iter().find(|it| it.2.as_deref() == Some(missing))?;
            let message = format!(
                "The requested module '{module}' does not provide an export named '{missing}'"
            );
            return Some((message, *offset));
        }
        let (message, place) = message.rsplit_once(" at line ")?;
        let (line, column) = place.split_once(", col ")?;
        Some((message.to_owned(), script.map.offset(line.parse().ok()?, column.parse().ok()?)?))
    }

    fn of_parameter(&self, message: &str) -> Option<(String, u32)> {
        let nothing = matched("Cannot destructure '*' value", message)?;
        // The engine has no position for a parameter, and only the function's for its body.
        if self.offset > 0 {
            let (&offset, (key, heads_loop)) =
                self.state.script.facts.patterns.range(self.offset..).next()?;
            let message = match heads_loop {
                true => {
                    format!("Cannot destructure property '{key}' of '.for' as it is {nothing}.")
                }
                false => format!("Cannot read properties of {nothing} (reading '{key}')"),
            };
            return Some((message, offset));
        }
        let (offset, key) = self.state.script.facts.parameter(self.function, self.caller)?;
        let source = if nothing == "null" { "object null" } else { nothing };
        Some((
            format!("Cannot destructure property '{key}' of '{source}' as it is {nothing}."),
            offset,
        ))
    }

    fn of_assignment(&self, message: &str, cx: &mut Context) -> Option<String> {
        let key = matched("cannot set non-writable property: *", message)?;
        let not_extensible = format!("Cannot add property {key}, object is not extensible");
        if let Some(call) = self.call() {
            let read_only =
                format!("Cannot assign to read only property '{key}' of object '[object Array]'");
            return Some(if call.callee.ends_with(".push") { not_extensible } else { read_only });
        }
        let target = cx.eval(Source::from_bytes(&format!("{PREFIX}target"))).ok()?;
        let Some(object) = target.as_object() else {
            let shown = stack::summary(&target);
            return Some(format!(
                "Cannot create property '{key}' on {} '{shown}'",
                target.type_of()
            ));
        };
        let class = class_name(&object, cx).ok()?.unwrap_or_else(|| "Object".to_owned());
        let shown =
            if object.is_array() { "[object Array]".to_owned() } else { format!("#<{class}>") };
        Some(match value::chain(&object).find_map(|link| value::own(&link, JsString::from(key))) {
            None => not_extensible,
            Some(found) if found.is_accessor_descriptor() => {
                format!("Cannot set property {key} of {shown} which has only a getter")
            }
            Some(_) => format!("Cannot assign to read only property '{key}' of object '{shown}'"),
        })
    }

    /// The name that starts at the error's position.
    fn word(&self) -> &str {
        let rest = self.state.script.map.original.text().get(self.offset as usize..).unwrap_or("");
        rest.split(|it: char| !it.is_alphanumeric() && !"_$#".contains(it)).next().unwrap_or("")
    }

    fn of_operation(&self, message: &str) -> Option<String> {
        let callee = || self.call().map_or("(intermediate value)", |call| &call.callee);
        // Only a literal's value can be read from the source. The usual culprit is undefined.
        let argument = self.call().and_then(|call| call.argument.as_deref());
        let literal = argument.filter(|it| it.starts_with('"') || it.parse::<f64>().is_ok());
        let typed = |kind: &str| {
            literal.map_or_else(
                || kind.to_owned(),
                |literal| {
                    format!(
                        "{} {literal}",
                        if literal.starts_with('"') { "string" } else { "number" }
                    )
                },
            )
        };
        let not_iterable =
            |what| format!("{what} is not iterable (cannot read property Symbol(Symbol.iterator))");
        Some(match message {
            "not a callable function" => format!("{} is not a function", callee()),
            "Private element does not exist on object" => {
                format!(
                    "Cannot read private member {} from an object whose class did not declare it",
                    self.word()
                )
            }
            "not a constructor" => format!("{} is not a constructor", callee()),
            "class constructor cannot be invoked without 'new'" => {
                let class = callee().rsplit('.').next()?;
                format!("Class constructor {class} cannot be invoked without 'new'")
            }
            "Promise executor is not callable" => {
                format!("Promise resolver {} is not a function", literal.unwrap_or("undefined"))
            }
            "cannot convert 'null' or 'undefined' to object" => {
                self.of_nothing(not_iterable("undefined".to_owned()))
            }
            _ if message.starts_with("value with type `")
                && message.ends_with("is not callable") =>
            {
                format!("{} is not a function", callee())
            }
            _ if self.call().is_some() && BAD_CALLBACK.iter().any(|end| message.ends_with(end)) => {
                format!("{} is not a function", typed("undefined"))
            }
            _ => not_iterable(typed(matched("value with type `*` is not iterable", message)?)),
        })
    }

    /// A null or undefined where no probe stood guard.
    fn of_nothing(&self, not_iterable: String) -> String {
        let callee = self.call().map(|call| call.callee.as_str());
        let iterates = callee.is_some_and(|it| it.starts_with("Promise.") || it == "Array.from");
        let key = self.word();
        let key =
            self.state.script.facts.unguarded_keys.get(&self.offset).map_or(key, String::as_str);
        match (iterates, callee.is_some()) {
            (true, _) => not_iterable,
            (false, true) => "Cannot convert undefined or null to object".to_owned(),
            (false, false) if self.offset == 0 || key.is_empty() => not_iterable,
            (false, false) => format!("Cannot read properties of undefined (reading '{key}')"),
        }
    }
}
