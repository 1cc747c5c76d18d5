//! Running the ES modules that have been read. The engine links and evaluates them in the standard's
//! order, which covers cycles and top-level `await`.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::convert::List;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::module::Declared;
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Error, Function, Module, Object, Promise, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::{File, Format};
use super::graph::{self, Body, Graph, ModuleId, Record, quoted};
use super::locate::{self, folder_of};
use super::outline::Wanted;
use super::{exports, finished};
use crate::engine::{raw, source, state};
use crate::host::errors::{coded, unsupported};
use crate::value::{self, Kept, define};
use crate::{host, watch, wording};

/// The promise of a module's end, and its namespace.
type Outcome<'js> = (Promise<'js>, Object<'js>);
type KeptOutcome = (Kept<Promise<'static>>, Kept<Object<'static>>);

#[derive(Default)]
struct Progress {
    /// For each module that the engine has, a function that evaluates it and gives its [`Outcome`].
    /// rquickjs has no other way to keep a module. The program cannot reach these functions.
    starters: RefCell<FxHashMap<ModuleId, Kept<Function<'static>>>>,
    /// For each module that has been asked for by itself.
    outcomes: RefCell<FxHashMap<ModuleId, KeptOutcome>>,
    /// The modules that the engine has been asked to link, directly or not.
    linked: RefCell<FxHashSet<ModuleId>>,
    /// Those of them that have run, failed or begun to wait. A failure keeps the rest from their turn.
    begun: RefCell<FxHashSet<ModuleId>>,
    /// The modules that `require` was the first to ask for.
    required: RefCell<FxHashSet<ModuleId>>,
    /// The modules that have a twin: see [`finished`].
    twinned: RefCell<FxHashSet<ModuleId>>,
    /// Each importer, with each module that it was linked to directly and not through a twin.
    bound: RefCell<FxHashSet<(ModuleId, ModuleId)>>,
    /// The stand-ins whose CommonJS file is running now.
    running: RefCell<Vec<ModuleId>>,
}

impl Progress {
    fn of(ctx: &Ctx) -> Rc<Self> {
        state(ctx).part()
    }

    fn outcome<'js>(&self, ctx: &Ctx<'js>, id: ModuleId) -> Result<Option<Outcome<'js>>> {
        let Some((evaluation, namespace)) = self.outcomes.borrow().get(&id).cloned() else {
            return Ok(None);
        };
        Ok(Some((evaluation.restore(ctx)?, namespace.restore(ctx)?)))
    }
}

/// Links and runs a module unless that has been done. A failure to link is thrown.
pub fn evaluate<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<Outcome<'js>> {
    let (graph, progress) = (Graph::of(ctx), Progress::of(ctx));
    if let Some(outcome) = progress.outcome(ctx, id)? {
        return Ok(outcome);
    }
    let mut order = graph.running_order(id, &progress.begun.borrow());
    refuse_if_stranded(ctx, &order)?;
    progress.linked.borrow_mut().extend(&order);
    let outcome =
        start(ctx, id).map_err(|error| explain_link_failure(ctx, &graph, id).unwrap_or(error))?;
    if outcome.0.state() == PromiseState::Rejected {
        order.truncate(count_until_failure(ctx, &order, &outcome.0)?);
    }
    order.retain(|&module| progress.begun.borrow_mut().insert(module));
    if outcome.0.state() != PromiseState::Resolved {
        for module in waiting_for_an_import(ctx, order) {
            if state_of(ctx, module, &outcome.0)? == PromiseState::Pending {
                add_twin(ctx, module)?;
            }
        }
    }
    Ok(outcome)
}

/// The state of a module that has had its turn in the evaluation `whole`.
fn state_of<'js>(ctx: &Ctx<'js>, id: ModuleId, whole: &Promise<'js>) -> Result<PromiseState> {
    if let Some((evaluation, _)) = Progress::of(ctx).outcome(ctx, id)? {
        return Ok(evaluation.state());
    }
    // A failure is reported once, through `whole`. The modules of one cycle share a promise, and so
    // do those that one throw has failed.
    let (evaluation, _) = start(ctx, id)?;
    if evaluation != *whole {
        raw::mark_handled(&evaluation);
    }
    Ok(evaluation.state())
}

