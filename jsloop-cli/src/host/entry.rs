//! Starts the program, as each host does.

use std::rc::Rc;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue, Module};
use jsloop::{Error, Host, embed};

use super::errors::unsupported_function;
use super::{globals, modules, window};
use crate::engine::{State, callback, finish_imports, state, watch_module};
use crate::value::{self, call, define};

/// Runs the program's top level. This is the loop's script.
pub fn start(state: &Rc<State>) -> Result<(), Error> {
    embed::set_position(state.script.position(0));
    callback::enter(state, globals::install)?;
    match state.options.host {
        Host::Node => callback::enter(state, common_js),
        Host::NodeEsm => callback::enter(state, module),
        Host::Browser => {
            window::listen(state);
            callback::enter(state, |cx| cx.eval(state.script.source()).map(drop))
        }
    }
}

fn common_js(cx: &mut Context) -> JsResult<()> {
    let state = state(cx);
    let wrapper = cx.eval(state.script.source())?;
    let [module, exports] = [(); 2].map(|()| JsObject::with_object_proto(cx.intrinsics()));
    let file = value::string(&state.program.path.to_string_lossy());
    let folder = value::string(&state.program.folder());
    let require = modules::require(cx);
    define(&module, "id", value::string("."));
    define(&module, "exports", exports.clone());
    define(&module, "filename", file.clone());
    define(&module, "loaded", false);
    define(&module, "children", value::array([], cx));
    define(&require, "resolve", unsupported_function("resolve", "require.resolve", cx));
    define(&require, "main", module.clone());
    let exports = JsValue::from(exports);
    call(&wrapper, &exports, &[exports.clone(), require.into(), module.into(), file, folder], cx)
        .map(drop)
}

fn module(cx: &mut Context) -> JsResult<()> {
    let state = state(cx);
    let module = Module::parse(state.script.source(), None, cx)?;
    let loading = module.load(cx);
    finish_imports(cx)?;
    if let PromiseState::Rejected(error) = loading.state() {
        return Err(JsError::from_opaque(error));
    }
    module.link(cx)?;
    watch_module(module.evaluate(cx)?, cx);
    Ok(())
}
