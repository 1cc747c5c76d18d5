//! The global object as a window: its names for itself and for elements, its errors, its dialogs.

use std::cell::OnceCell;
use std::rc::Rc;

use jsloop::embed::watch;
use jsloop::{Error, Stream, process};
use rquickjs::atom::PredefinedAtom;
use rquickjs::function::Func;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, Object, Result, Value};

use super::names::WINDOW;
use crate::engine::callback::{self, Origin};
use crate::engine::{self, State, state, touch};
use crate::host::invoke;
use crate::inspect;
use crate::value::{self, Kept, define, hide};

/// The object behind the window that has a property for each element's id. A variable of the same
/// name hides it, since that is a property of the window itself.
#[derive(Default)]
struct NamedElements(OnceCell<Kept<Object<'static>>>);

/// Makes the global object a window.
pub fn install(ctx: &Ctx) -> Result<()> {
    let (window, named) = (ctx.globals(), Object::new(ctx.clone())?);
    WINDOW.iter().try_for_each(|name| define(&window, name, window.clone()))?;
    // The page has no frames, and no other window opened it.
    define(&window, "length", 0)?;
    define(&window, "closed", false)?;
    define(&window, "opener", rquickjs::Null)?;
    define(&window, "isSecureContext", true)?;
    hide(&window, PredefinedAtom::SymbolToStringTag, "Window")?;
    window.set_prototype(Some(&named))?;
    state(ctx).part::<NamedElements>().0.get_or_init(|| Kept::save(ctx, named));
    if state(ctx).program.is_html() { Ok(()) } else { name_element(ctx, "button".into()) }
}

/// Lets the program use an element's id as a variable.
pub fn name_element<'js>(ctx: &Ctx<'js>, id: String) -> Result<()> {
    let Some(named) = state(ctx).part::<NamedElements>().0.get().cloned() else { return Ok(()) };
    let named = named.restore(ctx)?;
    if named.contains_key(&*id)? {
        return Ok(());
    }
    let (to_read, to_write) = (id.clone(), id.clone());
    let get = move |ctx: Ctx<'js>| invoke(&ctx, "document.namedElement", (&*to_read,));
    let set = move |ctx: Ctx<'js>, value: Value<'js>| define(&ctx.globals(), &to_write, value);
    named.prop(id, Accessor::new(get, set).configurable())
}

/// Makes uncaught errors and rejections the window's events.
pub fn report_errors(state: &Rc<State>) {
    let to = |path: &'static str| {
        let state = state.clone();
        move |error: Error| {
            let thrown = state.report(&error);
            state.arrive(error.position());
            let origin = callback::enter(&state, Origin::here)?;
            callback::fire(&state, &origin, |ctx| {
                invoke(ctx, path, (thrown.value(ctx), thrown.promise(ctx)))
            })
        }
    };
    process::on_uncaught_exception(to("window.uncaught"));
    process::on_unhandled_rejection(to("window.unhandled"));
    process::on_rejection_handled(to("window.handled"));
}

pub fn natives(host: &Object) -> Result<()> {
    let options = &state(host.ctx()).options;
    host.set("confirmAnswer", options.confirm)?;
    host.set("promptAnswer", options.prompt.clone())?;
    host.set("alert", Func::from(alert))?;
    host.set("originOf", Func::from(origin_of))?;
    host.set("printUncaught", Func::from(print_uncaught))
}

fn alert<'js>(ctx: Ctx<'js>, text: Value<'js>) -> Result<()> {
    let line = value::text(&text)? + "\n";
    touch(&ctx)?;
    watch::alert();
    engine::print(&ctx, Stream::Stdout, &line)
}

/// The fields of an `ErrorEvent` that say where `error` came from.
fn origin_of<'js>(ctx: Ctx<'js>, error: Value<'js>) -> Result<Object<'js>> {
    let fields = Object::new(ctx.clone())?;
    if let Some(place) = state(&ctx).origin(&ctx, &error) {
        fields.set("filename", place.file)?;
        fields.set("lineno", place.line)?;
        fields.set("colno", place.column)?;
    }
    Ok(fields)
}

/// Prints an error that the page carries on after, unless it is `silenced`. If jsloop's own lack
/// caused it, the run ends all the same.
fn print_uncaught<'js>(
    ctx: Ctx<'js>,
    heading: String,
    error: Value<'js>,
    silenced: bool,
) -> Result<()> {
    let state = state(&ctx);
    if state.first_unsupported(&ctx).is_some() {
        state.survive(&ctx, &error);
    } else if !silenced {
        let excerpt = state.origin(&ctx, &error).map(|place| place.excerpt()).unwrap_or_default();
        let shown = inspect::format(&ctx, std::slice::from_ref(&error))?;
        engine::print(&ctx, Stream::Stderr, &format!("{excerpt}{heading} {shown}\n"))?;
        state.survive(&ctx, &error);
    }
    touch(&ctx).map(drop)
}
