//! The global names of each host.

use boa_engine::{
    Context, JsArgs, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction,
};

use super::errors::{throw, unsupported, unsupported_function};
use super::library::{self, find};
use super::{bridge, console, dates, timers};
use crate::engine::state;
use crate::rewrite::PREFIX;
use crate::value::{self, call, define, define_functions, get, hide};

/// A file of the library, and the globals that come from it.
type Provided = &'static [(&'static str, &'static str)];

const EVERYWHERE: Provided = &[
    ("abort", "AbortController AbortSignal"),
    ("buffer", "TextDecoder TextEncoder atob btoa"),
    ("clone", "structuredClone"),
    ("errors", "DOMException"),
    ("event_target", "CustomEvent Event EventTarget"),
    ("fetch", "Headers Request Response fetch"),
    ("messages", "MessageChannel MessageEvent MessagePort"),
    ("performance", "performance"),
    ("platform", "navigator"),
    ("url", "URL URLSearchParams"),
];
const IN_NODE: Provided = &[("buffer", "Buffer")];
const IN_BROWSER: Provided = &[(
    "window",
    "ErrorEvent MouseEvent PromiseRejectionEvent addEventListener button dispatchEvent document \
     postMessage removeEventListener reportError",
)];
const WINDOW_HANDLERS: &str =
    "onclick onerror onload onmessage onrejectionhandled onunhandledrejection";

/// Functions and classes that the real hosts have. They exist, so that a test for them does not
/// quietly choose another path, and fail when used.
const MISSING_EVERYWHERE: &str = "AsyncDisposableStack Blob BroadcastChannel DisposableStack File \
    FormData PerformanceObserver ReadableStream TransformStream WebSocket WritableStream";
const MISSING_IN_BROWSER: &str = "FileReader Image IntersectionObserver MutationObserver \
    ResizeObserver Worker XMLHttpRequest alert cancelIdleCallback confirm prompt requestIdleCallback";
/// Objects that fail as soon as they are read.
const UNREADABLE_EVERYWHERE: &str = "Intl WebAssembly crypto";
const UNREADABLE_IN_BROWSER: &str =
    "history indexedDB localStorage location scheduler sessionStorage";

pub fn install(cx: &mut Context) -> JsResult<()> {
    cx.insert_data(Values(JsObject::with_null_proto()));
    let global = cx.global_object();
    let is_browser = state(cx).is_browser();
    let timer_functions = JsObject::with_object_proto(cx.intrinsics());
    let own_timers = if is_browser { timers::browser::FUNCTIONS } else { timers::node::FUNCTIONS };
    define_functions(&timer_functions, &own_timers, cx);
    for (name, _) in own_timers {
        define(&global, name, get(&timer_functions, name, cx)?);
    }
    define_functions(&global, &[("queueMicrotask", timers::queue_microtask)], cx);
    hide(&global, JsString::from("console"), console::new(cx));
    dates::install(cx)?;
    library::install(bridge::new(timer_functions, cx), cx);
    add_shared(EVERYWHERE, MISSING_EVERYWHERE, UNREADABLE_EVERYWHERE, cx);
    complete_language(cx);
    // It slows every match, so only a program that asks pays.
    if state(cx).program.source.contains("RegExp.$") {
        library::invoke("language.rememberMatches", &[], cx)?;
    }

    if is_browser {
        add_shared(IN_BROWSER, MISSING_IN_BROWSER, UNREADABLE_IN_BROWSER, cx);
        for name in WINDOW_HANDLERS.split(' ') {
            accessor(name, name, get_handler, set_handler, cx);
        }
        define(&global, "window", global.clone());
        define(&global, "self", global.clone());
        // Which is why `var name = 5` in a page gives a string.
        define(&values(cx), "name", value::string(""));
        let set_name: Keyed = |this, args, name, cx| {
            replace(this, &[args.get_or_undefined(0).to_string(cx)?.into()], name, cx)
        };
        accessor("name", "name", get_provided, set_name, cx);
    } else {
        add_shared(IN_NODE, "", "", cx);
        accessor("process", "process", get_provided, replace, cx);
        timers::node::install(cx);
        define(&global, "global", global.clone());
    }
    let tag = if is_browser { "Window" } else { "global" };
    hide(&global, JsSymbol::to_string_tag(), value::string(tag));
    Ok(())
}

