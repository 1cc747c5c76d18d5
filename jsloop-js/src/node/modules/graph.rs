//! The ES modules of a run, and what each imports.
//!
//! A module and all that it needs are read and checked here first, so that a mistake in any of them
//! is found before one runs. Then the engine links and evaluates them in the standard's order, which
//! covers cycles and top-level `await`. What is not an ES module gets a small one that stands for it.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Error, Function, Module, Object, Promise, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::exports;
use super::file::{File, Format};
use super::locate::{self, Location, folder_of};
use super::outline::{Outline, Wanted};
use crate::engine::{raw, source, state};
use crate::host::errors::coded;
use crate::rewrite::{Kind, Script};
use crate::value::{self, Kept, define};
use crate::{host, wording};

/// A module that has been read, with all that it imports.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModuleId(pub(super) usize);

#[derive(Default)]
struct Graph {
    modules: RefCell<Vec<Rc<Record>>>,
    by_location: RefCell<FxHashMap<Location, ModuleId>>,
    by_engine_name: RefCell<FxHashMap<String, ModuleId>>,
    /// The stand-ins whose CommonJS file is running now.
    running: RefCell<Vec<ModuleId>>,
    /// The modules that the engine has been asked to link, directly or not.
    linked: RefCell<FxHashSet<ModuleId>>,
    /// The modules that `require` was the first to ask for.
    required: RefCell<FxHashSet<ModuleId>>,
}

struct Record {
    location: Location,
    engine_name: String,
    format: Format,
    body: Body,
    outline: Outline,
    is_main: bool,
    /// What each of its outline's imports means, in their order.
    imports: RefCell<Vec<ModuleId>>,
    /// The promise of its evaluation and its namespace, once somebody has asked for them.
    outcome: RefCell<Option<(Kept<Promise<'static>>, Kept<Object<'static>>)>>,
}

enum Body {
    Script(Rc<Script>),
    /// The code that stands for a built-in module, a CommonJS file or JSON.
    StandIn(String),
}

impl Record {
    fn script(&self) -> Option<&Rc<Script>> {
        match &self.body {
            Body::Script(script) => Some(script),
            Body::StandIn(_) => None,
        }
    }
}

impl Graph {
    fn of(ctx: &Ctx) -> Rc<Self> {
        state(ctx).part()
    }

    fn get(&self, id: ModuleId) -> Rc<Record> {
        self.modules.borrow()[id.0].clone()
    }

    fn find(&self, location: &Location) -> Option<ModuleId> {
        self.by_location.borrow().get(location).copied()
    }

    /// `root` and all that it imports, directly or not.
    fn reachable(&self, root: ModuleId) -> Vec<ModuleId> {
        let (mut seen, mut found, mut next) = (FxHashSet::from_iter([root]), vec![root], 0);
        while let Some(&id) = found.get(next) {
            found.extend(self.get(id).imports.borrow().iter().filter(|&&it| seen.insert(it)));
            next += 1;
        }
        found
    }

    /// Runs `add`, and then reads all that the new modules import. After a failure none is kept.
    fn grow(&self, ctx: &Ctx, add: impl FnOnce() -> Result<ModuleId>) -> Result<ModuleId> {
        let known = self.modules.borrow().len();
        let grown = add().and_then(|root| {
            let mut unfinished = vec![root];
            while let Some(&id) = unfinished.last() {
                let count = self.modules.borrow().len();
                match self.follow_next_import(ctx, &self.get(id))? {
                    Some(import) => unfinished.extend((import.0 >= count).then_some(import)),
                    None => _ = unfinished.pop(),
                }
            }
            Ok(root)
        });
        if grown.is_err() {
            self.modules.borrow_mut().truncate(known);
            self.by_location.borrow_mut().retain(|_, id| id.0 < known);
            self.by_engine_name.borrow_mut().retain(|_, id| id.0 < known);
        }
        grown
    }

    fn follow_next_import(&self, ctx: &Ctx, importer: &Record) -> Result<Option<ModuleId>> {
        let done = importer.imports.borrow().len();
        let Some(script) = importer.script() else { return Ok(None) };
        let Some(import) = importer.outline.imports.get(done) else { return Ok(None) };
        let id = locate::imported(ctx, &import.specifier, &importer.location)
            .and_then(|location| self.find_or_read(ctx, location, import.kind.as_deref()))
            .map_err(|error| source::blame(ctx, error, &script.place(import.offset)))?;
        importer.imports.borrow_mut().push(id);
        Ok(Some(id))
    }

