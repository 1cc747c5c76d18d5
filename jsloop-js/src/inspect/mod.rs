//! How does `console.log` turn a value into text?
//!
//! As Node's `util.inspect` does. `shape` decides how an object opens and what it holds, `walk`
//! visits the contents, and `layout` breaks the result into lines. `format` handles `%s` and its kin.

mod base;
mod colour;
mod format;
mod hidden;
mod layout;
mod names;
mod options;
mod primitive;
pub mod raw;
mod shape;
mod table;
mod walk;

use rquickjs::function::{Func, Opt, Rest};
use rquickjs::{Coerced, Ctx, Function, Object, Result, Value};

pub use format::format;
pub use hidden::install;
pub use options::Options;
pub use table::table;
pub use walk::inspect_with;

use crate::value;

/// A value as `util.inspect` shows it.
pub fn inspect<'js>(ctx: &Ctx<'js>, value: &Value<'js>) -> Result<String> {
    inspect_with(value, Options::current(ctx)?)
}

/// A value in a few words, found without running any of the program's code.
pub fn preview(value: &Value) -> Result<String> {
    const LONGEST: usize = 60;
    let mut text = inspect_with(value, Options::preview())?;
    if let Some((end, _)) = text.char_indices().nth(LONGEST) {
        text.replace_range(end.., "…");
    }
    Ok(text.replace('\n', " "))
}

/// What the host's scripts need for `util`.
pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    let ctx = host.ctx();
    let plain = |ctx: Ctx<'js>, args: Rest<Value<'js>>| format(&ctx, &args);
    let with_options = |ctx: Ctx<'js>, options: Value<'js>, args: Rest<Value<'js>>| {
        format::format_with(&args, &Options::current(&ctx)?.with(&options)?)
    };
    let class_name = |object: Object<'js>| names::class_name(&object);
    let named_keys = |ctx: Ctx<'js>, list: Object<'js>| {
        names::listed_keys(&list, true, &Options::current(&ctx)?)
    };
    host.set("inspect", inspect_function(ctx)?)?;
    host.set("format", value::function(ctx, "format", plain)?)?;
    host.set("formatWithOptions", Func::from(with_options))?;
    host.set("inspectDefaults", Func::from(options::defaults_object))?;
    host.set("custom", hidden::custom_symbol(ctx)?)?;
    host.set("className", Func::from(class_name))?;
    host.set("namedKeys", Func::from(named_keys))?;
    host.set("kindOf", Func::from(|value: Value| value.as_object().map(raw::kind)))
}

/// `util.inspect` itself.
fn inspect_function<'js>(ctx: &Ctx<'js>) -> Result<Function<'js>> {
    let inspect = |ctx: Ctx<'js>, value: Opt<Value<'js>>, rest: Rest<Value<'js>>| {
        let mut options = Options::current(&ctx)?;
        // The older form is inspect(value, showHidden, depth, colors).
        for (index, given) in rest.iter().enumerate().rev().filter(|it| !it.1.is_undefined()) {
            match index {
                0 if given.is_bool() => options.show_hidden = given.get()?,
                0 => options = options.with(given)?,
                1 => options.depth = given.as_number().unwrap_or(f64::INFINITY),
                2 => options.colors = given.get::<Coerced<bool>>()?.0,
                _ => {}
            }
        }
        inspect_with(&value.0.unwrap_or_else(|| Value::new_undefined(ctx)), options)
    };
    value::function(ctx, "inspect", inspect)?.with_length(2)
}
