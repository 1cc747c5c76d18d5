//! Running the page's scripts. `js/loading.js` decides when each one runs.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use jsloop::Error;
use jsloop::embed::{self, Latency, Position};
use rquickjs::convert::List;
use rquickjs::function::Func;
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::document::Page;
use super::nodes::Text;
use super::tree::Handle;
use crate::engine::callback::{self, Callback, Origin};
use crate::engine::{State, source, state};
use crate::host::invoke;
use crate::node::modules::{self, ModuleId};
use crate::rewrite::{self, Kind, Script};

/// How long a script's file takes to arrive: after a 0 ms timer, and before most others.
const FETCH_TIME: Duration = Duration::from_millis(2);

#[derive(Default)]
struct Loading {
    /// Whether the program has a listener or a script that waits for the end of the loading.
    is_noticed: Cell<bool>,
    /// `document.readyState`, once it is no longer "loading".
    ready_state: RefCell<Option<String>>,
}

/// Runs the first task of the page.
pub fn start(state: &Rc<State>) -> std::result::Result<(), Error> {
    let program = &state.program;
    if program.is_html() {
        let origin = callback::enter(state, Origin::here)?;
        return callback::fire(state, &origin, |ctx| {
            source::show(ctx, &program.name, &program.source);
            invoke(ctx, "loading.parse", ())
        });
    }
    if state.is_watched {
        Page::of(state).paint();
    }
    callback::enter(state, |ctx| end_later(ctx.clone()))?;
    match callback::enter(state, compile_plain_script) {
        Ok(Entry::Classic(script)) => {
            callback::enter(state, |ctx| source::evaluate(ctx, &script).map(drop))
        }
        Ok(Entry::Module(module)) => callback::enter(state, |ctx| run_module(ctx, module)),
        // A page would carry on, but there is nothing else in this one.
        Err(error) => {
            embed::halt(error.clone());
            Err(error)
        }
    }
}

/// A program that has no HTML of its own.
enum Entry {
    Classic(Rc<Script>),
    Module(ModuleId),
}

/// It is a classic script, unless its extension or its syntax makes it a module.
fn compile_plain_script(ctx: &Ctx) -> Result<Entry> {
    let (state, text) = (state(ctx), modules::entry_text(ctx)?);
    let name = &state.program.name;
    if !matches!(state.program.extension(), "mjs" | "mts") {
        match source::compile(ctx, name, &text, Kind::Classic, false) {
            Err(_) if rewrite::survey(&text).needs_module => drop(ctx.catch()),
            compiled => return compiled.map(Entry::Classic),
        }
    }
    modules::load_inline(ctx, name, &text).map(Entry::Module)
}

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    let loader = Object::new(host.ctx().clone())?;
    let State { program, options, .. } = &*state(host.ctx());
    loader.set("hasOwnPage", program.is_html())?;
    loader.set("canReadFiles", !options.sandbox || options.loads_modules)?;
    loader.set("nextScript", Func::from(next_script))?;
    loader.set("write", Func::from(write))?;
    loader.set("takeParsed", Func::from(take_parsed))?;
    loader.set("paint", Func::from(|ctx: Ctx| Page::of(&state(&ctx)).paint()))?;
    loader.set("lineOf", Func::from(line_of))?;
    loader.set("arriveAt", Func::from(arrive_at))?;
    loader.set("runInline", Func::from(run_inline))?;
    loader.set("readFile", Func::from(read_file))?;
    loader.set("fetch", Func::from(fetch))?;
    loader.set("endLater", Func::from(end_later))?;
    let loading = |ctx: &Ctx| state(ctx).part::<Loading>();
    loader.set("notice", Func::from(move |ctx: Ctx| loading(&ctx).is_noticed.set(true)))?;
    let ready_state = move |ctx: Ctx| loading(&ctx).ready_state.borrow().clone();
    loader.set("readyState", Func::from(ready_state))?;
    let set_ready_state =
        move |ctx: Ctx, it: String| drop(loading(&ctx).ready_state.replace(Some(it)));
    loader.set("setReadyState", Func::from(set_ready_state))?;
    host.set("loader", loader)
}

