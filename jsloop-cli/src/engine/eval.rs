//! How does code from `eval` and `Function` get the probes that the program has?
//!
//! The engine lets a host refuse such text, but not change it. So the program is given stand-ins,
//! which rewrite the text first. A direct `eval(..)` sees its caller's variables only if it calls the
//! real function, so `eval` is a getter, and a probe before such a call asks it for the real one.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction,
    js_string,
};

use super::script::Script;
use super::state::state;
use crate::rewrite::{PREFIX, rewrite_evaluated};
use crate::value::{self, Native, call, get, hide, hide_functions, text};

/// How many texts are kept, for wording errors and for `toString`.
const KEPT_TEXTS: usize = 1000;

struct Eval {
    stand_in: JsValue,
    is_direct: Cell<bool>,
}

fn eval(cx: &Context) -> &Eval {
    cx.get_data().expect("eval::install runs before any program")
}

pub(super) fn install(cx: &mut Context) -> JsResult<()> {
    let global = cx.global_object();
    let stand_in = NativeFunction::from_fn_ptr(|_, args, cx| indirect(args, cx));
    let stand_in = FunctionObjectBuilder::new(cx.realm(), stand_in).name("eval").length(1).build();
    cx.insert_data(Eval { stand_in: stand_in.into(), is_direct: Cell::new(false) });
    let accessors: [Native; 2] = [
        |_, _, cx| match eval(cx).is_direct.take() {
            true => Ok(cx.intrinsics().objects().eval().into()),
            false => Ok(eval(cx).stand_in.clone()),
        },
        |_, _, _| {
            Err(JsNativeError::error()
                .with_message("jsloop does not support replacing eval")
                .into())
        },
    ];
    let [getter, setter] =
        accessors.map(|it| value::function("eval", NativeFunction::from_fn_ptr(it), cx));
    value::define_accessor(&global, "eval", getter, setter);
    let direct: Native = |_, _, cx| Ok(eval(cx).is_direct.replace(true).into());
    let source: Native = |_, args, cx| with_probes(args.get_or_undefined(0), cx);
    let probes = [(&*format!("{PREFIX}direct"), direct), (&*format!("{PREFIX}source"), source)];
    hide_functions(&global, &probes, cx);

    let builtins = cx.intrinsics().constructors();
    let kinds = [
        (builtins.function().clone(), "function"),
        (builtins.async_function().clone(), "async function"),
        (builtins.generator_function().clone(), "function*"),
        (builtins.async_generator_function().clone(), "async function*"),
    ];
    for (builtin, keyword) in kinds {
        let body = NativeFunction::from_copy_closure_with_captures(
            move |target, args, original, cx| new_function(keyword, original, target, args, cx),
            builtin.constructor(),
        );
        let name = text(&get(&builtin.constructor(), "name", cx)?, cx)?;
        let class = value::constructor(&name, 1, body, cx);
        hide(&class, js_string!("prototype"), builtin.prototype());
        hide(&builtin.prototype(), js_string!("constructor"), class.clone());
        if keyword == "function" {
            hide(&global, js_string!("Function"), class);
        }
    }
    Ok(())
}

/// Runs the first of `args` in the global scope.
pub fn indirect(args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let source = with_probes(args.get_or_undefined(0), cx)?;
    call(&cx.intrinsics().objects().eval().into(), &JsValue::undefined(), &[source], cx)
}

/// Anything but a string is passed on, as `eval` would.
fn with_probes(source: &JsValue, cx: &mut Context) -> JsResult<JsValue> {
    eval(cx).is_direct.set(false);
    let Some(source) = source.as_string() else { return Ok(source.clone()) };
    let state = state(cx);
    let caller = state.script.current_call(cx).unwrap_or(state.offset.get());
    let rewritten = rewrite_evaluated(&source.to_std_string_lossy(), caller).map_err(
        |refusal| match refusal.message.strip_prefix("SyntaxError: ") {
            Some(mistake) => JsNativeError::syntax().with_message(mistake.to_owned()),
            None => JsNativeError::error().with_message(refusal.message),
        },
    )?;
    let source = JsString::from(rewritten.map.rewritten.text());
    let mut evaluated = state.evaluated.borrow_mut();
    if evaluated.len() == KEPT_TEXTS {
        evaluated.remove(0);
    }
    evaluated.push(Rc::new(Script::new(state.script.file, rewritten)));
    Ok(source.into())
}

fn new_function(
    keyword: &str,
    original: &JsObject,
    new_target: &JsValue,
    args: &[JsValue],
    cx: &mut Context,
) -> JsResult<JsValue> {
    let mut parts = args.iter().map(|part| text(part, cx)).collect::<JsResult<Vec<_>>>()?;
    let body = parts.pop().unwrap_or_default();
    let parameters = parts.join(",");
    let source = format!("({keyword} anonymous({parameters}\n) {{\n{body}\n}})");
    let source = with_probes(&value::string(&source), cx)?;
    // The engine checks that each part is whole, so that none can reach outside the function.
    let parts = [value::string(&parameters), value::string(&body)];
    let checked = original.construct(&parts, new_target.as_constructor().as_ref(), cx)?;
    let real_eval = cx.intrinsics().objects().eval().into();
    let function = call(&real_eval, &JsValue::undefined(), &[source], cx)?;
    function.to_object(cx)?.set_prototype(checked.prototype());
    Ok(function)
}
