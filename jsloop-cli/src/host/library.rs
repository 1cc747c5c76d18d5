//! The host's JavaScript. Each file is the body of a function, given `host` and `load`, that
//! returns what it exports. None is compiled until the program needs it.

use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue, NativeFunction, Source,
};

use crate::value::{self, call, define, get, own_value, text};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("js/", $name, ".js")))),*] };
}

const FILES: &[(&str, &str)] = files!(
    "abort" "assert" "buffer" "clone" "dates" "delegate" "equality" "errors" "event_target" "events" "fetch" "fs"
    "language" "locale" "messages" "path" "performance" "platform" "process" "timers" "timers_promises" "url"
    "util" "window"
);

struct Library {
    bridge: JsObject,
    builtins: JsObject,
    loaded: JsObject,
}

/// The files see these as they were at the start, even if the program has its own `Promise`.
const BUILTINS: &str = "Array,Boolean,Date,Error,JSON,Map,Number,Object,Promise,Reflect,Set,String,Symbol,TypeError,WeakMap,WeakSet";

pub fn install(bridge: JsObject, cx: &mut Context) {
    let builtins = JsObject::with_null_proto();
    for name in BUILTINS.split(',') {
        define(&builtins, name, own_value(&cx.global_object(), name).unwrap_or_default());
    }
    cx.insert_data(Library { bridge, builtins, loaded: JsObject::with_null_proto() });
}

/// What the file `name` exports.
pub fn load(name: &str, cx: &mut Context) -> JsResult<JsObject> {
    let library = cx.get_data::<Library>().expect("the library is installed before any program");
    let [bridge, builtins, loaded] =
        [&library.bridge, &library.builtins, &library.loaded].map(JsObject::clone);
    if let Some(exports) = own_value(&loaded, name) {
        return exports.to_object(cx);
    }
    let Some((_, body)) = FILES.iter().find(|(file, _)| *file == name) else {
        return Err(JsNativeError::error().with_message(format!("no host file {name}")).into());
    };
    // The `eval` is the rewriter's cure for computed method names.
    let wrapped = format!(
        "(function (host, load, builtins) {{ 'use strict'; const {{{BUILTINS}}} = builtins; 0 && eval(''); {body}\n}})"
    );
    let file = cx.eval(Source::from_bytes(&wrapped))?;
    let loader = NativeFunction::from_fn_ptr(|_, args, cx| {
        Ok(load(&text(args.get_or_undefined(0), cx)?, cx)?.into())
    });
    let loader = value::function("load", loader, cx);
    let exports =
        call(&file, &JsValue::undefined(), &[bridge.into(), loader.into(), builtins.into()], cx)?;
    define(&loaded, name, exports.clone());
    exports.to_object(cx)
}

/// The value at a path such as `fs.promises`: a file, and then properties.
pub fn find(path: &str, cx: &mut Context) -> JsResult<JsValue> {
    let mut steps = path.split('.');
    let file = load(steps.next().unwrap_or(path), cx)?;
    steps.try_fold(file.into(), |holder: JsValue, name| get(&holder.to_object(cx)?, name, cx))
}

/// Calls the function at `path`.
pub fn invoke(path: &str, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    call(&find(path, cx)?, &JsValue::undefined(), args, cx)
}
