//! How does a program of several files come together?
//!
//! | File | Answers |
//! |---|---|
//! | `locate` | Which file does a specifier mean? |
//! | `file` | What is in it, and is that CommonJS, an ES module or JSON? |
//! | `graph` | Which ES modules does it need? All are read before the engine runs any. |
//! | `outline`, `exports` | What does an ES module import, and what can be imported from CommonJS? |
//! | `evaluation` | How does the engine get to run them? `finished` works around a fault of its. |
//! | `js/common_js.js` | `require`, and its cache |
//! | `js/import.js` | How many microtasks does `import()` take? |

mod evaluation;
mod exports;
mod file;
mod finished;
mod graph;
mod locate;
mod outline;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use jsloop::Host;
use rquickjs::convert::List;
use rquickjs::function::{Func, Opt};
use rquickjs::{Ctx, Object, Promise, Result, Value};

use self::file::{File, Format};
pub use self::graph::ModuleId;
use self::locate::Location;
pub use self::locate::entry_path;
use crate::engine::{State, callback, source, state};
use crate::rewrite::Kind;
use crate::{Options, Program, host, workarounds};

/// Whether Node would run the program as an ES module.
pub fn is_module(program: &Program, options: &Options) -> bool {
    file::is_module(program, options.system.disk())
}

/// Takes over `import` from the engine, on every host.
pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    state(ctx).runtime().set_loader(evaluation::Prepared, evaluation::Prepared);
    let import = |ctx: Ctx<'js>, site: u32, specifier: Value<'js>, options: Opt<Value<'js>>| {
        host::invoke(&ctx, "import", (site, specifier, options))
    };
    workarounds::probes(ctx)?.set("import", Func::from(import))
}

/// Runs the program's top level on one of Node's hosts. This is the loop's script.
pub fn start(state: &Rc<State>) -> std::result::Result<(), jsloop::Error> {
    callback::enter(state, |ctx| {
        if state.host == Host::NodeEsm {
            let entry = graph::add_entry(ctx, File::entry(ctx, Format::Module)?)?;
            source::watch_module(ctx, evaluate(ctx, entry)?)
        } else {
            let entry = File::entry(ctx, Format::CommonJs)?;
            let path = locate::entry_path(ctx).display().to_string();
            host::invoke(ctx, "common_js.runMain", (path, wrapper(ctx, &entry)?)).map(drop)
        }
    })
}

/// The program's own text, without its types if it is TypeScript.
pub fn entry_text(ctx: &Ctx) -> Result<String> {
    File::entry(ctx, Format::Module).map(|file| file.text)
}

/// Reads a page's inline module and all that it imports.
pub fn load_inline(ctx: &Ctx, name: &str, text: &str) -> Result<ModuleId> {
    graph::add_inline(ctx, File::inline(ctx, name, text))
}

/// Reads the module that a page's `<script src>` names, and all that it imports.
pub fn load_script(ctx: &Ctx, src: &str) -> Result<ModuleId> {
    graph::add(ctx, locate::script(ctx, src)?, &[])
}

/// The name and text of the classic script that a page's `<script src>` names.
pub fn read_script(ctx: &Ctx, src: &str) -> Result<(String, String)> {
    let File { name, text, .. } = File::read(ctx, locate::script(ctx, src)?)?;
    Ok((name, text))
}

/// Links and runs a module, after those that it imports. None runs twice.
pub fn evaluate<'js>(ctx: &Ctx<'js>, id: ModuleId) -> Result<Promise<'js>> {
    evaluation::evaluate(ctx, id).map(|(evaluation, _)| evaluation)
}

pub(super) fn natives<'js>(host: &Object<'js>) -> Result<()> {
    host.set("isBuiltin", Func::from(|specifier: String| host::is_builtin(&specifier)))?;
    host.set("folderOf", Func::from(|path: String| text_of(locate::folder_of(Path::new(&path)))))?;
    let resolve = |ctx: Ctx<'js>, specifier: String, folder: String| {
        locate::required(&ctx, &specifier, Path::new(&folder)).map(|path| text_of(&path))
    };
    host.set("resolveRequired", Func::from(resolve))?;
    host.set("openRequired", Func::from(open_required))?;
    host.set("loadImported", Func::from(load_imported))?;
    host.set("importDepth", Func::from(|ctx: Ctx<'js>, id| evaluation::depth(&ctx, ModuleId(id))))?;
    host.set(
        "wasRequired",
        Func::from(|ctx: Ctx<'js>, id| evaluation::was_required(&ctx, ModuleId(id))),
    )?;
    host.set("evaluateModule", Func::from(evaluate_imported))?;
    host.set("afterSteps", Func::from(super::after_steps))
}

fn text_of(path: &Path) -> String {
    path.display().to_string()
}

/// The function that a CommonJS file is the body of.
fn wrapper<'js>(ctx: &Ctx<'js>, file: &File) -> Result<Value<'js>> {
    source::evaluate(ctx, &*file.compile(ctx, Kind::CommonJs)?)
}

/// What `require` finds in a file: the function to call, text to parse as JSON, or the namespace of
/// an ES module that has now run.
fn open_required<'js>(ctx: Ctx<'js>, path: String) -> Result<List<(&'static str, Value<'js>)>> {
    let file = File::read(&ctx, Location::file(PathBuf::from(path)))?;
    Ok(List(match file.format {
        Format::CommonJs | Format::Unknown => ("commonjs", wrapper(&ctx, &file)?),
        Format::Json => ("json", crate::value::string(&ctx, &file.text)?),
        Format::Module => ("module", evaluation::require(&ctx, file)?),
    }))
}

/// Reads what an `import()` at `site` asks for.
fn load_imported(
    ctx: Ctx,
    site: u32,
    specifier: String,
    attributes: Vec<List<(String, String)>>,
) -> Result<usize> {
    let importer = file::location_of(&ctx, &state(&ctx).scripts.place(site).script.name);
    let location = locate::imported(&ctx, &specifier, &importer)?;
    let attributes: Vec<_> = attributes.into_iter().map(|pair| pair.0).collect();
    Ok(graph::add(&ctx, location, &attributes)?.0)
}

fn evaluate_imported(ctx: Ctx<'_>, id: usize) -> Result<Vec<Value<'_>>> {
    let (evaluation, namespace) = evaluation::evaluate(&ctx, ModuleId(id))?;
    Ok(vec![evaluation.into_value(), namespace.into_value()])
}
