//! Gives the engine's errors V8's words, since those are what people search for.
//!
//! An error is reworded at the first place where the program could read it: a `catch`, a promise's
//! handler, or the host. By then the values involved are gone, so the wording rests on the error's
//! position and on the source. Errors that need a value are thrown by probes instead.

use std::rc::Rc;

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsObject, JsString, JsValue, Source, js_string};

use super::messages::{matched, plain};
use super::script::Script;
use super::stack::{self, Origin, quoted};
use super::state::{State, state};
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
        builtins.uri_error(),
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
    let innermost = entries.iter().find(|entry| entry.origin != Origin::Other);
    let evaluated = innermost.and_then(|entry| evaluated_at(entry.origin, &state));
    let (script, offset) = match &evaluated {
        Some((script, offset)) => (&**script, *offset),
        None => (&state.script, offset),
    };
    let failure = Failure {
        script,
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
        if evaluated.is_none() {
            stack::set_origin(&error, offset, cx);
        }
        message
    });
    let reworded = reworded.or_else(|| failure.of_assignment(&message, cx));
    if let Some(message) = reworded
        .or_else(|| failure.of_operand(&message, cx))
        .or_else(|| failure.of_operation(&message))
        .or_else(|| plain(&message))
    {
        hide(&error, js_string!("message"), value::string(&message));
    }
}

/// The engine does not say which of `eval`'s texts was running, so this takes the latest that has a
/// call at the place, or else the latest of all.
fn evaluated_at(origin: Origin, state: &State) -> Option<(Rc<Script>, Option<u32>)> {
    let Origin::Evaluated(place) = origin else { return None };
    let offset = |script: &Script| place.and_then(|(line, column)| script.map.offset(line, column));
    let texts = state.evaluated.borrow();
    let calling =
        texts.iter().rfind(|it| offset(it).is_some_and(|at| it.facts.call_at(at).is_some()));
    calling.or(texts.last()).map(|script| (script.clone(), offset(script)))
}

/// The value that a probe left in the variable `name`.
fn kept(name: &str, cx: &mut Context) -> Option<JsValue> {
    cx.eval(Source::from_bytes(&format!("{PREFIX}{name}"))).ok()
}

/// A value as V8 names one that it cannot call or iterate: `number 5` or `object`.
fn typed(value: &JsValue) -> String {
    match value.type_of() {
        "string" => format!("string \"{}\"", stack::summary(value)),
        kind if value.is_null() || matches!(kind, "number" | "boolean") => {
            format!("{kind} {}", stack::summary(value))
        }
        kind => kind.to_owned(),
    }
}

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && !"_$#".contains(it)).next().unwrap_or("")
}

/// Where an error happened.
struct Failure<'e> {
    script: &'e Script,
    function: &'e str,
    offset: u32,
    caller: u32,
}

