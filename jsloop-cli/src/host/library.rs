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
    "abort" "assert" "buffer" "clone" "dates" "equality" "errors" "event_target" "events" "fetch" "fs"
    "language" "locale" "messages" "path" "performance" "process" "timers" "timers_promises" "url"
    "util" "window"
);

struct Library {
    bridge: JsObject,
    loaded: JsObject,
}

pub fn install(bridge: JsObject, cx: &mut Context) {
    cx.insert_data(Library { bridge, loaded: JsObject::with_null_proto() });
}

/// What the file `name` exports.
pub fn load(name: &str, cx: &mut Context) -> JsResult<JsObject> {
    let library = cx.get_data::<Library>().expect("the library is installed before any program");
    let (bridge, loaded) = (library.bridge.clone(), library.loaded.clone());
    if let Some(exports) = own_value(&loaded, name) {
        return exports.to_object(cx);
    }
    let Some((_, body)) = FILES.iter().find(|(file, _)| *file == name) else {
        return Err(JsNativeError::error().with_message(format!("no host file {name}")).into());
    };
    // The `eval` is the rewriter's cure for computed method names.
    let wrapped = format!("(function (host, load) {{ 'use strict'; 0 && eval(''); {body}\n}})");
    let file = cx.eval(Source::from_bytes(&wrapped))?;
    let loader = NativeFunction::from_fn_ptr(|_, args, cx| {
        Ok(load(&text(args.get_or_undefined(0), cx)?, cx)?.into())
    });
    let loader = value::function("load", loader, cx);
    let exports = call(&file, &JsValue::undefined(), &[bridge.into(), loader.into()], cx)?;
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
