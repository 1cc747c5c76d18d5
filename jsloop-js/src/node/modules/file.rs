//! What is in a module's file, and is that CommonJS, an ES module or JSON?

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use data_url::DataUrl;
use rquickjs::{Ctx, Error, Result};
use rustc_hash::FxHashMap;

use super::locate::{self, Location, entry_path, folder_of};
use crate::disk::Disk;
use crate::engine::{source, state, unsupported};
use crate::host::errors::coded;
use crate::node::typescript::{self, Refusal, is_typescript};
use crate::program::{MAX_SOURCE_BYTES, Program, decode};
use crate::rewrite::{Kind, Script, survey};
use crate::value;

/// Node reads a file of JSON as data, so the limit on source does not apply to it.
const MAX_JSON_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    CommonJs,
    Module,
    Json,
    /// `require` takes it for CommonJS, and `import` refuses it.
    Unknown,
}

pub struct File {
    pub location: Location,
    /// What messages and explanations call it.
    pub name: String,
    /// Without any types.
    pub text: String,
    pub format: Format,
    /// Whether it is the inside of a package, which explanations fold.
    is_in_package: bool,
}

#[derive(Default)]
struct Known {
    /// Each file that has been read, under its name.
    locations: RefCell<FxHashMap<String, Location>>,
    /// For each folder, what the nearest `package.json` says of its `.js` files.
    formats: RefCell<FxHashMap<PathBuf, Option<Format>>>,
}

impl File {
    /// The program's own file, whose format has been chosen already.
    pub fn entry(ctx: &Ctx, format: Format) -> Result<Self> {
        let state = state(ctx);
        let Program { name, source, .. } = &state.program;
        let mut file = Self { format, ..Self::inline(ctx, name, source) };
        if !state.is_browser() {
            // The choice passed over a broken `package.json`, which must not go unreported.
            entry_format(&state.program, state.system().disk())
                .map_err(|it| bad_package(ctx, it))?;
        }
        if is_typescript(state.program.extension()) {
            file.strip_types(ctx)?;
        }
        Ok(file)
    }

    /// A module whose text stands in the program's own file.
    pub fn inline(ctx: &Ctx, name: &str, text: &str) -> Self {
        let (name, text, location) = (name.into(), text.into(), Location::file(entry_path(ctx)));
        Self { location, name, text, format: Format::Module, is_in_package: false }
    }

    pub fn read(ctx: &Ctx, location: Location) -> Result<Self> {
        let file = match location.path() {
            Some(path) => Self::read_file(ctx, &location, path)?,
            None => Self::read_data(ctx, location)?,
        };
        let known = state(ctx).part::<Known>();
        known.locations.borrow_mut().insert(file.name.clone(), file.location.clone());
        Ok(file)
    }

    pub fn compile(&self, ctx: &Ctx, kind: Kind) -> Result<Rc<Script>> {
        source::compile(ctx, &self.name, &self.text, kind, self.is_in_package)
    }

    fn read_file(ctx: &Ctx, location: &Location, path: &Path) -> Result<Self> {
        let state = state(ctx);
        let extension = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
        if matches!(extension, "node" | "wasm") {
            return Err(unsupported(ctx, &format!("compiled modules, such as {location}")));
        }
        let disk = locate::disk(&state);
        let most = if extension == "json" { MAX_JSON_BYTES } else { MAX_SOURCE_BYTES };
        let text = match disk.filter(|_| path != entry_path(ctx)) {
            None => state.program.source.clone(),
            // One byte more lets the compiler see that the file is too long.
            Some(disk) => decode(&disk.read(path, most + 1).map_err(|cause| {
                let code = crate::node::fs::code_of(&cause);
                coded(ctx, "Error", code, format!("Cannot read {location}: {cause}"))
            })?),
        };
        let relative = relative_to(folder_of(&entry_path(ctx)), path);
        let mut file = Self {
            location: location.clone(),
            name: name_beside(&state.program.name, &relative),
            text,
            format: Format::Module,
            is_in_package: relative.iter().any(|name| name == "node_modules"),
        };
        if state.is_browser() && extension != "json" {
            return Ok(file);
        }
        if is_typescript(extension) {
            file.strip_types(ctx)?;
        }
        let known = state.part::<Known>();
        let of_package = || {
            let (folder, mut formats) = (folder_of(path), known.formats.borrow_mut());
            if !formats.contains_key(folder) {
                formats.insert(folder.to_owned(), package_format(disk, folder)?);
            }
            Ok(formats[folder])
        };
        let declared = declared_format(extension, of_package).map_err(|it| bad_package(ctx, it))?;
        file.format = declared.unwrap_or_else(|| detected_format(&file.text));
        Ok(file)
    }

