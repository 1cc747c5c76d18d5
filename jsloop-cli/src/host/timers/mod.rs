//! The functions that schedule a callback. Each checks its arguments and calls the loop's own.

pub mod browser;
mod handle;
pub mod node;

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue};

use super::errors::expect_function;
use crate::engine::{callback, state, touch};
use crate::options::Limit;

pub fn next_tick(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let function = expect_function("callback", args.get_or_undefined(0), cx)?;
    let (state, extra) = (touch(cx)?, args[1..].to_vec());
    callback::name_after(&state, &args[0]);
    jsloop::next_tick(callback::new(&state, Limit::Jobs, move |cx| {
        function.call(&JsValue::undefined(), &extra, cx)
    }));
    Ok(JsValue::undefined())
}

pub fn queue_microtask(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let function = function_argument("queueMicrotask", args, cx)?;
    let state = touch(cx)?;
    callback::name_after(&state, &args[0]);
    jsloop::queue_microtask(callback::new(&state, Limit::Jobs, move |cx| {
        function.call(&JsValue::undefined(), &[], cx)
    }));
    Ok(JsValue::undefined())
}

/// The timer behind `AbortSignal.timeout(delay)`. In Node it does not keep the loop alive.
pub fn signal_timeout(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let delay = args.get_or_undefined(0).to_number(cx)?;
    let (abort, state) = (args.get_or_undefined(1).to_object(cx)?, touch(cx)?);
    let is_browser = state.is_browser();
    jsloop::embed::name_next("AbortSignal.timeout");
    let fire = move || callback::fire(&state, |cx| abort.call(&JsValue::undefined(), &[], cx));
    let timer = jsloop::set_timeout(fire, delay);
    if !is_browser {
        timer.unref();
    }
    Ok(JsValue::undefined())
}

/// The first argument of `caller`, which must be a function.
fn function_argument(
    caller: &str,
    args: &[JsValue],
    cx: &mut Context,
) -> JsResult<boa_engine::JsObject> {
    let given = args.get_or_undefined(0);
    if state(cx).is_browser() && !given.is_callable() {
        let message = format!(
            "Failed to execute '{caller}' on 'Window': parameter 1 is not of type 'Function'."
        );
        return Err(JsNativeError::typ().with_message(message).into());
    }
    expect_function("callback", given, cx)
}
