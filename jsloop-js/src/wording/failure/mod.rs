//! Rewords the engine's errors that V8 words from the source, or from a value that the rewriter kept.

mod patterns;

use oxc_span::Span;
use rquickjs::{Ctx, Value};

use super::frames::Call;
use super::messages::{self, LANGUAGE, Operands, matched};
use super::spelling::spell;
use super::values::{quoted, type_of, typed};
use crate::rewrite::Script;
use crate::rewrite::edits::Spot;
use crate::rewrite::facts::{self, FirstArgument, Mark, Usage, Write, WriteKind};
use crate::workarounds::{call_kit, call_script};

const CANNOT_ITERATE: &str = "is not iterable (cannot read property Symbol(Symbol.iterator))";

/// V8's message, and where V8 points if that is not where the engine did.
pub struct Reworded {
    pub message: String,
    pub offset: Option<u32>,
}

fn at(offset: u32, message: String) -> Option<Reworded> {
    Some(Reworded { message, offset: Some(offset) })
}

impl From<String> for Reworded {
    fn from(message: String) -> Self {
        Self { message, offset: None }
    }
}

/// The circumstances of an error.
pub struct Failure<'f, 'js> {
    ctx: &'f Ctx<'js>,
    calls: &'f [Call],
    /// The innermost position in the program.
    position: Option<(&'f Script, Spot)>,
}

impl<'f, 'js> Failure<'f, 'js> {
    pub fn new(ctx: &'f Ctx<'js>, calls: &'f [Call]) -> Self {
        let position = calls.iter().find_map(|it| it.position.as_ref());
        Self { ctx, calls, position: position.map(|(script, spot)| (&**script, *spot)) }
    }

    /// Gives nothing for a message that is right already, or that the program wrote itself.
    pub fn reword(&self, message: &str) -> Option<Reworded> {
        if self.argument().is_some_and(|it| it.is_string() && quoted(&it) == message) {
            return None;
        }
        let built_in = self.calls.first().filter(|it| it.is_native).map(|it| it.name.as_str());
        let from_table = || {
            let receiver =
                self.call().filter(|it| it.keeps_receiver).and_then(|_| self.variable("receiver"));
            let operands = Operands { receiver, argument: self.argument() };
            messages::reword(built_in.unwrap_or(LANGUAGE), message, &operands)
        };
        let from_source = if built_in.is_none() { self.of_syntax(message) } else { None };
        from_source
            .or_else(|| from_table().map(Reworded::from))
            .or_else(|| self.of_property(message))
    }

    /// One of the variables in which rewritten code leaves a value.
    fn variable(&self, name: &str) -> Option<Value<'js>> {
        let owner = self.position.map(|it| it.0).filter(|it| it.facts.owns_kept_values);
        call_kit(self.ctx, "keptValue", (name, owner.map(|it| it.index))).ok()
    }

    fn call(&self) -> Option<facts::Call> {
        match self.position?.1.mark? {
            Mark::Call(call) => Some(call),
            Mark::Iteration { .. } => None,
        }
    }

