//! The engine reads only the standard date formats. V8 also reads `1/15/2024` and the like, so text
//! that the engine cannot read gets a second try in `js/dates.js`.

use boa_engine::{Context, JsResult, JsString, JsValue, NativeFunction, js_string};

use super::library::invoke;
use crate::value::{call, call_method, constructor, get, hide, wrap_method};

pub fn install(cx: &mut Context) -> JsResult<()> {
    let builtin = cx.intrinsics().constructors().date().clone();
    wrap_method(&builtin.constructor(), "parse", parse, cx)?;
    let date = constructor("Date", 7, NativeFunction::from_fn_ptr(construct), cx);
    for name in ["prototype", "now", "parse", "UTC"] {
        hide(&date, JsString::from(name), get(&builtin.constructor(), name, cx)?);
    }
    hide(&builtin.prototype(), js_string!("constructor"), date.clone());
    hide(&cx.global_object(), js_string!("Date"), date);
    Ok(())
}

fn parse(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let time = call(original, this, args, cx)?;
    if time.as_number().is_some_and(f64::is_nan) {
        invoke("dates.parse", args, cx)
    } else {
        Ok(time)
    }
}

fn construct(new_target: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let builtin = cx.intrinsics().constructors().date().constructor();
    let Some(class) = new_target.as_constructor() else {
        return builtin.call(&JsValue::undefined(), args, cx);
    };
    let parsed = match args {
        [text] if text.is_string() => Some([call_method(&builtin, "parse", args, cx)?]),
        _ => None,
    };
    Ok(builtin.construct(parsed.as_ref().map_or(args, |time| time), Some(&class), cx)?.into())
}
