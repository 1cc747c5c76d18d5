//! Node prints two things that the engine keeps to itself: the target of a proxy, and what a Map or
//! Set iterator has left.

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::JsWeakMap;
use boa_engine::{
    Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue,
    NativeFunction, js_string,
};

use crate::value::{self, call, call_method, get, hide, own};

pub struct Hidden {
    pub custom: JsSymbol,
    /// Marks an iterator that came from `entries()`.
    pub entries: JsSymbol,
    targets: JsWeakMap,
}

pub fn of(cx: &Context) -> &Hidden {
    cx.get_data().expect("inspect::install runs before any program")
}

/// Prepares a new engine for printing.
pub fn install(cx: &mut Context) -> JsResult<()> {
    let builtins = cx.intrinsics().constructors();
    let (symbol, proxy) = (builtins.symbol().constructor(), builtins.proxy().constructor());
    let (map, set) = (builtins.map().prototype(), builtins.set().prototype());
    let mut registered = |name| {
        let found = call_method(&symbol, "for", &[value::string(name)], cx)?;
        JsResult::Ok(found.as_symbol().expect("Symbol.for returns a symbol"))
    };
    let (custom, entries) =
        (registered("nodejs.util.inspect.custom")?, registered("jsloop.entries")?);
    let targets = JsWeakMap::new(cx);
    cx.insert_data(Hidden { custom, entries, targets });

    for prototype in [&map, &set] {
        value::wrap_method(prototype, "entries", mark_entries, cx)?;
    }
    hide(&map, JsSymbol::iterator(), get(&map, "entries", cx)?);

    let recording = value::constructor("Proxy", 2, NativeFunction::from_fn_ptr(new_proxy), cx);
    hide(&recording, js_string!("revocable"), get(&proxy, "revocable", cx)?);
    hide(&cx.global_object(), js_string!("Proxy"), recording);
    Ok(())
}

fn mark_entries(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let iterator = call(original, this, args, cx)?;
    hide(&iterator.to_object(cx)?, of(cx).entries.clone(), true);
    Ok(iterator)
}

fn new_proxy(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    if new_target.is_undefined() {
        return Err(JsNativeError::typ().with_message("Constructor Proxy requires 'new'").into());
    }
    let proxy = cx.intrinsics().constructors().proxy().constructor().construct(args, None, cx)?;
    of(cx).targets.clone().set(&proxy, args.get_or_undefined(0).clone(), cx)?;
    Ok(proxy.into())
}

/// Printing a proxy shows its target, and sets off none of its traps.
pub fn behind_proxies(mut object: JsObject, cx: &mut Context) -> JsResult<JsObject> {
    while object.is::<Proxy>()
        && let Some(target) = of(cx).targets.clone().get(&object, cx)?.as_object()
    {
        object = target;
    }
    Ok(object)
}

/// The only way to see inside an iterator is to use it up, so it is then given a `next` that
/// repeats what was seen.
pub fn remaining(iterator: &JsObject, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    let mut items = Vec::new();
    loop {
        let step = call_method(iterator, "next", &[], cx)?.to_object(cx)?;
        if get(&step, "done", cx)?.to_boolean() {
            break;
        }
        items.push(get(&step, "value", cx)?);
    }
    let again = value::array(items.iter().cloned(), cx).to_object(cx)?;
    let again = call_method(&again, "values", &[], cx)?;
    let next = get(&again.to_object(cx)?, "next", cx)?.to_object(cx)?;
    hide(iterator, JsString::from("next"), call_method(&next, "bind", &[again], cx)?);
    Ok(items)
}

pub fn yields_entries(iterator: &JsObject, cx: &Context) -> bool {
    own(iterator, of(cx).entries.clone()).is_some()
}
