use crate::engine::{State, callback, source};
use crate::{Options, Program, rewrite::Kind};
pub fn install(_: &rquickjs::Ctx) -> rquickjs::Result<()> {
    Ok(())
}
pub fn is_module(_: &Program, _: &Options) -> bool {
    false
}
pub fn start(state: &std::rc::Rc<State>) -> Result<(), jsloop::Error> {
    callback::enter(state, |ctx| {
        let script = source::compile(
            ctx,
            &state.program.name,
            &state.program.source,
            Kind::CommonJs,
            false,
        )?;
        source::evaluate(ctx, &script)?.get::<rquickjs::Function>()?.call(())
    })
}
