//! Which files are the program's, and what is in them.

use std::backtrace::Backtrace;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::explain::model::{At, Source};
use crate::position::{is_fetched, lines_of};

/// Numbers the files that positions name.
#[derive(Default)]
pub(super) struct Sources {
    /// An engine's files. If there are any, then Rust files are not the program's.
    given: FxHashMap<String, Source>,
    /// The index of each file, unless it is not the program's.
    files: FxHashMap<String, Option<usize>>,
    count: usize,
    /// The files that have been numbered and not yet passed on as facts.
    pub new: Vec<Source>,
}

impl Sources {
    pub fn give(&mut self, name: String, text: String, package: Option<String>) {
        let text = package.is_none().then_some(text);
        self.given.insert(name.clone(), Source { name, text, package });
    }

    pub fn at(&mut self, file: &str, line: u32, column: u32) -> Option<At> {
        if line == 0 {
            return None;
        }
        if let Some(&source) = self.files.get(file) {
            return Some(At { source: source?, line, column });
        }
        let given = self.given.get(file).cloned();
        let is_foreign = file.ends_with(".rs") && (!self.given.is_empty() || is_in_a_library(file));
        let source = (given.is_some() || !is_foreign).then_some(self.count);
        self.files.insert(file.to_owned(), source);
        let at = At { source: source?, line, column };
        self.count += 1;
        let found =
            || Source { name: file.to_owned(), text: read_rust_source(file), package: None };
        self.new.push(given.unwrap_or_else(found));
        Some(at)
    }

    /// The innermost line of a backtrace that is the program's own. A build with no debug
    /// information has none.
    pub fn innermost(&mut self, backtrace: &Backtrace) -> Option<At> {
        lines_of(backtrace).into_iter().find_map(|(path, line, column)| {
            let mut known = self.files.iter().filter(|(_, source)| source.is_some());
            let file = known.find(|(file, _)| path.ends_with(Path::new(file)))?.0.clone();
            self.at(&file, line, column)
        })
    }
}

/// Is this file part of jsloop, of the standard library, or of a crate that Cargo fetched?
pub(super) fn is_in_a_library(file: &str) -> bool {
    crate::spans::is_ours(file) || is_fetched(file)
}

/// The compiler names a file from the workspace's root, which lies somewhere above the package, the
/// working directory or the program.
fn read_rust_source(file: &str) -> Option<String> {
    if !file.ends_with(".rs") {
        return None;
    }
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    [package, std::env::current_dir().ok(), std::env::current_exe().ok()]
        .iter()
        .flatten()
        .flat_map(|start| start.ancestors())
        .find_map(|root| std::fs::read_to_string(root.join(file)).ok())
        .map(|text| text.trim_start_matches('\u{feff}').to_owned())
}
