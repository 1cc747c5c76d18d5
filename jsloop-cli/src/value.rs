//! Short ways to say common things to the engine.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::object::builtins::{JsArray, JsFunction};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};

/// A host function: `this`, the arguments and the engine.
pub type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

pub fn string(text: &str) -> JsValue {
    JsString::from(text).into()
}

/// JavaScript's conversion to a string.
pub fn text(value: &JsValue, cx: &mut Context) -> JsResult<String> {
    Ok(value.to_string(cx)?.to_std_string_lossy())
}

pub fn get(object: &JsObject, name: &str, cx: &mut Context) -> JsResult<JsValue> {
    object.get(JsString::from(name), cx)
}

/// A property's descriptor, read without running any of the program's code.
pub fn own(object: &JsObject, key: impl Into<PropertyKey>) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(&key.into())
}

/// The value of an own data property.
pub fn own_value(object: &JsObject, name: &str) -> Option<JsValue> {
    own(object, JsString::from(name))?.value().cloned()
}

/// Adds a property as an assignment would.
pub fn define(object: &JsObject, name: &str, value: impl Into<JsValue>) {
    object.insert_property(JsString::from(name), data(value).enumerable(true));
}

/// Adds a property that listings skip, as a built-in method is.
pub fn hide(object: &JsObject, key: impl Into<PropertyKey>, value: impl Into<JsValue>) {
    object.insert_property(key, data(value).enumerable(false));
}

/// Adds a getter and a setter that listings skip.
pub fn define_accessor(
    object: &JsObject,
    name: &str,
    get: impl Into<JsValue>,
    set: impl Into<JsValue>,
) {
    let property =
        PropertyDescriptor::builder().get(get).set(set).enumerable(false).configurable(true);
    object.insert_property(JsString::from(name), property);
}

/// `object` and then its prototypes.
pub fn chain(object: &JsObject) -> impl Iterator<Item = JsObject> + use<> {
    std::iter::successors(Some(object.clone()), JsObject::prototype)
}

/// A host function that is also given a value of its own, such as the built-in that it wraps.
pub type Wrapper = fn(&JsValue, &[JsValue], &JsValue, &mut Context) -> JsResult<JsValue>;

/// Replaces a built-in method with `wrapper`, which is given the original.
pub fn wrap_method(
    holder: &JsObject,
    name: &str,
    wrapper: Wrapper,
    cx: &mut Context,
) -> JsResult<()> {
    let original = get(holder, name, cx)?;
    let length = get(&original.to_object(cx)?, "length", cx)?.to_length(cx)?;
    let body = NativeFunction::from_copy_closure_with_captures(wrapper, original);
    let method = FunctionObjectBuilder::new(cx.realm(), body)
        .name(JsString::from(name))
        .length(length as usize);
    hide(holder, JsString::from(name), method.build());
    Ok(())
}

fn data(value: impl Into<JsValue>) -> boa_engine::property::PropertyDescriptorBuilder {
    PropertyDescriptor::builder().value(value).writable(true).configurable(true)
}

pub fn function(name: &str, body: NativeFunction, cx: &Context) -> JsFunction {
    FunctionObjectBuilder::new(cx.realm(), body).name(JsString::from(name)).build()
}

/// An empty object that prints as one of the class `name`.
pub fn instance_of(name: &str, cx: &Context) -> JsObject {
    let class = function(name, NativeFunction::from_fn_ptr(|_, _, _| Ok(JsValue::undefined())), cx);
    let prototype = JsObject::with_object_proto(cx.intrinsics());
    define(&class, "prototype", prototype.clone());
    define(&prototype, "constructor", class);
    let copy = JsObject::with_null_proto();
    copy.set_prototype(Some(prototype));
    copy
}

/// A host function that may also be used with `new`, when its `this` is `new.target`.
pub fn constructor(name: &str, length: usize, body: NativeFunction, cx: &Context) -> JsFunction {
    let builder = FunctionObjectBuilder::new(cx.realm(), body).name(JsString::from(name));
    builder.length(length).constructor(true).build()
}

pub fn define_functions(object: &JsObject, functions: &[(&str, Native)], cx: &Context) {
    for (name, body) in functions {
        define(object, name, function(name, NativeFunction::from_fn_ptr(*body), cx));
    }
}

pub fn hide_functions(object: &JsObject, functions: &[(&str, Native)], cx: &Context) {
    for (name, body) in functions {
        hide(object, JsString::from(*name), function(name, NativeFunction::from_fn_ptr(*body), cx));
    }
}

/// Of the functions written in JavaScript, only a class has a read-only `prototype`.
pub fn is_class(function: &JsObject) -> bool {
    let prototype = own(function, JsString::from("prototype"));
    function.is::<OrdinaryFunction>() && prototype.is_some_and(|it| it.writable() == Some(false))
}

/// Calls `callee`, which throws if it is no function.
pub fn call(
    callee: &JsValue,
    this: &JsValue,
    args: &[JsValue],
    cx: &mut Context,
) -> JsResult<JsValue> {
    callee.to_object(cx)?.call(this, args, cx)
}

pub fn call_method(
    object: &JsObject,
    name: &str,
    args: &[JsValue],
    cx: &mut Context,
) -> JsResult<JsValue> {
    call(&get(object, name, cx)?, &object.clone().into(), args, cx)
}

pub fn array(items: impl IntoIterator<Item = JsValue>, cx: &mut Context) -> JsValue {
    JsArray::from_iter(items, cx).into()
}

/// The items of an array.
pub fn items(array: &JsObject, cx: &mut Context) -> JsResult<Vec<JsValue>> {
    let length = get(array, "length", cx)?.to_length(cx)?;
    (0..length).map(|index| array.get(index, cx)).collect()
}