fn add_shared(provided: Provided, missing: &str, unreadable: &str, cx: &Context) {
    for (file, names) in provided {
        for name in names.split_whitespace() {
            accessor(name, &format!("{file}.{name}"), get_provided, replace, cx);
        }
    }
    for name in missing.split_whitespace() {
        hide(&cx.global_object(), JsString::from(name), unsupported_function(name, name, cx));
    }
    for name in unreadable.split_whitespace() {
        accessor(name, name, get_unreadable, replace, cx);
    }
}

/// Adds the built-in methods that are written in the library, and the probes that are.
fn complete_language(cx: &Context) {
    let builtins = cx.intrinsics().constructors();
    let (delegate, import) = (format!("{PREFIX}delegate"), format!("{PREFIX}import"));
    for (holder, name, path) in [
        (cx.global_object(), delegate.as_str(), "delegate.delegate"),
        (cx.global_object(), &import, "language.importModule"),
        (cx.intrinsics().objects().atomics(), "wait", "language.wait"),
        (builtins.array().constructor(), "fromAsync", "language.fromAsync"),
        (builtins.array().prototype(), "toLocaleString", "locale.list"),
        (builtins.number().prototype(), "toLocaleString", "locale.number"),
        (builtins.bigint().prototype(), "toLocaleString", "locale.number"),
        (builtins.string().prototype(), "localeCompare", "locale.localeCompare"),
        (builtins.date().prototype(), "toLocaleString", "locale.dateAndTime"),
        (builtins.date().prototype(), "toLocaleDateString", "locale.date"),
        (builtins.date().prototype(), "toLocaleTimeString", "locale.time"),
    ] {
        let forward: Keyed =
            |this, args, path, cx| call(&find(&path.to_std_string_lossy(), cx)?, this, args, cx);
        hide(&holder, JsString::from(name), keyed(name, path, forward, cx));
    }
}

/// A host function that is also given a string of its own.
type Keyed = fn(&JsValue, &[JsValue], &JsString, &mut Context) -> JsResult<JsValue>;

fn keyed(name: &str, key: &str, body: Keyed, cx: &Context) -> JsValue {
    value::function(
        name,
        NativeFunction::from_copy_closure_with_captures(body, JsString::from(key)),
        cx,
    )
    .into()
}

/// The getter is given `key`, and the setter `name`.
fn accessor(name: &str, key: &str, get: Keyed, set: Keyed, cx: &Context) {
    value::define_accessor(
        &cx.global_object(),
        name,
        keyed(name, key, get, cx),
        keyed(name, name, set, cx),
    );
}

/// The values of the globals that are getters. A getter cannot put a plain property in its own
/// place: the engine would go on calling the value as if it were the getter.
struct Values(JsObject);

fn values(cx: &Context) -> JsObject {
    cx.get_data::<Values>().expect("globals::install has made it").0.clone()
}

/// Loads a global on first use.
fn get_provided(
    _: &JsValue,
    _: &[JsValue],
    path: &JsString,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let path = path.to_std_string_lossy();
    let name = path.rsplit('.').next().unwrap_or(&path);
    if let Some(known) = value::own_value(&values(cx), name) {
        return Ok(known);
    }
    let found = find(&path, cx)?;
    define(&values(cx), name, found.clone());
    Ok(found)
}

fn get_unreadable(
    _: &JsValue,
    _: &[JsValue],
    name: &JsString,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let name = name.to_std_string_lossy();
    value::own_value(&values(cx), &name).ok_or_else(|| throw(unsupported(&name, cx)))
}

fn replace(_: &JsValue, args: &[JsValue], name: &JsString, cx: &mut Context) -> JsResult<JsValue> {
    hide(&values(cx), name.clone(), args.get_or_undefined(0).clone());
    Ok(JsValue::undefined())
}

fn get_handler(_: &JsValue, _: &[JsValue], name: &JsString, cx: &mut Context) -> JsResult<JsValue> {
    find("window.handlers", cx)?.to_object(cx)?.get(name.clone(), cx)
}

fn set_handler(
    _: &JsValue,
    args: &[JsValue],
    name: &JsString,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let handlers = find("window.handlers", cx)?.to_object(cx)?;
    handlers.set(name.clone(), args.get_or_undefined(0).clone(), true, cx).map(JsValue::from)
}