    /// The first argument of the call that failed.
    fn argument(&self) -> Option<Value<'js>> {
        match self.call()?.first_argument {
            FirstArgument::Absent => Some(Value::new_undefined(self.ctx.clone())),
            FirstArgument::Kept => self.variable("kept"),
            FirstArgument::Unknown => None,
        }
    }

    fn spell(&self, span: Span) -> Option<String> {
        Some(spell(span.source_text(self.position?.0.source())))
    }

    fn of_syntax(&self, message: &str) -> Option<Reworded> {
        let (script, spot) = self.position?;
        let is_direct = self.calls[0].position.is_some();
        match message {
            "value is not iterable" => self.of_iteration(None),
            _ if !is_direct => None,
            "not a function" | "not a constructor" if let Some(call) = self.call() => {
                let kind = if call.is_new { "constructor" } else { "function" };
                Some(format!("{} is not a {kind}", self.spell(call.callee)?).into())
            }
            "class constructors must be invoked with 'new'" => Some(
                format!("Class constructor {} cannot be invoked without 'new'", self.calls[0].name)
                    .into(),
            ),
            "Cannot convert undefined or null to object" => self.of_object_pattern(),
            "invalid 'in' operand" => {
                let (key, subject) =
                    (quoted(&self.variable("target")?), quoted(&self.variable("kept")?));
                let operator =
                    script.facts.searches.iter().min_by_key(|it| it.abs_diff(spot.offset))?;
                at(
                    *operator,
                    format!("Cannot use 'in' operator to search for '{key}' in {subject}"),
                )
            }
            "invalid 'instanceof' right operand" => {
                let lack =
                    if self.variable("kept")?.is_object() { "callable" } else { "an object" };
                Some(format!("Right-hand side of 'instanceof' is not {lack}").into())
            }
            _ if let Some(name) = matched("private class field '*' does not exist", message) => {
                let write = self.write(|_| true).filter(|it| it.span.start <= spot.offset);
                let (verb, way) = match write.is_some_and(|it| it.name.as_deref() == Some(name)) {
                    true => ("write", "to"),
                    false => ("read", "from"),
                };
                let owner = "an object whose class did not declare it";
                Some(format!("Cannot {verb} private member {name} {way} {owner}").into())
            }
            "parent class must be constructor" => {
                let parent = quoted(&self.variable("kept")?);
                Some(format!("Class extends value {parent} is not a constructor or null").into())
            }
            _ => match matched("cannot read property 'Symbol.iterator' of *", message) {
                Some(nothing) => self.of_iteration(Some(nothing)),
                None => self.of_write(message),
            },
        }
    }

    /// Reading or setting a property of null or undefined.
    fn of_property(&self, message: &str) -> Option<Reworded> {
        let (verb, rest) = message.strip_prefix("cannot ")?.split_once(" property '")?;
        let (key, nothing) = rest.rsplit_once("' of ")?;
        let doing = if verb == "read" { "reading" } else { "setting" };
        let shown =
            if key.starts_with("Symbol.") { format!("Symbol({key})") } else { key.to_owned() };
        let offset = self.position.filter(|_| self.calls[0].position.is_some()).and_then(
            |(script, spot)| {
                if verb == "set" {
                    return self.write(|it| it.kind != WriteKind::Variable).map(|it| it.operator);
                }
                let later = script.facts.properties.iter().filter(|it| it.start >= spot.offset);
                let next = later.take(8).find(|it| it.source_text(script.source()) == key);
                next.map(|it| it.start)
            },
        );
        let message = format!("Cannot {verb} properties of {nothing} ({doing} '{shown}')");
        Some(Reworded { message, offset })
    }

    /// The write that failed: one around the position, or else the next, since to evaluate `a.b = 1`
    /// may leave no position of its own.
    fn write(&self, fits: impl Fn(&Write) -> bool) -> Option<&'f Write> {
        let (script, spot) = self.position?;
        script.facts.writes.iter().find(|it| it.span.end >= spot.offset && fits(it))
    }

    fn of_write(&self, message: &str) -> Option<Reworded> {
        let read_only = matched("'*' is read-only", message);
        let write = self.write(|it| match (read_only, &it.name) {
            (Some(key), Some(name)) => key == name,
            (Some(_), None) => true,
            (None, _) => it.kind != WriteKind::Variable,
        })?;
        if write.kind == WriteKind::Variable {
            return at(write.operator, "Assignment to constant variable.".to_owned());
        }
        let target = self.variable("target")?;
        let (owner, kind) = (quoted(&target), type_of(&target));
        let key = read_only.or(write.name.as_deref());
        let message = match (message, key) {
            (_, Some(key)) if read_only.is_some() || is_in_string(key, &target) => {
                format!("Cannot assign to read only property '{key}' of {kind} '{owner}'")
            }
            ("object is not extensible", Some(key)) => {
                format!("Cannot add property {key}, object is not extensible")
            }
            ("proxy: cannot set property", Some(key)) => {
                format!("'set' on proxy: trap returned falsish for property '{key}'")
            }
            ("no setter for property", Some(key)) => {
                format!("Cannot set property {key} of {owner} which has only a getter")
            }
            ("could not delete property", Some(key)) => {
                format!("Cannot delete property '{key}' of {owner}")
            }
            ("not an object", Some(key)) if !target.is_object() && !target.is_undefined() => {
                format!("Cannot create property '{key}' on {kind} '{owner}'")
            }
            _ => return None,
        };
        at(write.operator, message)
    }

    /// `nothing` is "null" or "undefined" if the value was.
    fn of_iteration(&self, nothing: Option<&str>) -> Option<Reworded> {
        let (subject, usage) = match self.position?.1.mark {
            Some(Mark::Iteration { usage: Usage::ForOf(_), .. }) if self.kept_is_iterable() => {
                return self.of_array_pattern(nothing);
            }
            Some(Mark::Iteration { subject, usage }) => (subject, usage),
            Some(Mark::Call(facts::Call { spread: Some(subject), .. })) => {
                (subject, Usage::CallSpread)
            }
            _ => return self.of_array_pattern(nothing),
        };
        let source = self.spell(subject)?;
        let message = match (usage, nothing) {
            (Usage::CallSpread, Some(nothing)) => {
                format!("{source} is not iterable (cannot read property {nothing})")
            }
            (Usage::CallSpread, None) => {
                "Spread syntax requires ...iterable[Symbol.iterator] to be a function".to_owned()
            }
            (Usage::Delegation, _) => {
                format!("{} {CANNOT_ITERATE}", typed(&self.variable("kept")?))
            }
            (Usage::ForAwait, _) => not_iterable(&source, "async iterable"),
            _ => not_iterable(&source, "iterable"),
        };
        at(subject.start, message)
    }

    fn kept_is_iterable(&self) -> bool {
        self.variable("kept").is_some_and(|kept| self.is_iterable(&kept))
    }

    fn is_iterable(&self, value: &Value<'js>) -> bool {
        call_script(self.ctx, "stack", "isIterable", (value.clone(),)).unwrap_or(false)
    }
}

/// Whether `key` is the index of one of the characters of `target`.
fn is_in_string(key: &str, target: &Value) -> bool {
    target.is_string()
        && key.parse().is_ok_and(|at: usize| at < quoted(target).encode_utf16().count())
}

fn not_iterable(source: &str, iterable: &str) -> String {
    match source.strip_suffix("(...)") {
        Some(callee) => {
            let callee = if iterable == "iterable" { callee } else { source };
            format!("{callee} is not a function or its return value is not {iterable}")
        }
        None => format!("{source} is not {iterable}"),
    }
}
