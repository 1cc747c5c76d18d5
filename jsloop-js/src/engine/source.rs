//! The program's files: compiling them, and turning the engine's places into the user's.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Mutex;

use jsloop::Position;
use jsloop::embed::watch;
use rquickjs::function::Constructor;
use rquickjs::module::Declared;
use rquickjs::{Ctx, Module, Object, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub use super::jobs::watch_module;
use super::raw;
use super::state::{State, state};
use crate::program::{MAX_SOURCE_BYTES, Place, too_long};
use crate::rewrite::{self, Kind, Script};
use crate::value;

#[derive(Default)]
pub struct Files {
    /// The text that the user knows each file by.
    texts: RefCell<FxHashMap<&'static str, String>>,
    /// The file of each script, under its index.
    names: RefCell<FxHashMap<usize, &'static str>>,
    /// What the engine calls each script whose insides are shown.
    shown: RefCell<FxHashSet<String>>,
    has_run: Cell<bool>,
}

/// Says what text views and messages show for the file `name`, where that is not the text that will
/// be compiled: TypeScript with its types, or the page around a script.
pub fn show(ctx: &Ctx, name: &str, text: &str) {
    state(ctx).add_file(name, text, false);
}

/// Prepares a file for the engine, or throws a `SyntaxError` that knows its place. The insides of a
/// file that `is_folded` are not shown in explanations.
pub fn compile(
    ctx: &Ctx,
    name: &str,
    text: &str,
    kind: Kind,
    is_folded: bool,
) -> Result<Rc<Script>> {
    let state = state(ctx);
    if text.len() > MAX_SOURCE_BYTES {
        return Err(state.stop(ctx, super::Stop::Refused(too_long(name))));
    }
    state.add_file(name, text, is_folded);
    let add = if is_folded { rewrite::Scripts::add_folded } else { rewrite::Scripts::add };
    let script = add(&state.scripts, name, text, kind).map_err(|refusal| {
        syntax_error(ctx, name, &refusal.message, refusal.line, refusal.column)
    })?;
    if !is_folded {
        state.files.shown.borrow_mut().insert(script.engine_name().to_owned());
    }
    Ok(script)
}

/// Runs a classic script. For CommonJS, the result is the function that wraps it.
pub fn evaluate<'js>(ctx: &Ctx<'js>, script: &Script) -> Result<Value<'js>> {
    state(ctx).files.has_run.set(true);
    raw::evaluate(ctx, script.engine_name(), script.code())
}

/// Makes an ES module, which has yet to be evaluated.
pub fn declare<'js>(ctx: &Ctx<'js>, script: &Script) -> Result<Module<'js, Declared>> {
    Module::declare(ctx.clone(), script.engine_name(), script.code())
}

/// Throws a `SyntaxError` about a place in the file `name`.
pub fn syntax_error(
    ctx: &Ctx,
    name: &str,
    message: &str,
    line: u32,
    column: u32,
) -> rquickjs::Error {
    let state = state(ctx);
    let message = message.strip_prefix("SyntaxError: ").unwrap_or(message);
    let make = || {
        let class: Constructor = state.error_class(ctx, "SyntaxError")?;
        let error: Object = class.construct((message,))?;
        let stack = format!("SyntaxError: {message}\n    at {name}:{line}:{column}");
        value::hide(&error, "stack", stack)?;
        state.note_load_error(Position { file: interned(name), line, column }, &error);
        Ok(error.into_value())
    };
    make().map_or_else(|error| error, |error| ctx.throw(error))
}

/// Says that the `error` being thrown is about `place`, where no code is running: an `import`.
pub fn blame(ctx: &Ctx, error: rquickjs::Error, place: &rewrite::Place) -> rquickjs::Error {
    if !error.is_exception() {
        return error;
    }
    let (state, thrown) = (state(ctx), ctx.catch());
    if thrown.is_object() && !state.is_load_error(&thrown) {
        state.note_load_error(state.position(place), &thrown);
    }
    ctx.throw(thrown)
}

impl State {
    fn add_file(&self, name: &str, text: &str, is_folded: bool) {
        self.files.texts.borrow_mut().entry(interned(name)).or_insert_with(|| {
            watch::source(name, text, is_folded.then(|| package_of(name)));
            text.to_owned()
        });
    }

    /// Whether the script that the engine calls `name` is the program's own, and not part of the host
    /// or of a package.
    pub fn is_shown(&self, name: &str) -> bool {
        self.files.shown.borrow().contains(name)
    }

    pub(super) fn note_module_run(&self) {
        self.files.has_run.set(true);
    }

    /// Whether any of the program's files has begun to run.
    pub fn has_run(&self) -> bool {
        self.files.has_run.get()
    }

    /// The start of the program's own file.
    pub fn start_position(&self) -> Position {
        Position { file: interned(&self.program.name), line: 1, column: 1 }
    }

    /// A place as the loop knows it.
    pub fn position(&self, place: &rewrite::Place) -> Position {
        let mut names = self.files.names.borrow_mut();
        let file = names.entry(place.script.index).or_insert_with(|| interned(&place.script.name));
        Position { file, line: place.line, column: place.column }
    }

    /// A place as messages show it.
    pub fn place(&self, Position { file, line, column }: Position) -> Place {
        let texts = self.files.texts.borrow();
        let text = texts.get(file).unwrap_or(&self.program.source);
        let mut lines = text.split(['\n', '\r', '\u{2028}', '\u{2029}']);
        let text = lines.nth(line.saturating_sub(1) as usize).unwrap_or_default().to_owned();
        Place { file: file.to_owned(), line, column, text }
    }
}

/// `@scope/tool` for `node_modules/@scope/tool/index.js`.
fn package_of(file: &str) -> &str {
    let inside = file.rsplit("node_modules").next().unwrap_or(file).trim_start_matches(['/', '\\']);
    let mut ends = inside.match_indices(['/', '\\']).map(|(end, _)| end);
    &inside[..ends.nth(usize::from(inside.starts_with('@'))).unwrap_or(inside.len())]
}

/// The loop wants file names that last for ever, so each is kept once.
pub fn interned(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    names.get(name).copied().unwrap_or_else(|| {
        let name = String::leak(name.to_owned());
        names.insert(name);
        name
    })
}
