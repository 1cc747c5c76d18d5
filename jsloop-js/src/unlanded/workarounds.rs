pub fn install(
    _: &rquickjs::Ctx,
    _: std::rc::Rc<crate::rewrite::Scripts>,
    _: rquickjs::Object,
) -> rquickjs::Result<()> {
    Ok(())
}
