use rquickjs::{Ctx, Result, Value};
pub fn inspect(_: &Ctx, value: &Value) -> Result<String> {
    crate::value::text(value)
}
pub fn preview(_: &Ctx, value: &Value) -> Result<String> {
    Ok(value.type_name().to_owned())
}