    /// `kind` is the import's `type` attribute.
    fn find_or_read(&self, ctx: &Ctx, location: Location, kind: Option<&str>) -> Result<ModuleId> {
        let id = match (self.find(&location), &location) {
            (Some(id), _) => id,
            (None, Location::Builtin(name)) => {
                let names = exports::of_builtin(ctx, name)?;
                self.insert(location, Format::Module, stand_in(names), false)
            }
            (None, _) => self.insert_file(ctx, File::read(ctx, location)?, false)?,
        };
        let Record { location, format, .. } = &*self.get(id);
        let url = location.url();
        let (code, message) = match (kind, format) {
            (Some("json"), Format::Json) | (None, Format::CommonJs | Format::Module) => {
                return Ok(id);
            }
            (_, Format::Unknown) => match location.path().and_then(|path| path.extension()) {
                Some(ending) => (
                    "ERR_UNKNOWN_FILE_EXTENSION",
                    format!("Unknown file extension \".{}\" for {location}", ending.display()),
                ),
                None => {
                    ("ERR_UNKNOWN_MODULE_FORMAT", format!("Unknown module format for URL {url}"))
                }
            },
            (None, Format::Json) => (
                "ERR_IMPORT_ATTRIBUTE_MISSING",
                format!("Module \"{url}\" needs an import attribute of \"type: json\""),
            ),
            (Some("json"), _) => (
                "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
                format!("Module \"{url}\" is not of type \"json\""),
            ),
            (Some(kind), _) => (
                "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
                format!(
                    "Import attribute \"type\" with value \"{kind}\" is not supported in {url}"
                ),
            ),
        };
        Err(coded(ctx, "TypeError", code, message))
    }

    fn insert_file(&self, ctx: &Ctx, file: File, is_main: bool) -> Result<ModuleId> {
        let body = match (file.format, &file.location) {
            (Format::Module, _) => Body::Script(file.compile(ctx, Kind::Module)?),
            (Format::CommonJs, _) => stand_in(exports::of_common_js(ctx, &file)),
            (Format::Json, Location::Data(_)) => {
                Body::StandIn(format!("export default JSON.parse({})", quoted(&file.text)))
            }
            (Format::Json | Format::Unknown, _) => stand_in([]),
        };
        Ok(self.insert(file.location, file.format, body, is_main))
    }

    fn insert(&self, location: Location, format: Format, body: Body, is_main: bool) -> ModuleId {
        let id = ModuleId(self.modules.borrow().len());
        let (engine_name, code) = match &body {
            Body::Script(script) => (script.engine_name().to_owned(), script.source()),
            Body::StandIn(code) => (format!("jsloop:stand-in {}", id.0), &**code),
        };
        self.by_location.borrow_mut().entry(location.clone()).or_insert(id);
        self.by_engine_name.borrow_mut().insert(engine_name.clone(), id);
        let (outline, (imports, outcome)) = (Outline::of(code), Default::default());
        let record =
            Record { location, engine_name, format, body, outline, is_main, imports, outcome };
        self.modules.borrow_mut().push(Rc::new(record));
        id
    }
}

