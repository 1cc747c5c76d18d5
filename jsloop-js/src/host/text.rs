//! UTF-8, for `Buffer` and the web's encoders. The engine has base64 and hexadecimal of its own.

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result, TypedArray, Value};

use crate::inspect::raw::bytes;
use crate::value;

pub fn natives(host: &Object) -> Result<()> {
    host.set("encode", Func::from(encode))?;
    host.set("decode", Func::from(decode))?;
    host.set("isUtf8", Func::from(|array: TypedArray<u8>| str::from_utf8(&bytes(&array)).is_ok()))
}

fn encode<'js>(ctx: Ctx<'js>, text: Value<'js>) -> Result<TypedArray<'js, u8>> {
    TypedArray::new_copy(ctx, value::text(&text)?)
}

fn decode(array: TypedArray<u8>) -> String {
    String::from_utf8_lossy(&bytes(&array)).into_owned()
}
