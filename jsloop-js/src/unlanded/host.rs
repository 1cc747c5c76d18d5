use rquickjs::function::{Func, Rest};
use rquickjs::{Coerced, Ctx, Object, Result, Value};
pub fn install(ctx: &Ctx) -> Result<()> {
    let console = Object::new(ctx.clone())?;
    console.set(
        "log",
        Func::from(|ctx: Ctx, all: Rest<Coerced<String>>| {
            let words: Vec<&str> = all.iter().map(|it| it.as_str()).collect();
            crate::engine::print(&ctx, jsloop::Stream::Stdout, &(words.join(" ") + "\n"))
        }),
    )?;
    ctx.globals().set("console", console)
}
pub fn as_exception<'js>(_: &Ctx<'js>, reason: Value<'js>) -> Result<Value<'js>> {
    Ok(reason)
}
