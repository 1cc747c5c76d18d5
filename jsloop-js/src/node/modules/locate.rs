//! Which file does a specifier mean? `import` reads a path as a URL. Packages, and the endings that
//! `require` may leave out, are the [`System`](crate::System)'s to find.

use std::cell::OnceCell;
use std::fmt;
use std::path::{Path, PathBuf};

use rquickjs::{Ctx, Error, Exception, Result};
use url::Url;

use crate::disk::{Disk, Request, Unresolved};
use crate::engine::{State, state};
use crate::host::errors::coded;
use crate::host::is_builtin;
use crate::node::file_url;

/// Where a module comes from. Two imports of one location share one module.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Location {
    /// With `node:` before its name.
    Builtin(String),
    /// `suffix` is the URL's query and fragment, which make the same file another module.
    File { path: PathBuf, suffix: String },
    /// A `data:` URL.
    Data(String),
}

impl Location {
    pub fn file(path: PathBuf) -> Self {
        Self::File { path, suffix: String::new() }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            _ => None,
        }
    }

    /// Its `import.meta.url`.
    pub fn url(&self) -> String {
        match self {
            Self::Builtin(url) | Self::Data(url) => url.clone(),
            Self::File { path, suffix } => {
                file_url::from_path(&path.to_string_lossy(), cfg!(windows)) + suffix
            }
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Builtin(url) | Self::Data(url) => url.fmt(out),
            Self::File { path, .. } => path.display().fmt(out),
        }
    }
}

/// The disk that modules may be read from.
pub fn disk(state: &State) -> Option<&dyn Disk> {
    state.system().disk().filter(|_| !state.options.sandbox || state.options.loads_modules)
}

/// The program's own file. As in Node, links are followed first.
pub fn entry_path(ctx: &Ctx) -> PathBuf {
    #[derive(Default)]
    struct EntryPath(OnceCell<PathBuf>);
    let state = state(ctx);
    let real = || disk(&state)?.real_path(&state.program.path).ok();
    state.part::<EntryPath>().0.get_or_init(|| real().unwrap_or(state.program.path.clone())).clone()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The file that `require(specifier)` means in `folder`.
pub fn required(ctx: &Ctx, specifier: &str, folder: &Path) -> Result<PathBuf> {
    let missing = format!("Cannot find module '{specifier}'");
    search(ctx, specifier, folder, Request::Require, ("MODULE_NOT_FOUND", missing))
}

/// What `import specifier` means in the module at `importer`.
pub fn imported(ctx: &Ctx, specifier: &str, importer: &Location) -> Result<Location> {
    match url_of(ctx, specifier, importer)? {
        url if url.scheme() == "node" && !is_builtin(url.as_str()) => {
            let message = format!("No such built-in module: {url}");
            Err(coded(ctx, "Error", "ERR_UNKNOWN_BUILTIN_MODULE", message))
        }
        url => existing(ctx, url, importer),
    }
}

/// What a page's `<script src>` means. Unlike a specifier, it needs no `./`.
pub fn script(ctx: &Ctx, src: &str) -> Result<Location> {
    let page = Location::file(entry_path(ctx));
    existing(ctx, joined(ctx, src, &page)?, &page)
}

/// The URL that a specifier stands for, whether or not anything is there.
pub fn url_of(ctx: &Ctx, specifier: &str, importer: &Location) -> Result<Url> {
    let is_browser = state(ctx).is_browser();
    let is_path = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
    if is_path || matches!(specifier, "." | "..") || Url::parse(specifier).is_ok() {
        joined(ctx, specifier, importer)
    } else if is_browser {
        let message = format!(
            "Failed to resolve module specifier \"{specifier}\". Relative references must start \
             with either \"/\", \"./\", or \"../\"."
        );
        Err(Exception::throw_type(ctx, &message))
    } else if is_builtin(specifier) {
        joined(ctx, &format!("node:{specifier}"), importer)
    } else {
        let folder = importer.path().ok_or_else(|| unresolvable(ctx, specifier, importer))?;
        let missing = format!("Cannot find package '{specifier}' imported from {importer}");
        let missing = ("ERR_MODULE_NOT_FOUND", missing);
        let path = search(ctx, specifier, folder_of(folder), Request::Import, missing)?;
        joined(ctx, &Location::file(path).url(), importer)
    }
}

fn joined(ctx: &Ctx, specifier: &str, importer: &Location) -> Result<Url> {
    let url = Url::parse(&importer.url()).and_then(|base| base.join(specifier));
    url.map_err(|_| unresolvable(ctx, specifier, importer))
}

fn unresolvable(ctx: &Ctx, specifier: &str, importer: &Location) -> Error {
    let message = format!(
        "Failed to resolve module specifier \"{specifier}\" from \"{}\": Invalid relative URL or \
         base scheme is not hierarchical.",
        importer.url()
    );
    coded(ctx, "TypeError", "ERR_UNSUPPORTED_RESOLVE_REQUEST", message)
}

fn existing(ctx: &Ctx, url: Url, importer: &Location) -> Result<Location> {
    let state = state(ctx);
    match url.scheme() {
        "file" => {}
        "node" => return Ok(Location::Builtin(url.into())),
        "data" => return Ok(Location::Data(url.into())),
        _ if state.is_browser() => {
            return Err(crate::engine::unsupported(
                ctx,
                &format!("scripts from the network: {url}"),
            ));
        }
        scheme => {
            let message = format!(
                "Only URLs with a scheme in: file, data, and node are supported by the default ESM \
                 loader. Received protocol '{scheme}:'"
            );
            return Err(coded(ctx, "Error", "ERR_UNSUPPORTED_ESM_URL_SCHEME", message));
        }
    }
    let path = file_url::to_path(&url, cfg!(windows))
        .map_err(|(code, message)| coded(ctx, "TypeError", code, message))?;
    let suffix = url[url::Position::AfterPath..].to_owned();
    if Path::new(&path) == entry_path(ctx) {
        return Ok(Location::File { path: path.into(), suffix });
    }
    let missing = || {
        let message = format!("Cannot find module '{path}' imported from {importer}");
        not_found(ctx, ("ERR_MODULE_NOT_FOUND", message))
    };
    let disk = disk(&state).ok_or_else(missing)?;
    let real = disk.real_path(Path::new(&path)).map_err(|_| missing())?;
    if disk.describe(&real).is_ok_and(|entry| entry.is_folder()) {
        let message = format!(
            "Directory import '{path}' is not supported resolving ES modules imported from {importer}"
        );
        return Err(coded(ctx, "Error", "ERR_UNSUPPORTED_DIR_IMPORT", message));
    }
    Ok(Location::File { path: real, suffix })
}

fn search(
    ctx: &Ctx,
    specifier: &str,
    folder: &Path,
    request: Request,
    missing: (&str, String),
) -> Result<PathBuf> {
    let state = state(ctx);
    let system = disk(&state).map(|_| state.system());
    match system.map_or(Err(Unresolved::NotFound), |it| it.resolve(folder, specifier, request)) {
        Ok(path) => Ok(path),
        Err(Unresolved::NotFound) => Err(not_found(ctx, missing)),
        Err(Unresolved::Refused { code, message }) => Err(coded(ctx, "Error", code, message)),
    }
}

fn not_found(ctx: &Ctx, (code, mut message): (&str, String)) -> Error {
    if disk(&state(ctx)).is_none() {
        message += ": the sandbox allows only the program's own file";
    }
    coded(ctx, "Error", code, message)
}
