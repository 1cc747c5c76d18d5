//! Gives errors V8's words and V8's `stack`, since those are what people search for.
//!
//! The engine calls a hook as it makes each error, before the program can see it (`stack.js`). The
//! hook learns which calls are under way and where each one stands (`frames`). From the innermost
//! position and from what the rewriter noted about it (`failure`), the message is reworded. Those
//! that need no more than a value are in a table (`messages`).

mod failure;
mod frames;
mod json;
mod messages;
mod raw;
mod spelling;
mod values;

use rquickjs::{Ctx, Function, Object, Result, Value};

pub use self::frames::{origin, stack};
use crate::value::lossy;

/// Adds the functions that the scripts of this folder call.
pub(crate) fn install<'js>(ctx: &Ctx<'js>, kit: &Object<'js>) -> Result<()> {
    let json_mistake = |text: rquickjs::String| json::mistake(&lossy(&text));
    kit.set("jsonMistake", Function::new(ctx.clone(), json_mistake)?)?;
    kit.set("trace", Function::new(ctx.clone(), frames::trace)?)?;
    kit.set("quoted", Function::new(ctx.clone(), |it: Value| values::quoted(&it))?)?;
    kit.set("typed", Function::new(ctx.clone(), |it: Value| values::typed(&it))?)?;
    kit.set("className", Function::new(ctx.clone(), |it: Object| values::class_name(&it))?)?;
    kit.set("makeCatchable", Function::new(ctx.clone(), raw::make_catchable)?)?;
    kit.set("isProxy", Function::new(ctx.clone(), |it: Value| it.is_proxy())?)?;
    kit.set("isConstructor", Function::new(ctx.clone(), |it: Value| it.is_constructor())?)
}
