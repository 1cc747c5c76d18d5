use crate::engine::State;
pub fn install(_: &rquickjs::Ctx) -> rquickjs::Result<()> {
    Ok(())
}
pub fn is_needed(_: &crate::Program) -> bool {
    false
}
pub fn start(state: &std::rc::Rc<State>) -> Result<(), jsloop::Error> {
    crate::node::start(state)
}
pub fn finish(_: &State) -> Option<String> {
    None
}