impl Failure<'_> {
    fn call(&self) -> Option<&Call> {
        self.script.facts.call_at(self.offset)
    }

    fn of_variable(&self, message: &str) -> Option<(String, u32)> {
        let name = matched("* is not defined", message)?;
        let used = self.script.facts.reference(name, self.offset)?;
        let too_early = || format!("Cannot access '{name}' before initialization");
        let message = if used.declared { too_early() } else { message.to_owned() };
        Some((message, used.offset))
    }

    /// A mistake that the engine found before anything ran.
    fn of_source(&self, message: &str) -> Option<(String, u32)> {
        let script = &self.script;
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
                self.script.facts.patterns.range(self.offset..).next()?;
            let message = match heads_loop {
                true => {
                    format!("Cannot destructure property '{key}' of '.for' as it is {nothing}.")
                }
                false => format!("Cannot read properties of {nothing} (reading '{key}')"),
            };
            return Some((message, offset));
        }
        let (offset, key) = self.script.facts.parameter(self.function, self.caller)?;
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
        let target = kept("target", cx)?;
        let Some(object) = target.as_object() else {
            let shown = stack::summary(&target);
            if target.is_string()
                && (key == "length" || key.parse().is_ok_and(|at: usize| at < shown.len()))
            {
                return Some(format!(
                    "Cannot assign to read only property '{key}' of string '{shown}'"
                ));
            }
            return Some(format!(
                "Cannot create property '{key}' on {} '{shown}'",
                target.type_of()
            ));
        };
        let shown = quoted(&target, cx);
        Some(match value::chain(&object).find_map(|link| value::own(&link, JsString::from(key))) {
            None => not_extensible,
            Some(found) if found.is_accessor_descriptor() => {
                format!("Cannot set property {key} of {shown} which has only a getter")
            }
            Some(_) => format!("Cannot assign to read only property '{key}' of object '{shown}'"),
        })
    }

    /// The source from the error's position on.
    fn rest(&self) -> &str {
        let offset = self.call().map_or(self.offset, |call| call.span.start);
        self.script.map.original.text().get(offset as usize..).unwrap_or("")
    }

    fn private_name(&self) -> Option<&str> {
        Some(first_word(&self.rest()[self.rest().find('#')?..]))
    }

    /// A complaint about the first argument of a built-in, or about what follows `in` or `extends`.
    fn of_operand(&self, message: &str, cx: &mut Context) -> Option<String> {
        if message.starts_with("right-hand side of 'in' ") {
            let (key, subject) = (quoted(&kept("key", cx)?, cx), quoted(&kept("operand", cx)?, cx));
            return Some(format!("Cannot use 'in' operator to search for '{key}' in {subject}"));
        }
        if message == "superclass must be a constructor" {
            let parent = quoted(&kept("operand", cx)?, cx);
            return Some(format!("Class extends value {parent} is not a constructor or null"));
        }
        let call = self.call()?;
        if message == "The comparison function must be either a function or undefined"
            && call.keeps_operand
        {
            return Some(format!("{message}: {}", quoted(&kept("operand", cx)?, cx)));
        }
        let is_bad_callback = BAD_CALLBACK.iter().any(|end| message.ends_with(end));
        let is_bad_list = matched("value with type `*` is not iterable", message).is_some();
        let is_bad_callee = matched("value with type `*` is not callable", message).is_some();
        if is_bad_callee || !(is_bad_callback || is_bad_list) {
            return None;
        }
        let operand = if call.has_arguments {
            call.keeps_operand.then(|| kept("operand", cx))??
        } else {
            JsValue::undefined()
        };
        Some(if message == "Promise executor is not callable" {
            format!("Promise resolver {} is not a function", quoted(&operand, cx))
        } else if is_bad_callback {
            format!("{} is not a function", typed(&operand))
        } else {
            format!(
                "{} is not iterable (cannot read property Symbol(Symbol.iterator))",
                typed(&operand)
            )
        })
    }

    fn of_operation(&self, message: &str) -> Option<String> {
        let callee = || self.call().map_or("(intermediate value)", |call| &call.callee);
        let not_iterable =
            |what| format!("{what} is not iterable (cannot read property Symbol(Symbol.iterator))");
        Some(match message {
            "not a callable function" => format!("{} is not a function", callee()),
            "Private element does not exist on object" => {
                format!(
                    "Cannot read private member {} from an object whose class did not declare it",
                    self.private_name()?
                )
            }
            "not a constructor" => format!("{} is not a constructor", callee()),
            "class constructor cannot be invoked without 'new'" => {
                let class = callee().rsplit('.').next()?;
                format!("Class constructor {class} cannot be invoked without 'new'")
            }
            "cannot convert 'null' or 'undefined' to object" => {
                self.of_nothing(not_iterable("undefined".to_owned()))
            }
            _ if matched("value with type `*` is not callable", message).is_some() => {
                format!("{} is not a function", callee())
            }
            _ => not_iterable(matched("value with type `*` is not iterable", message)?.to_owned()),
        })
    }

    /// A null or undefined where no probe stood guard.
    fn of_nothing(&self, not_iterable: String) -> String {
        let callee = self.call().map(|call| call.callee.as_str());
        let iterates = callee.is_some_and(|it| it.starts_with("Promise.") || it == "Array.from");
        let key = first_word(self.rest());
        let key = self.script.facts.unguarded_keys.get(&self.offset).map_or(key, String::as_str);
        match (iterates, callee.is_some()) {
            (true, _) => not_iterable,
            (false, true) => "Cannot convert undefined or null to object".to_owned(),
            (false, false) if self.offset == 0 || key.is_empty() => not_iterable,
            (false, false) => format!("Cannot read properties of undefined (reading '{key}')"),
        }
    }
}
