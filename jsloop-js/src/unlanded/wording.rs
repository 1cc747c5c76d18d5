use crate::rewrite::Place;
use rquickjs::{Ctx, Value};
pub struct Frame {
    pub function: String,
    pub place: Place,
}
pub fn origin(_: &Ctx, _: &Value) -> Option<Place> {
    None
}
pub fn stack(_: &Ctx) -> Vec<Frame> {
    Vec::new()
}