/// An ES module that exports what `require` gives, and those of its properties that are named.
fn stand_in(names: impl IntoIterator<Item = String>) -> Body {
    let mut code = "const all = import.meta.require(); export default all;".to_owned();
    for (n, name) in names.into_iter().filter(|name| name != "default").enumerate() {
        let (key, own) = (quoted(&name), name != exports::WHOLE);
        let value = if own { format!("all?.[{key}]") } else { "all".to_owned() };
        code += &format!("const v{n} = {value}; export {{ v{n} as {key} }};");
    }
    Body::StandIn(code)
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn add(ctx: &Ctx, location: Location, kind: Option<&str>) -> Result<ModuleId> {
    let graph = Graph::of(ctx);
    graph.grow(ctx, || graph.find_or_read(ctx, location, kind))
}

pub fn add_entry(ctx: &Ctx, file: File) -> Result<ModuleId> {
    let graph = Graph::of(ctx);
    graph.grow(ctx, || graph.insert_file(ctx, file, true))
}

pub fn add_inline(ctx: &Ctx, file: File) -> Result<ModuleId> {
    let graph = Graph::of(ctx);
    graph.grow(ctx, || graph.insert_file(ctx, file, false))
}

/// How many modules are on the longest way down from `root`, in a walk that enters each only once.
/// It is 0 for a module that has been linked already.
pub fn depth(ctx: &Ctx, root: ModuleId) -> usize {
    let graph = Graph::of(ctx);
    if graph.linked.borrow().contains(&root) {
        return 0;
    }
    let (mut seen, mut unvisited, mut deepest) = (FxHashSet::default(), vec![(root, 1)], 0);
    while let Some((id, depth)) = unvisited.pop() {
        if seen.insert(id) {
            deepest = deepest.max(depth);
            unvisited
                .extend(graph.get(id).imports.borrow().iter().rev().map(|&it| (it, depth + 1)));
        }
    }
    deepest
}

pub fn was_required(ctx: &Ctx, id: ModuleId) -> bool {
    Graph::of(ctx).required.borrow().contains(&id)
}

/// Links and runs a module unless that has been done. Gives the promise of its end, and its
/// namespace. A failure to link is thrown.
pub fn evaluate<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<(Promise<'js>, Object<'js>)> {
    let graph = Graph::of(ctx);
    let record = graph.get(id);
    if let Some((evaluation, namespace)) = record.outcome.borrow().clone() {
        return Ok((evaluation.restore(ctx)?, namespace.restore(ctx)?));
    }
    graph.linked.borrow_mut().extend(graph.reachable(id));
    // The engine gives no handle on a module that it knows, so we ask for it from a new one.
    let code = format!("export * as namespace from {}", quoted(&record.engine_name));
    let (root, evaluation) = Module::declare(ctx.clone(), "jsloop:root", code)?
        .eval()
        .map_err(|error| explain_link_failure(ctx, &graph, id).unwrap_or(error))?;
    let namespace: Object = root.get("namespace")?;
    let outcome = (Kept::save(ctx, evaluation.clone()), Kept::save(ctx, namespace.clone()));
    record.outcome.replace(Some(outcome));
    Ok((evaluation, namespace))
}

/// `require` of an ES module, which must finish at once.
pub fn require<'js>(ctx: &Ctx<'js>, file: File) -> Result<Value<'js>> {
    let (graph, location) = (Graph::of(ctx), file.location.clone());
    let add = || graph.find(&location).map_or_else(|| graph.insert_file(ctx, file, false), Ok);
    let known = graph.modules.borrow().len();
    let id = graph.grow(ctx, add)?;
    graph.required.borrow_mut().extend((known..graph.modules.borrow().len()).map(ModuleId));

    // The engine must not be asked for a module that it is in the middle of running.
    let mut top_levels = wording::stack(ctx);
    top_levels.retain(|frame| frame.function.is_empty());
    for needed in graph.reachable(id) {
        let script = graph.get(needed).script().cloned();
        if graph.get(needed).outline.has_top_level_await {
            let message = "require() cannot be used on an ESM graph with top-level await. \
                Use import() instead.";
            return Err(coded(ctx, "Error", "ERR_REQUIRE_ASYNC_MODULE", message));
        }
        let is_on_the_stack = script.is_some_and(|script| {
            top_levels.iter().any(|it| it.place.script.index == script.index)
        });
        if is_on_the_stack || graph.running.borrow().contains(&needed) {
            let message = format!("Cannot require() ES Module {location} in a cycle.");
            return Err(coded(ctx, "Error", "ERR_REQUIRE_CYCLE_MODULE", message));
        }
    }

    let (evaluation, namespace) = evaluate(ctx, id)?;
    if evaluation.state() == PromiseState::Rejected {
        // The error is thrown to the caller, so the rejection counts as handled.
        let ignore = Function::new(ctx.clone(), || ())?;
        raw::then(&evaluation, &ignore, &ignore)?;
        return Err(ctx.throw(raw::promise_result(&evaluation)));
    }
    if namespace.contains_key(exports::WHOLE)? {
        return namespace.get(exports::WHOLE);
    }
    if !namespace.contains_key("default")? || namespace.contains_key("__esModule")? {
        return Ok(namespace.into_value());
    }
    // Code that a compiler made from `import` finds the default export only if this mark is there.
    let name = quoted(&graph.get(id).engine_name);
    let code = format!(
        "export *from{name}; export {{ default }} from{name}; export const __esModule = true"
    );
    Ok(Module::declare(ctx.clone(), "jsloop:root", code)?.eval()?.0.namespace()?.into_value())
}