    fn read_data(ctx: &Ctx, location: Location) -> Result<Self> {
        let url = location.url();
        let invalid = || coded(ctx, "TypeError", "ERR_INVALID_URL", format!("Invalid URL: {url}"));
        let data = DataUrl::process(&url).map_err(|_| invalid())?;
        let text = decode(&data.decode_to_vec().map_err(|_| invalid())?.0);
        let format = match &*data.mime_type().subtype {
            "javascript" => Format::Module,
            "json" => Format::Json,
            _ => Format::Unknown,
        };
        // The URL is the whole text, which is too long for a name.
        let known = state(ctx).part::<Known>();
        let is_data = |it: &&Location| matches!(it, Location::Data(_));
        let name =
            format!("[data URL {}]", known.locations.borrow().values().filter(is_data).count() + 1);
        Ok(Self { location, name, text, format, is_in_package: false })
    }

    fn strip_types(&mut self, ctx: &Ctx) -> Result<()> {
        if self.is_in_package {
            let message = format!(
                "Stripping types is currently unsupported for files under node_modules, for \"{}\"",
                self.location.url()
            );
            return Err(coded(
                ctx,
                "Error",
                "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING",
                message,
            ));
        }
        if self.text.len() <= MAX_SOURCE_BYTES {
            source::show(ctx, &self.name, &self.text);
            self.text = typescript::strip(&self.text).map_err(|it| self.refuse(ctx, it))?;
        }
        Ok(())
    }

    fn refuse(&self, ctx: &Ctx, Refusal { code, message, offset }: Refusal) -> Error {
        let before = &self.text[..offset as usize];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        source::syntax_error(ctx, &self.name, &message, line as u32, column as u32);
        let error = ctx.catch();
        let coded = error.as_object().map(|error| value::define(error, "code", code));
        coded.and_then(Result::err).unwrap_or_else(|| ctx.throw(error))
    }
}

/// Where the file called `name` is. A page's inline scripts are where the page is.
pub fn location_of(ctx: &Ctx, name: &str) -> Location {
    let known = state(ctx).part::<Known>().locations.borrow().get(name).cloned();
    known.unwrap_or_else(|| Location::file(entry_path(ctx)))
}

pub fn is_module(program: &Program, disk: Option<&dyn Disk>) -> bool {
    let detect = || match is_typescript(program.extension()) {
        true => detected_format(&typescript::strip(&program.source).unwrap_or_default()),
        false => detected_format(&program.source),
    };
    entry_format(program, disk).ok().flatten().unwrap_or_else(detect) == Format::Module
}

/// A `package.json` that is not JSON, and why.
struct BadPackage(PathBuf, serde_json::Error);
type Declared = std::result::Result<Option<Format>, BadPackage>;

fn bad_package(ctx: &Ctx, BadPackage(path, cause): BadPackage) -> Error {
    let message = format!("Invalid package config {}: {cause}", path.display());
    coded(ctx, "Error", "ERR_INVALID_PACKAGE_CONFIG", message)
}

/// This reads `package.json` in the sandbox too. The program never sees it, and the order of its
/// output depends on it. Standard input has no file, and so belongs to no package.
fn entry_format(program: &Program, disk: Option<&dyn Disk>) -> Declared {
    let declared = declared_format(program.extension(), || {
        let path = disk.and_then(|disk| disk.real_path(&program.path).ok());
        path.map_or(Ok(None), |path| package_format(disk, folder_of(&path)))
    });
    Ok(declared?.filter(|&format| format != Format::Unknown))
}

/// The format that a file's name gives it, or else its package.
fn declared_format(extension: &str, of_package: impl FnOnce() -> Declared) -> Declared {
    Ok(Some(match extension {
        "mjs" | "mts" => Format::Module,
        "cjs" | "cts" => Format::CommonJs,
        "json" => Format::Json,
        "js" | "ts" | "" => return of_package(),
        _ => Format::Unknown,
    }))
}

/// What the `"type"` of the nearest `package.json` says.
fn package_format(disk: Option<&dyn Disk>, folder: &Path) -> Declared {
    let folders = folder.ancestors().take_while(|folder| !folder.ends_with("node_modules"));
    let read = |path: PathBuf| Some((disk?.read(&path, MAX_JSON_BYTES).ok()?, path));
    let Some((bytes, path)) = folders.map(|it| it.join("package.json")).find_map(read) else {
        return Ok(None);
    };
    let package: serde_json::Value =
        serde_json::from_str(&decode(&bytes)).map_err(|cause| BadPackage(path, cause))?;
    Ok(match package["type"].as_str() {
        Some("module") => Some(Format::Module),
        Some("commonjs") => Some(Format::CommonJs),
        _ => None,
    })
}

/// With nothing declared, a file is CommonJS unless it has syntax that only a module may have.
fn detected_format(text: &str) -> Format {
    let needs_module = text.len() <= MAX_SOURCE_BYTES && survey(text).needs_module;
    if needs_module { Format::Module } else { Format::CommonJs }
}

/// The way from `folder` to `path`.
fn relative_to(folder: &Path, path: &Path) -> PathBuf {
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

/// A name for a file that reads from the same folder as the program's own name does.
fn name_beside(program: &str, relative: &Path) -> String {
    let mut name = folder_of(Path::new(program)).to_owned();
    for step in relative.components() {
        if step == Component::ParentDir && name.file_name().is_some() {
            name.pop();
        } else {
            name.push(step);
        }
    }
    name.display().to_string()
}
