//! Short ways to say common things to the engine. None runs the program's code unless it says so.

use rquickjs::function::{Args, IntoArgs, IntoJsFunc};
use rquickjs::object::Property;
use rquickjs::{Coerced, Ctx, Function, IntoAtom, IntoJs, Object, Result, Value};

use crate::engine::raw;

/// A value that Rust keeps between callbacks, such as a `Kept<Function<'static>>`.
pub type Kept<T> = rquickjs::Persistent<T>;

/// The value that was kept.
pub fn restore<'js>(ctx: &Ctx<'js>, kept: &Kept<Value<'static>>) -> Value<'js> {
    kept.clone().restore(ctx).expect("a run has one runtime")
}

pub fn undefined<'js>(ctx: &Ctx<'js>) -> Value<'js> {
    Value::new_undefined(ctx.clone())
}

pub fn string<'js>(ctx: &Ctx<'js>, text: &str) -> Result<Value<'js>> {
    text.into_js(ctx)
}

/// A string's text, with U+FFFD for a lone surrogate.
pub fn lossy(string: &rquickjs::String) -> String {
    let units = || crate::inspect::raw::units(string).unwrap_or_default();
    string.to_string().unwrap_or_else(|_| String::from_utf16_lossy(&units()))
}

/// JavaScript's conversion to a string, which may run the program's code.
pub fn text(value: &Value) -> Result<String> {
    Ok(lossy(&value.get::<Coerced<rquickjs::String>>()?.0))
}

/// `object` and then its prototypes, up to the first proxy.
pub fn chain<'js>(object: &Object<'js>) -> impl Iterator<Item = Object<'js>> + use<'js> {
    let plain = |object: Option<Object<'js>>| object.filter(|object| !object.is_proxy());
    std::iter::successors(plain(Some(object.clone())), move |link| plain(link.get_prototype()))
}

/// The value of an own data property.
pub fn own_value<'js>(object: &Object<'js>, name: &str) -> Option<Value<'js>> {
    raw::own_property(object, name)?
}

/// What `object[name]` is, unless a getter or a proxy would decide that.
pub fn inherited_value<'js>(object: &Object<'js>, name: &str) -> Option<Value<'js>> {
    chain(object).find_map(|link| raw::own_property(&link, name))?
}

/// Adds a property as an assignment would, but without running a setter.
pub fn define<'js>(object: &Object<'js>, name: &str, value: impl IntoJs<'js>) -> Result<()> {
    object.prop(name, Property::from(value).writable().configurable().enumerable())
}

/// Adds a property that listings skip, as a built-in method is.
pub fn hide<'js>(
    object: &Object<'js>,
    key: impl IntoAtom<'js>,
    value: impl IntoJs<'js>,
) -> Result<()> {
    object.prop(key, Property::from(value).writable().configurable())
}

/// A native function with a name.
pub fn function<'js, P>(
    ctx: &Ctx<'js>,
    name: &str,
    body: impl IntoJsFunc<'js, P> + 'js,
) -> Result<Function<'js>> {
    Function::new(ctx.clone(), body)?.with_name(name)
}

/// `object[name](...args)`, which runs the program's code if that is what it finds.
pub fn call_method<'js>(
    object: &Object<'js>,
    name: &str,
    args: impl IntoArgs<'js>,
) -> Result<Value<'js>> {
    let mut all = Args::new(object.ctx().clone(), args.num_args());
    all.this(object.clone())?;
    args.into_args(&mut all)?;
    object.get::<_, Function>(name)?.call_arg(all)
}

/// The name of a function, if it has one.
pub fn function_name(function: &Value) -> Option<String> {
    non_empty(own_value(function.as_object()?, "name"))
}

/// A thrown value in a few words, such as `TypeError: x is not a function`.
pub fn summary(value: &Value) -> String {
    let Some(object) = value.as_object() else {
        return match value.as_string() {
            Some(text) => lossy(text),
            None => crate::inspect::preview(value).unwrap_or_default(),
        };
    };
    let [name, message] = ["name", "message"].map(|key| non_empty(inherited_value(object, key)));
    match (name, message) {
        (Some(name), Some(message)) => format!("{name}: {message}"),
        (name, message) => name.or(message).unwrap_or_else(|| "an object".to_owned()),
    }
}

fn non_empty(value: Option<Value>) -> Option<String> {
    Some(lossy(value?.as_string()?)).filter(|text| !text.is_empty())
}