/// Finds the import of a name that is not exported, and throws Node's error at that place.
fn explain_link_failure(ctx: &Ctx, graph: &Graph, root: ModuleId) -> Option<Error> {
    let offers = |id: ModuleId, name: &str| {
        let mut seen = FxHashSet::default();
        let mut unvisited = vec![id];
        while let Some(id) = unvisited.pop() {
            let record = graph.get(id);
            if record.outline.exported.iter().any(|it| it == name) {
                return true;
            }
            let stars = record.outline.stars.iter().filter(|_| name != "default");
            unvisited
                .extend(stars.filter_map(|it| imported(&record, it)).filter(|&it| seen.insert(it)));
        }
        false
    };
    graph.reachable(root).into_iter().rev().find_map(|id| {
        let record = graph.get(id);
        let script = record.script()?;
        record.outline.wanted.iter().find_map(|Wanted { specifier, name, offset }| {
            let target = imported(&record, specifier).filter(|&it| !offers(it, name))?;
            let message = match graph.get(target).format {
                Format::CommonJs => format!(
                    "Named export '{name}' not found. The requested module '{specifier}' is a \
                     CommonJS module, which may not support all module.exports as named exports."
                ),
                _ => format!(
                    "The requested module '{specifier}' does not provide an export named '{name}'"
                ),
            };
            let place = script.place(*offset);
            Some(source::syntax_error(ctx, &script.name, &message, place.line, place.column))
        })
    })
}

/// The module that `specifier` means in `importer`.
fn imported(importer: &Record, specifier: &str) -> Option<ModuleId> {
    let at = importer.outline.imports.iter().position(|it| it.specifier == specifier)?;
    importer.imports.borrow().get(at).copied()
}

/// Answers the engine's questions from what has been read already.
pub struct Prepared;

impl Resolver for Prepared {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        importer: &str,
        specifier: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        let graph = Graph::of(ctx);
        let importer = graph.by_engine_name.borrow().get(importer).copied();
        let found = importer.and_then(|importer| imported(&graph.get(importer), specifier));
        // Our own root modules give the engine's name itself.
        Ok(found.map_or_else(|| specifier.to_owned(), |id| graph.get(id).engine_name.clone()))
    }
}

impl Loader for Prepared {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js, Declared>> {
        let graph = Graph::of(ctx);
        let id = graph.by_engine_name.borrow().get(name).copied();
        let id = id.ok_or_else(|| Error::new_loading(name))?;
        let record = graph.get(id);
        let module = match &record.body {
            Body::Script(script) => source::declare(ctx, script)?,
            Body::StandIn(code) => Module::declare(ctx.clone(), name, code.as_str())?,
        };
        match record.body {
            Body::Script(_) => fill_meta(&module.meta()?, &record)?,
            Body::StandIn(_) => {
                let require = move |ctx: Ctx<'js>| run_stood_for(&ctx, id);
                module.meta()?.set("require", Function::new(ctx.clone(), require)?)?;
            }
        }
        Ok(module)
    }
}

fn run_stood_for<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<Value<'js>> {
    let graph = Graph::of(ctx);
    let name = graph.get(id).location.to_string();
    if let Some(builtin) = host::builtin(ctx, &name)? {
        return Ok(builtin.into_value());
    }
    graph.running.borrow_mut().push(id);
    let exports = host::invoke(ctx, "common_js.exportsOf", (name,));
    graph.running.borrow_mut().pop();
    exports
}

fn fill_meta<'js>(meta: &Object<'js>, Record { location, is_main, .. }: &Record) -> Result<()> {
    if !state(meta.ctx()).is_browser() {
        if let Some(path) = location.path() {
            define(meta, "dirname", folder_of(path).display().to_string())?;
            define(meta, "filename", path.display().to_string())?;
        }
        define(meta, "main", *is_main)?;
    }
    let importer = location.clone();
    let resolve = move |ctx: Ctx<'js>, specifier: Value<'js>| {
        locate::url_of(&ctx, &value::text(&specifier)?, &importer).map(String::from)
    };
    define(meta, "resolve", value::function(meta.ctx(), "resolve", resolve)?)?;
    define(meta, "url", location.url())
}