/// Queues the task that fires `DOMContentLoaded` and `load`.
fn end_later(ctx: Ctx) -> Result<()> {
    let (state, origin) = (state(&ctx), Origin::here(&ctx)?);
    let loading = state.part::<Loading>();
    let is_noticed = {
        let loading = loading.clone();
        move || loading.is_noticed.get()
    };
    embed::page::post_load_task("DOMContentLoaded and load", is_noticed, move || {
        if loading.is_noticed.get() {
            return callback::fire(&state, &origin, |ctx| invoke(ctx, "loading.end", ()));
        }
        loading.ready_state.replace(Some("complete".into()));
        Ok(())
    });
    Ok(())
}

/// Parses up to the end of the next script, and gives it with the line and column of its text.
fn next_script(ctx: Ctx) -> Result<Option<List<(Handle, usize, usize)>>> {
    let state = state(&ctx);
    let (page, html) = (Page::of(&state), &state.program.source);
    let script = page.parser.next_script(html).map(|(script, offset)| {
        let before = &html[..offset];
        let column = before.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
        List((page.tree.handle(script), before.matches('\n').count() + 1, column))
    });
    page.changed(&ctx, page.tree.document().id)?;
    Ok(script)
}

/// Parses written HTML up to the end of its first script, and gives that with the rest.
fn write(ctx: Ctx, html: Text) -> Result<Option<List<(Handle, String)>>> {
    let page = Page::of(&state(&ctx));
    let script = page.parser.write(&html.0);
    page.changed(&ctx, page.tree.document().id)?;
    Ok(script.map(|(script, rest)| List((page.tree.handle(script), rest.to_owned()))))
}

/// The nodes parsed since the last call: `all` of them, or those with `on…` attributes.
fn take_parsed(ctx: Ctx, all: bool) -> Vec<Handle> {
    let page = Page::of(&state(&ctx));
    let has_handler = |id| {
        let element = page.tree.get(id).element_ref();
        element.is_some_and(|it| it.attrs.iter().any(|it| it.name.local.starts_with("on")))
    };
    let added = page.parser.take_added().into_iter().filter(|&id| all || has_handler(id));
    added.map(|id| page.tree.handle(id)).collect()
}

fn line_of(ctx: Ctx, element: Handle) -> Option<u64> {
    let page = Page::of(&state(&ctx));
    page.parser.line_of(page.tree.node(element).id)
}

fn arrive_at(ctx: Ctx, line: u32) {
    let state = state(&ctx);
    state.arrive(Position { line, ..state.start_position() });
}

/// Runs a script that stands in the program's own file, at this line and column.
fn run_inline<'js>(
    ctx: Ctx<'js>,
    text: Text,
    is_module: bool,
    line: usize,
    column: usize,
) -> Result<Value<'js>> {
    let padded =
        "\n".repeat(line.saturating_sub(1)) + &" ".repeat(column.saturating_sub(1)) + &text.0;
    let name = &state(&ctx).program.name;
    if !is_module {
        return run_classic(&ctx, name, &padded);
    }
    run_module(&ctx, modules::load_inline(&ctx, name, &padded)?)?;
    Ok(Value::new_undefined(ctx))
}

fn run_classic<'js>(ctx: &Ctx<'js>, name: &str, text: &str) -> Result<Value<'js>> {
    source::evaluate(ctx, &*source::compile(ctx, name, text, Kind::Classic, false)?)
}

fn run_module(ctx: &Ctx, module: ModuleId) -> Result<()> {
    source::watch_module(ctx, modules::evaluate(ctx, module)?)
}

/// Reads the script at `src`, or throws, and gives a function that runs it.
fn read_file<'js>(ctx: Ctx<'js>, src: String, is_module: bool) -> Result<Function<'js>> {
    if is_module {
        let module = modules::load_script(&ctx, &src)?;
        return Function::new(ctx, move |ctx: Ctx<'js>| run_module(&ctx, module));
    }
    let (name, text) = modules::read_script(&ctx, &src)?;
    Function::new(ctx, move |ctx: Ctx<'js>| run_classic(&ctx, &name, &text).map(drop))
}

/// Calls `arrived` in a task, once a script's file has had time to arrive.
fn fetch<'js>(ctx: Ctx<'js>, label: String, arrived: Function<'js>) -> Result<()> {
    let arrived = Callback::new(&ctx, arrived, Vec::new())?;
    embed::request(label, Latency::Time(FETCH_TIME), move || arrived.fire());
    Ok(())
}