/// How many modules of a failed `order` had their turn. Asking about a later one would run it.
fn count_until_failure<'js>(
    ctx: &Ctx<'js>,
    order: &[ModuleId],
    whole: &Promise<'js>,
) -> Result<usize> {
    for (place, &module) in order.iter().enumerate() {
        if state_of(ctx, module, whole)? == PromiseState::Rejected {
            return Ok(place + 1);
        }
    }
    Ok(order.len())
}

/// Whether the module is one of those that only its twin can stand for now: see [`finished`].
fn needs_its_twin(ctx: &Ctx, id: ModuleId) -> Result<bool> {
    let progress = Progress::of(ctx);
    let has_finished = |(evaluation, _): Outcome| evaluation.state() == PromiseState::Resolved;
    Ok(progress.twinned.borrow().contains(&id)
        && progress.outcome(ctx, id)?.is_some_and(has_finished))
}

/// A module that a failure kept from its turn is linked already, so it cannot be led to a twin.
fn refuse_if_stranded(ctx: &Ctx, order: &[ModuleId]) -> Result<()> {
    let (graph, progress) = (Graph::of(ctx), Progress::of(ctx));
    for &module in order.iter().filter(|it| !progress.begun.borrow().contains(it)) {
        let record = graph.get(module);
        for &import in record.imports.borrow().iter() {
            if progress.bound.borrow().contains(&(module, import)) && needs_its_twin(ctx, import)? {
                let what = format!("importing {} again after a failed import", record.location);
                return Err(unsupported(ctx, &what));
            }
        }
    }
    Ok(())
}

fn start<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<Outcome<'js>> {
    let progress = Progress::of(ctx);
    if !progress.starters.borrow().contains_key(&id) {
        declare(ctx, id)?;
    }
    let starter = progress.starters.borrow()[&id].clone().restore(ctx)?;
    let List((evaluation, namespace)): List<Outcome> = starter.call(())?;
    watch::module(&evaluation);
    let kept = (Kept::save(ctx, evaluation.clone()), Kept::save(ctx, namespace.clone()));
    progress.outcomes.borrow_mut().insert(id, kept);
    Ok((evaluation, namespace))
}

/// Those of `modules` that import one with a top-level `await`, directly or not.
fn waiting_for_an_import(ctx: &Ctx, modules: Vec<ModuleId>) -> Vec<ModuleId> {
    let graph = Graph::of(ctx);
    let mut importers = FxHashMap::<ModuleId, Vec<ModuleId>>::default();
    for &module in &modules {
        for &import in graph.get(module).imports.borrow().iter() {
            importers.entry(import).or_default().push(module);
        }
    }
    let progress = Progress::of(ctx);
    let waits = |&it: &ModuleId| {
        graph.get(it).outline.has_top_level_await || progress.twinned.borrow().contains(&it)
    };
    let mut unvisited: Vec<_> = importers.keys().copied().filter(waits).collect();
    let mut waiting = FxHashSet::default();
    while let Some(module) = unvisited.pop() {
        unvisited.extend(
            importers.remove(&module).into_iter().flatten().filter(|&it| waiting.insert(it)),
        );
    }
    modules.into_iter().filter(|module| waiting.contains(module)).collect()
}

fn add_twin(ctx: &Ctx, id: ModuleId) -> Result<()> {
    let (Record { engine_name, outline, .. }, progress) =
        (&*Graph::of(ctx).get(id), Progress::of(ctx));
    let code = finished::twin_code(
        &quoted(engine_name),
        outline.exported.iter().any(|it| it == "default"),
    );
    let twin = Module::evaluate(ctx.clone(), finished::twin_name(engine_name), code)?;
    raw::mark_handled(&twin);
    watch::module(&twin);
    progress.twinned.borrow_mut().insert(id);
    Ok(())
}

