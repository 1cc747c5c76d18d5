//! The ES modules of a run, and what each imports.
//!
//! A module and all that it needs are read and checked here first, so that a mistake in any of them
//! is found before one runs. What is not an ES module gets a small one that stands for it.

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::{Ctx, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use super::exports;
use super::file::{File, Format};
use super::locate::{self, Location};
use super::outline::Outline;
use crate::engine::{source, state};
use crate::host::errors::coded;
use crate::rewrite::{Kind, Script};

/// A module that has been read, with all that it imports.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ModuleId(pub(super) usize);

#[derive(Default)]
pub struct Graph {
    modules: RefCell<Vec<Rc<Record>>>,
    by_location: RefCell<FxHashMap<Location, ModuleId>>,
    by_engine_name: RefCell<FxHashMap<String, ModuleId>>,
}

pub struct Record {
    pub location: Location,
    pub engine_name: String,
    pub format: Format,
    pub body: Body,
    pub outline: Outline,
    pub is_main: bool,
    /// What each of its outline's imports means, in their order.
    pub imports: RefCell<Vec<ModuleId>>,
}

pub enum Body {
    Script(Rc<Script>),
    /// The code that stands for a built-in module, a CommonJS file or JSON.
    StandIn(String),
}

impl Record {
    pub fn script(&self) -> Option<&Rc<Script>> {
        match &self.body {
            Body::Script(script) => Some(script),
            Body::StandIn(_) => None,
        }
    }

    /// The module that `specifier` means in this one.
    pub fn imported(&self, specifier: &str) -> Option<ModuleId> {
        let at = self.outline.imports.iter().position(|it| it.specifier == specifier)?;
        self.imports.borrow().get(at).copied()
    }
}

impl Graph {
    pub fn of(ctx: &Ctx) -> Rc<Self> {
        state(ctx).part()
    }

    pub fn get(&self, id: ModuleId) -> Rc<Record> {
        self.modules.borrow()[id.0].clone()
    }

    fn find(&self, location: &Location) -> Option<ModuleId> {
        self.by_location.borrow().get(location).copied()
    }

    pub fn named(&self, engine_name: &str) -> Option<ModuleId> {
        self.by_engine_name.borrow().get(engine_name).copied()
    }

    /// `root` and all that it imports, directly or not.
    pub fn reachable(&self, root: ModuleId) -> Vec<ModuleId> {
        let (mut seen, mut found, mut next) = (FxHashSet::from_iter([root]), vec![root], 0);
        while let Some(&id) = found.get(next) {
            found.extend(self.get(id).imports.borrow().iter().filter(|&&it| seen.insert(it)));
            next += 1;
        }
        found
    }

    /// `root` and all that it imports, in the order in which they run: each after its imports. The
    /// imports of a module that has `begun` are not followed.
    pub fn running_order(&self, root: ModuleId, begun: &FxHashSet<ModuleId>) -> Vec<ModuleId> {
        let (mut seen, mut order) = (FxHashSet::from_iter([root]), Vec::new());
        let mut path = vec![(root, 0)];
        while let Some((id, followed)) = path.pop() {
            let next = self.get(id).imports.borrow().get(followed).copied();
            match next.filter(|_| !begun.contains(&id)) {
                Some(import) => {
                    path.push((id, followed + 1));
                    path.extend(seen.insert(import).then_some((import, 0)));
                }
                None => order.push(id),
            }
        }
        order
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
            .and_then(|location| self.find_or_read(ctx, location, &import.attributes))
            .map_err(|error| source::blame(ctx, error, &script.place(import.offset)))?;
        importer.imports.borrow_mut().push(id);
        Ok(Some(id))
    }

    fn find_or_read(
        &self,
        ctx: &Ctx,
        location: Location,
        attributes: &[(String, String)],
    ) -> Result<ModuleId> {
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
        // Any attribute but `type` is a mistake, and is the first that Node complains of.
        let attribute = attributes.iter().min_by_key(|(name, _)| name == "type");
        let attribute = attribute.map(|(name, value)| (name.as_str(), value.as_str()));
        let (code, message) = match (attribute, format) {
            (Some(("type", "json")), Format::Json) | (None, Format::CommonJs | Format::Module) => {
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
            (Some(("type", "json")), _) => (
                "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
                format!("Module \"{url}\" is not of type \"json\""),
            ),
            (Some((name, value)), _) => (
                "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
                format!(
                    "Import attribute \"{name}\" with value \"{value}\" is not supported in {url}"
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
        let (outline, imports) = (Outline::of(code), RefCell::default());
        let record = Record { location, engine_name, format, body, outline, is_main, imports };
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

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub fn add(ctx: &Ctx, location: Location, attributes: &[(String, String)]) -> Result<ModuleId> {
    let graph = Graph::of(ctx);
    graph.grow(ctx, || graph.find_or_read(ctx, location, attributes))
}

pub fn add_entry(ctx: &Ctx, file: File) -> Result<ModuleId> {
    let graph = Graph::of(ctx);
    graph.grow(ctx, || graph.insert_file(ctx, file, true))
}

pub fn add_inline(ctx: &Ctx, file: File) -> Result<ModuleId> {
    let graph = Graph::of(ctx);
    graph.grow(ctx, || graph.insert_file(ctx, file, false))
}

/// Gives the module too, and those that were not known before.
pub fn add_required(ctx: &Ctx, file: File) -> Result<(ModuleId, Vec<ModuleId>)> {
    let graph = Graph::of(ctx);
    let known = graph.modules.borrow().len();
    let add = || graph.find(&file.location).map_or_else(|| graph.insert_file(ctx, file, false), Ok);
    let id = graph.grow(ctx, add)?;
    Ok((id, (known..graph.modules.borrow().len()).map(ModuleId).collect()))
}
