//! What `js/messages.js` needs of the loop for a `MessagePort`.

use std::time::Duration;

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use jsloop::embed::{self, Latency};

use super::fetch;
use crate::engine::callback::{self, task};
use crate::engine::{self, Stop, touch};
use crate::options::Limit;
use crate::value::Native;

pub const FUNCTIONS: [(&str, Native); 3] =
    [("postMessage", post_message), ("refPort", ref_port), ("holdOpen", hold_open)];

/// `host.postMessage(port, deliver)`.
fn post_message(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let port = args.get_or_undefined(0).to_u32(cx)?;
    embed::post_message(port.into(), "message", task(args.get_or_undefined(1), cx)?);
    Ok(JsValue::undefined())
}

/// `host.refPort(port, keepsAlive)`.
fn ref_port(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    touch(cx)?;
    let port = args.get_or_undefined(0).to_u32(cx)?;
    embed::ref_port(port.into(), args.get_or_undefined(1).to_boolean());
    Ok(JsValue::undefined())
}

/// Keeps the loop alive until the function that this returns is called. Node would wait for ever,
/// so if nothing else happens for as long as a timer can last, the program is stopped and told why.
fn hold_open(_: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = touch(cx)?;
    let give_up = callback::new(&state, Limit::Tasks, |cx| {
        JsResult::<()>::Err(engine::state(cx).stop(Stop::OpenPort))
    });
    let for_ever = Latency::Time(Duration::from_millis(i32::MAX as u64));
    let request = embed::request("an open MessagePort", for_ever, give_up);
    Ok(fetch::canceller(move || request.cancel(), cx))
}
