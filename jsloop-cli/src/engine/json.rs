//! V8's messages for bad JSON and for circular data. The engine does the work, and only once it has
//! failed is the input examined again to say why.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};

use super::json_syntax::mistake;
use crate::inspect::class_name;
use crate::value::{call, own, wrap_method};

pub fn install(cx: &mut Context) -> JsResult<()> {
    let json = cx.intrinsics().objects().json();
    wrap_method(&json, "parse", parse, cx)?;
    wrap_method(&json, "stringify", stringify, cx)
}

fn parse(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    let text = args.get_or_undefined(0).to_string(cx)?;
    call(original, this, &[text.clone().into(), args.get_or_undefined(1).clone()], cx).map_err(
        |error| {
            // Sound text means that the reviver threw.
            mistake(&text.to_std_string_lossy())
                .map_or(error, |why| JsNativeError::syntax().with_message(why).into())
        },
    )
}

fn stringify(
    this: &JsValue,
    args: &[JsValue],
    original: &JsValue,
    cx: &mut Context,
) -> JsResult<JsValue> {
    call(original, this, args, cx).map_err(|error| {
        if error.as_native().is_none_or(|native| native.message() != "cyclic object value") {
            return error;
        }
        let mut message = "Converting circular structure to JSON".to_owned();
        let mut path = Vec::new();
        if find_cycle(args.get_or_undefined(0), String::new(), &mut path) {
            message += &describe_cycle(&path, cx);
        }
        JsNativeError::typ().with_message(message).into()
    })
}

/// On success, `path` ends with an object that it already holds. Each has the key that led to it.
fn find_cycle(value: &JsValue, key: String, path: &mut Vec<(String, JsObject)>) -> bool {
    let Some(object) = value.as_object().filter(|it| !it.is_callable()) else { return false };
    let is_repeat = path.iter().any(|(_, earlier)| *earlier == object);
    path.push((key, object.clone()));
    let held = object.borrow();
    let indices = held.properties().index_property_keys().map(PropertyKey::from);
    let keys: Vec<PropertyKey> = indices.chain(held.shape().keys()).collect();
    drop(held);
    let found = is_repeat
        || keys.into_iter().any(|key| {
            let name = match &key {
                PropertyKey::Index(index) => format!("index {}", index.get()),
                _ => format!("property '{key}'"),
            };
            let property = own(&object, key).filter(|it| it.expect_enumerable());
            property.is_some_and(|it| it.value().is_some_and(|value| find_cycle(value, name, path)))
        });
    if !found {
        path.pop();
    }
    found
}

fn describe_cycle(path: &[(String, JsObject)], cx: &mut Context) -> String {
    let Some(((closing, repeated), before)) = path.split_last() else { return String::new() };
    let circle: Vec<_> = before.iter().skip_while(|(_, object)| object != repeated).collect();
    let mut text = String::new();
    for (index, (key, object)) in circle.iter().enumerate() {
        let class = class_name(object, cx).ok().flatten().unwrap_or_else(|| "Object".to_owned());
        text += &match index {
            0 => format!("\n    --> starting at object with constructor '{class}'"),
            _ if index == 1 || index + 1 == circle.len() => {
                format!("\n    |     {key} -> object with constructor '{class}'")
            }
            2 => "\n    |     ...".to_owned(),
            _ => String::new(),
        };
    }
    text + &format!("\n    --- {closing} closes the circle")
}
