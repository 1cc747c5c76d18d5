//! The probes around values: they raise V8's errors, and steer clear of the engine's faults.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::JsProxy;
use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue,
};

use crate::inspect::primitive;
use crate::value::{self, Native, text};

pub const PROBES: [(&str, Native); 5] = [
    ("float", float),
    ("divisor", divisor),
    ("nil", nil),
    ("destructure", destructure),
    ("iterable", iterable),
];

fn type_error(message: String) -> JsError {
    JsNativeError::typ().with_message(message).into()
}

/// Given an integer for an exponent, the engine multiplies over and over, and gathers rounding errors.
fn float(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let given = args.get_or_undefined(0);
    Ok(given.as_number().map_or_else(|| given.clone(), JsValue::rational))
}

/// The engine divides two integers as integers, so that `0 / -5` loses its sign and the lowest
/// integer `% -1` overflows. This gives a negative divisor the form of a float.
fn divisor(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    let divisor = args.get_or_undefined(0);
    let negative = divisor.as_number().filter(|number| *number < 0.0);
    Ok(negative.map_or_else(|| divisor.clone(), JsValue::rational))
}

/// Stands in for null or undefined until the key is known, and then throws V8's error.
fn nil(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    fn failure(verb: &str, doing: &str, trap: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
        let nothing = value::get(&trap[0].to_object(cx)?, "value", cx)?;
        let key = if trap[1].is_symbol() { primitive(&trap[1]) } else { text(&trap[1], cx)? };
        Err(type_error(format!(
            "Cannot {verb} properties of {} ({doing} '{key}')",
            primitive(&nothing)
        )))
    }
    let target = JsObject::with_null_proto();
    value::define(&target, "value", args.get_or_undefined(0).clone());
    let proxy = JsProxy::builder(target)
        .get(|_, trap, cx| failure("read", "reading", trap, cx))
        .set(|_, trap, cx| failure("set", "setting", trap, cx))
        .delete_property(|_, _, _| {
            Err(type_error("Cannot convert undefined or null to object".to_owned()))
        });
    Ok(proxy.build(cx)?.into())
}

fn destructure(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (key, source) = (text(args.get_or_undefined(1), cx)?, text(args.get_or_undefined(2), cx)?);
    let nothing = primitive(args.get_or_undefined(0));
    Err(type_error(format!(
        "Cannot destructure property '{key}' of '{source}' as it is {nothing}."
    )))
}

/// Passes a value on if it can be iterated, looking in a way that the program cannot notice.
fn iterable(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let subject = args.get_or_undefined(0);
    let has = |key: JsSymbol| {
        let mut chain = subject.as_object().into_iter().flat_map(|it| value::chain(&it));
        chain.any(|link| link.is::<Proxy>() || value::own(&link, key.clone()).is_some())
    };
    let usage = args.get_or_undefined(1).as_string().unwrap_or_else(|| JsString::from(""));
    let is_async = usage == "for await";
    if subject.is_string()
        || has(JsSymbol::iterator())
        || is_async && has(JsSymbol::async_iterator())
    {
        return Ok(subject.clone());
    }
    let source = text(args.get_or_undefined(2), cx)?;
    let iterable = if is_async { "async iterable" } else { "iterable" };
    Err(type_error(match (subject.is_null_or_undefined(), source.strip_suffix("(...)")) {
        (true, _) if is_async => format!(
            "Cannot read properties of {} (reading 'Symbol(Symbol.asyncIterator)')",
            primitive(subject)
        ),
        (true, _) if usage == "call" => {
            format!("{source} is not iterable (cannot read property {})", primitive(subject))
        }
        _ if usage == "call" => {
            "Spread syntax requires ...iterable[Symbol.iterator] to be a function".to_owned()
        }
        (_, Some(callee)) => {
            let callee = if is_async { &source } else { callee };
            format!("{callee} is not a function or its return value is not {iterable}")
        }
        (_, None) => format!("{source} is not {iterable}"),
    }))
}
