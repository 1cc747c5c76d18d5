//! The errors that native functions throw. `js/errors.js` has Node's words for them.

use rquickjs::function::IntoArgs;
use rquickjs::{Ctx, Error, Function, Result, Value};

use super::library::invoke;
pub use crate::engine::unsupported;
use crate::value;

/// Throws an error of the built-in `class`, with one of Node's `code`s.
pub fn coded(ctx: &Ctx, class: &str, code: &str, message: impl AsRef<str>) -> Error {
    match ctx.globals().get::<_, Value>(class) {
        Ok(class) => throw(ctx, "errors.coded", (class, code, message.as_ref())),
        Err(error) => error,
    }
}

/// Throws for the argument `name`. `wanted` completes "must be", as in "of type number".
pub fn wrong_type<'js>(ctx: &Ctx<'js>, name: &str, wanted: &str, got: &Value<'js>) -> Error {
    throw(ctx, "errors.wrongType", (name, wanted, got.clone()))
}

/// The argument `name`, which must be a function.
pub fn expect_function<'js>(name: &str, got: &Value<'js>) -> Result<Function<'js>> {
    got.as_function().cloned().ok_or_else(|| wrong_type(got.ctx(), name, "of type function", got))
}

/// A function or class that is refused as `what` when it is used.
pub fn unsupported_function<'js>(ctx: &Ctx<'js>, name: &str, what: &str) -> Result<Function<'js>> {
    invoke(ctx, "define.refusal", (name, value::string(ctx, what)?))?.get()
}

/// Throws what the function at `path` makes.
fn throw<'js>(ctx: &Ctx<'js>, path: &str, args: impl IntoArgs<'js>) -> Error {
    invoke(ctx, path, args).map_or_else(|error| error, |error| ctx.throw(error))
}
