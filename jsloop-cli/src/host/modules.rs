//! `require` and `import`, for the built-in modules. A program is one file.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer, SyntheticModuleInitializer};
use boa_engine::property::PropertyKey;
use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, NativeFunction,
};

use super::errors::{coded, throw, unsupported};
use super::library::find;
use crate::engine::{stack, state};
use crate::value::{self, define, define_functions, get, own, text};

/// Each module's name, and its path in the library.
const MODULES: [(&str, &str); 14] = [
    ("assert", "assert"),
    ("assert/strict", "assert.strict"),
    ("buffer", "buffer"),
    ("events", "events"),
    ("fs", "fs"),
    ("fs/promises", "fs.promises"),
    ("path", "path"),
    ("perf_hooks", "performance"),
    ("process", "process"),
    ("timers", "timers"),
    ("timers/promises", "timers_promises"),
    ("url", "url"),
    ("util", "util"),
    ("worker_threads", "messages"),
];

/// Node has these too.
const OTHER_MODULES: &str = "async_hooks child_process cluster crypto dgram diagnostics_channel dns \
    domain http http2 https inspector net os querystring readline repl stream string_decoder tls tty \
    v8 vm zlib";

fn builtin(specifier: &str, cx: &mut Context) -> JsResult<JsObject> {
    let name = specifier.strip_prefix("node:").unwrap_or(specifier);
    let found =
        MODULES.iter().find(|(module, _)| *module == name).filter(|_| !state(cx).is_browser());
    match (found, name) {
        (Some((_, path)), _) => find(path, cx)?.to_object(cx),
        (None, "console") => get(&cx.global_object(), "console", cx)?.to_object(cx),
        (None, "module") => {
            let module = JsObject::with_object_proto(cx.intrinsics());
            define_functions(&module, &[("createRequire", |_, _, cx| Ok(require(cx).into()))], cx);
            Ok(module)
        }
        _ if name != specifier
            || OTHER_MODULES.split(' ').any(|it| name.split('/').next() == Some(it)) =>
        {
            Err(throw(unsupported(&format!("the module '{specifier}'"), cx)))
        }
        _ => {
            let message = format!(
                "Cannot find module '{specifier}': jsloop runs one file, with Node's built-in modules only"
            );
            Err(throw(coded(JsNativeError::error(), "MODULE_NOT_FOUND", message, cx)))
        }
    }
}

pub fn require(cx: &Context) -> JsObject {
    value::function("require", NativeFunction::from_fn_ptr(get_builtin), cx).into()
}

pub fn get_builtin(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    Ok(builtin(&text(args.get_or_undefined(0), cx)?, cx)?.into())
}

/// What importing a built-in module offers: its properties, and itself as the default.
fn exports(specifier: &str, cx: &mut Context) -> JsResult<(JsObject, Vec<JsString>)> {
    let module = builtin(specifier, cx)?;
    let exports = JsObject::with_null_proto();
    let mut names = vec![JsString::from("default")];
    define(&exports, "default", module.clone());
    for key in module.own_property_keys(cx)? {
        if let PropertyKey::String(name) = &key
            && own(&module, key.clone()).is_some_and(|it| it.expect_enumerable())
        {
            exports.create_data_property(key.clone(), module.get(key.clone(), cx)?, cx)?;
            names.push(name.clone());
        }
    }
    Ok((exports, names))
}

/// `host.namespace(specifier)`, for `import()`.
pub fn namespace(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let (exports, _) = exports(&text(args.get_or_undefined(0), cx)?, cx)?;
    value::hide(&exports, boa_engine::JsSymbol::to_string_tag(), value::string("Module"));
    Ok(exports.into())
}

pub struct Loader;

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        _: Referrer,
        request: ModuleRequest,
        cx: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let cx = &mut *cx.borrow_mut();
        let specifier = request.specifier().to_std_string_lossy();
        let (exports, names) = exports(&specifier, cx).inspect_err(|error| {
            let state = state(cx);
            let import = state.script.facts.imports.iter().find(|import| import.0 == specifier);
            if let Some((error, import)) =
                error.as_opaque().and_then(JsValue::as_object).zip(import)
            {
                stack::set_origin(&error, import.1, cx);
            }
        })?;
        let fill = SyntheticModuleInitializer::from_copy_closure_with_captures(
            |module, (exports, names): &(JsObject, Vec<JsString>), cx| {
                names
                    .iter()
                    .try_for_each(|name| module.set_export(name, exports.get(name.clone(), cx)?))
            },
            (exports, names.clone()),
        );
        Ok(Module::synthetic(&names, fill, None, None, cx))
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, _: &Module, cx: &mut Context) {
        let program = &state(cx).program;
        let url = url::Url::from_file_path(&program.path).map(String::from).unwrap_or_default();
        define(meta, "dirname", value::string(&program.folder()));
        define(meta, "filename", value::string(&program.path.to_string_lossy()));
        define(meta, "main", true);
        define(meta, "url", value::string(&url));
    }
}
