//! What a watched run reports.

use rquickjs::{Ctx, Object, Result, Value};

pub type Tag = u32;
pub enum Kind {
    Microtask,
    Observer,
}
pub enum Waiter {
    Unseen,
}
pub fn install(ctx: &Ctx) -> Result<()> {
    crate::engine::reactions::follow(ctx)
}
pub fn add_probes(probes: &Object) -> Result<()> {
    let source = "(p) => Object.assign(p, { enter: () => 1, leave() {}, at() {}, caught() {}, suspend: (s, f, v) => v, resume: (s, f, v) => v, call: (s, v) => v, named: (s, v) => v })";
    probes.ctx().eval::<rquickjs::Function, _>(source)?.call((probes.clone(),))
}
pub fn stopped(_: &str) {}
pub fn source(_: &str, _: &str, _: bool) {}
pub fn callback_ends(_: &Ctx) {}
pub fn skip_markers(_: &Ctx) {}
pub fn settled(_: &Value) {}
pub fn microtask(_: &Ctx, _: Kind, _: &str) -> Tag {
    0
}
pub fn job(_: &Ctx, run: impl FnOnce() -> Result<()>) -> Result<()> {
    run()
}
pub fn reaction_runs(_: &Ctx, _: Tag, _: Option<&Value>) {}
pub fn unseen<T>(_: &Ctx, work: impl FnOnce() -> T) -> T {
    work()
}
pub fn then<'js>(
    _: &Ctx<'js>,
    _: &Value<'js>,
    _: &[Value<'js>; 2],
    attach: impl FnOnce(Tag) -> Result<Value<'js>>,
) -> Result<Value<'js>> {
    attach(0)
}
pub fn wait<'js>(
    _: &Ctx<'js>,
    _: &Value<'js>,
    _: Waiter,
    convert: impl FnOnce() -> Result<Value<'js>>,
) -> Result<(Value<'js>, Tag)> {
    Ok((convert()?, 0))
}
