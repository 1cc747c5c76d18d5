//! The `host` object: all that the files in `js/` can ask of Rust.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsSymbol, JsValue};
use jsloop::Stream;
use jsloop::embed::{self, Latency};

use super::errors::{self, unsupported_function};
use super::{console, fetch, fs, modules, ports, process, text, timers};
use crate::engine::delegation::Request;
use crate::engine::{self, callback, stack, state, touch};
use crate::inspect::{self, class_name};
use crate::value::{self, Native, define, define_functions, get, hide, items};

const FUNCTIONS: &[(&str, Native)] = &[
    ("nextTick", timers::next_tick),
    ("signalTimeout", timers::signal_timeout),
    ("request", request),
    ("now", |_, _, cx| Ok((state(cx).meter.read().as_nanos() as f64 / 1e6).into())),
    ("block", block),
    ("fs", fs::call),
    ("require", modules::get_builtin),
    ("namespace", modules::namespace),
    ("delegated", delegated),
    ("hasFailedReturn", |_, _, cx| Ok(state(cx).delegation.has_failed_return(cx).into())),
    ("caught", engine::caught),
    ("origin", origin),
    ("write", write),
    ("logThrough", console::log_through),
    ("printUncaught", print_uncaught),
    ("inspect", inspect::native),
    ("format", |_, args, cx| Ok(value::string(&inspect::format(args, cx)?))),
    ("shownAs", shown_as),
    ("hide", hide_property),
    ("tag", tag),
    ("lacking", lacking),
    ("unsupported", |_, args, cx| Ok(errors::unsupported(&word(args, 0, cx)?, cx).into())),
    ("expectFunction", |_, args, cx| {
        Ok(errors::expect_function(&word(args, 0, cx)?, args.get_or_undefined(1), cx)?.into())
    }),
    ("wrongType", wrong_type),
];

/// `timers` holds the host's timer functions.
pub fn new(timers: JsObject, cx: &mut Context) -> JsObject {
    let state = state(cx);
    let host = JsObject::with_null_proto();
    for functions in
        [FUNCTIONS, &ports::FUNCTIONS, &process::FUNCTIONS, &text::FUNCTIONS, &fetch::FUNCTIONS]
    {
        define_functions(&host, functions, cx);
    }
    let cwd = std::env::current_dir().ok().filter(|_| !state.options.sandbox);
    define(&host, "cwd", value::string(&cwd.unwrap_or_else(|| "/".into()).to_string_lossy()));
    define(&host, "timers", timers);
    define(&host, "custom", inspect::custom_symbol(cx));
    define(&host, "isBrowser", state.is_browser());
    define(&host, "timeOrigin", state.options.epoch_ms as f64);
    host
}

fn word(args: &[JsValue], index: usize, cx: &mut Context) -> JsResult<String> {
    value::text(args.get_or_undefined(index), cx)
}

/// `host.request(label, turns, done)`.
fn request(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (label, turns) = (word(args, 0, cx)?, args.get_or_undefined(1).to_u32(cx)?);
    embed::request(&label, Latency::Turns(turns), callback::task(args.get_or_undefined(2), cx)?);
    Ok(JsValue::undefined())
}

fn block(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let ms = args.get_or_undefined(0).to_number(cx)?;
    touch(cx)?;
    jsloop::block_for(ms);
    Ok(JsValue::undefined())
}

/// `host.delegated(isReturn)`.
fn delegated(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let is_return = args.get_or_undefined(0).to_boolean();
    state(cx).delegation.note(if is_return { Request::Return } else { Request::Step });
    Ok(JsValue::undefined())
}

/// `{ file, line, column }` of an error, or else of the code that ran last.
fn origin(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    let at = state
        .script
        .position(stack::origin(args.get_or_undefined(0), cx).unwrap_or(state.offset.get()));
    let origin = JsObject::with_null_proto();
    define(&origin, "file", value::string(at.file));
    define(&origin, "line", at.line);
    define(&origin, "column", at.column);
    Ok(origin.into())
}

/// `host.write(fd, text)`.
fn write(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let stream =
        if args.get_or_undefined(0).to_u32(cx)? == 1 { Stream::Stdout } else { Stream::Stderr };
    console::write(stream, &word(args, 1, cx)?, cx)
}

/// `host.printUncaught(heading, error)`.
fn print_uncaught(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    let offset = stack::origin(args.get_or_undefined(1), cx).unwrap_or(state.offset.get());
    let at = state.script.position(offset);
    let report =
        format!("{}\n{}", state.program.excerpt(at.line, at.column), inspect::format(args, cx)?);
    console::line(Stream::Stderr, report, cx)
}

/// `host.shownAs(object, names)`: prints an object as if its getters `names` were plain properties.
fn shown_as(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let object = args.get_or_undefined(0).to_object(cx)?;
    let class = class_name(&object, cx)?.unwrap_or_default();
    let copy = value::instance_of(&class, cx);
    for name in items(&args.get_or_undefined(1).to_object(cx)?, cx)? {
        let name = value::text(&name, cx)?;
        define(&copy, &name, get(&object, &name, cx)?);
    }
    Ok(copy.into())
}

/// `host.hide(object, key, value)`.
fn hide_property(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let key = args.get_or_undefined(1).to_property_key(cx)?;
    hide(&args.get_or_undefined(0).to_object(cx)?, key, args.get_or_undefined(2).clone());
    Ok(JsValue::undefined())
}

/// `host.tag(...classes)`: makes their instances turn into strings such as `[object Response]`.
fn tag(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    for class in args {
        let class = class.to_object(cx)?;
        let prototype = get(&class, "prototype", cx)?.to_object(cx)?;
        hide(&prototype, JsSymbol::to_string_tag(), get(&class, "name", cx)?);
    }
    Ok(JsValue::undefined())
}

/// `host.lacking(object, owner, names)`: adds functions that say they are not supported.
fn lacking(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (object, owner) = (args.get_or_undefined(0).to_object(cx)?, word(args, 1, cx)?);
    for name in word(args, 2, cx)?.split(' ') {
        define(&object, name, unsupported_function(name, &format!("{owner}.{name}"), cx));
    }
    Ok(object.into())
}

fn wrong_type(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (name, wanted) = (word(args, 0, cx)?, word(args, 1, cx)?);
    Ok(errors::wrong_type(&name, &wanted, args.get_or_undefined(2), cx)?.into())
}
