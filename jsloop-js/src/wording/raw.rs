//! The one call into QuickJS here for which rquickjs has no safe form.
#![allow(unsafe_code)]

use rquickjs::{Value, qjs};

/// Lets a `catch` take an error that the engine made to pass every one.
pub fn make_catchable(error: Value<'_>) {
    // SAFETY: a `Value` keeps its context alive, and the engine only borrows the error.
    unsafe { qjs::JS_ClearUncatchableError(error.ctx().as_raw().as_ptr(), error.as_raw()) }
}
