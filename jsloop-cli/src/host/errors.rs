//! The errors that host functions throw, in Node's words.

use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction,
};

use crate::inspect::{class_name, primitive};
use crate::value::{self, define};

/// An error with one of Node's `code`s.
pub fn coded(kind: JsNativeError, code: &str, message: String, cx: &mut Context) -> JsObject {
    // Built through its constructor, so that it knows where the program is.
    let classes = cx.intrinsics().constructors();
    let class = if kind.is_type() { classes.type_error() } else { classes.error() }.constructor();
    let error = class.construct(&[value::string(&message)], None, cx);
    let error = error.unwrap_or_else(|_| kind.with_message(message).into_opaque(cx));
    define(&error, "code", value::string(code));
    error
}

pub fn throw(error: JsObject) -> JsError {
    JsError::from_opaque(error.into())
}

/// `what` is real, but not here. Failing is better than an order that might be wrong.
pub fn unsupported(what: &str, cx: &mut Context) -> JsObject {
    coded(
        JsNativeError::error(),
        "ERR_JSLOOP_UNSUPPORTED",
        format!("jsloop does not support {what}"),
        cx,
    )
}

/// A function or class that fails as `what` when it is used.
pub fn unsupported_function(name: &str, what: &str, cx: &Context) -> JsValue {
    let body = NativeFunction::from_copy_closure_with_captures(
        |_, _, what: &JsString, cx| Err(throw(unsupported(&what.to_std_string_lossy(), cx))),
        JsString::from(what),
    );
    value::constructor(name, 0, body, cx).into()
}

/// `wanted` completes "must be", as in "of type number".
pub fn wrong_type(name: &str, wanted: &str, got: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    let received = match got.as_object() {
        Some(function) if function.is_callable() => {
            format!("function {}", value::text(&value::get(&function, "name", cx)?, cx)?)
        }
        Some(object) => {
            format!("an instance of {}", class_name(&object, cx)?.as_deref().unwrap_or("Object"))
        }
        None if got.is_null_or_undefined() => primitive(got),
        None => {
            let long = got.as_string().filter(|text| text.len() > 28);
            let cut = long.map(|text| {
                text.to_std_string_lossy().chars().take(25).collect::<String>() + "..."
            });
            let shown = cut.map_or_else(|| got.clone(), |cut| value::string(&cut));
            format!("type {} ({})", got.type_of(), primitive(&shown))
        }
    };
    let message = format!("The \"{name}\" argument must be {wanted}. Received {received}");
    Ok(coded(JsNativeError::typ(), "ERR_INVALID_ARG_TYPE", message, cx))
}

pub fn expect_function(name: &str, got: &JsValue, cx: &mut Context) -> JsResult<JsObject> {
    match got.as_callable() {
        Some(function) => Ok(function),
        None => Err(throw(wrong_type(name, "of type function", got, cx)?)),
    }
}