/// How many modules are on the longest way down from `root`, in a walk that enters each only once.
/// It is 0 for a module that has been linked already.
pub fn depth(ctx: &Ctx, root: ModuleId) -> usize {
    let graph = Graph::of(ctx);
    if Progress::of(ctx).linked.borrow().contains(&root) {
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
    Progress::of(ctx).required.borrow().contains(&id)
}

/// `require` of an ES module, which must finish at once.
pub fn require<'js>(ctx: &Ctx<'js>, file: File) -> Result<Value<'js>> {
    let (graph, location) = (Graph::of(ctx), file.location.clone());
    let (id, new) = graph::add_required(ctx, file)?;
    Progress::of(ctx).required.borrow_mut().extend(new);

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
        if is_on_the_stack || Progress::of(ctx).running.borrow().contains(&needed) {
            let message = format!("Cannot require() ES Module {location} in a cycle.");
            return Err(coded(ctx, "Error", "ERR_REQUIRE_CYCLE_MODULE", message));
        }
    }

    let (evaluation, namespace) = evaluate(ctx, id)?;
    if evaluation.state() == PromiseState::Rejected {
        // The error is thrown to the caller, so the rejection counts as handled.
        raw::mark_handled(&evaluation);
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
        "export * from {name}; export {{ default }} from {name}; export const __esModule = true"
    );
    Ok(Module::declare(ctx.clone(), "jsloop:required", code)?.eval()?.0.namespace()?.into_value())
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
                .extend(stars.filter_map(|it| record.imported(it)).filter(|&it| seen.insert(it)));
        }
        false
    };
    graph.reachable(root).into_iter().rev().find_map(|id| {
        let record = graph.get(id);
        let script = record.script()?;
        record.outline.wanted.iter().find_map(|Wanted { specifier, name, offset }| {
            let target = record.imported(specifier).filter(|&it| !offers(it, name))?;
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
        let found =
            graph.named(importer).and_then(|it| Some((it, graph.get(it).imported(specifier)?)));
        // The modules that this file writes give the engine's name itself.
        let Some((importer, id)) = found else { return Ok(specifier.to_owned()) };
        let name = &graph.get(id).engine_name;
        if needs_its_twin(ctx, id)? {
            return Ok(finished::twin_name(name));
        }
        Progress::of(ctx).bound.borrow_mut().insert((importer, id));
        Ok(name.clone())
    }
}

impl Loader for Prepared {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js, Declared>> {
        declare(ctx, Graph::of(ctx).named(name).ok_or_else(|| Error::new_loading(name))?)
    }
}

/// Gives a module to the engine, which at once asks [`Prepared`] for each of its imports.
fn declare<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<Module<'js, Declared>> {
    let (record, progress) = (Graph::of(ctx).get(id), Progress::of(ctx));
    let declared = match &record.body {
        Body::Script(script) => source::declare(ctx, script),
        Body::StandIn(code) => Module::declare(ctx.clone(), &*record.engine_name, &**code),
    };
    // After a failure the engine frees the modules that lead to this one, and so must we.
    let module = declared.inspect_err(|_| {
        let is_sound = |other| !Graph::of(ctx).reachable(other).contains(&id);
        progress.starters.borrow_mut().retain(|&other, _| is_sound(other));
    })?;
    match record.body {
        Body::Script(_) => fill_meta(&module.meta()?, &record)?,
        Body::StandIn(_) => {
            let require = move |ctx: Ctx<'js>| run_stood_for(&ctx, id);
            module.meta()?.set("require", Function::new(ctx.clone(), require)?)?;
        }
    }
    let kept = module.clone();
    let start = Function::new(ctx.clone(), move || -> Result<List<Outcome<'js>>> {
        let (module, evaluation) = kept.clone().eval()?;
        Ok(List((evaluation, module.namespace()?)))
    })?;
    progress.starters.borrow_mut().insert(id, Kept::save(ctx, start));
    Ok(module)
}

fn run_stood_for<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<Value<'js>> {
    let name = Graph::of(ctx).get(id).location.to_string();
    if let Some(builtin) = host::builtin(ctx, &name)? {
        return Ok(builtin.into_value());
    }
    Progress::of(ctx).running.borrow_mut().push(id);
    let exports = host::invoke(ctx, "common_js.exportsOf", (name,));
    Progress::of(ctx).running.borrow_mut().pop();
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
