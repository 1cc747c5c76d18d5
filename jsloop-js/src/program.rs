//! A program's text, and places in it.

use std::path::{Path, PathBuf};

use unicode_width::UnicodeWidthStr;

/// The longest source file that is accepted, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// The file that a run starts from.
#[derive(Clone, Debug)]
pub struct Program {
    /// What messages and explanations call it.
    pub name: String,
    /// The text, without a byte order mark and with `\n` for `\r\n`.
    pub source: String,
    /// Its `__filename`. Reading this path gives the text even in the sandbox.
    pub path: PathBuf,
    /// The bytes as they were saved, which is what the program sees if it reads itself.
    pub saved: Vec<u8>,
}

impl Program {
    /// A program that has no file, such as one typed into the playground.
    pub fn new(name: &str, source: &str) -> Self {
        Self::from_bytes(name, Path::new("/").join(name), source.into())
    }

    /// A program that was read from `path`.
    pub fn from_bytes(name: &str, path: PathBuf, saved: Vec<u8>) -> Self {
        Self { name: name.to_owned(), source: decode(&saved), path, saved }
    }

    /// What follows the last dot of its name, or nothing.
    pub fn extension(&self) -> &str {
        self.path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
    }

    /// Whether it is a page and not a script.
    pub fn is_html(&self) -> bool {
        ["html", "htm"].iter().any(|html| self.extension().eq_ignore_ascii_case(html))
    }
}

/// A source file's text. As in Node, a byte that is not UTF-8 becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

pub fn too_long(name: &str) -> String {
    format!("{name} is longer than the limit of {} MiB of source", MAX_SOURCE_BYTES >> 20)
}

/// A place in one of the program's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The file's name.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1.
    pub column: u32,
    /// The text of that line.
    pub text: String,
}

impl Place {
    /// The file, line and column, and then the line's text with a mark under it.
    pub fn excerpt(&self) -> String {
        /// How much of a long line is shown on each side of the column.
        const CONTEXT: usize = 100;
        let Self { file, line, column, text } = self;
        let index = column.saturating_sub(1) as usize;
        let start = index.saturating_sub(CONTEXT);
        // A control character in the source must not reach the terminal.
        let shown = text.chars().map(|it| if it.is_control() { ' ' } else { it });
        let shown = shown.skip(start).take(2 * CONTEXT);
        let before: String = shown.clone().take(index - start).collect();
        let (shown, gap) = (shown.collect::<String>(), " ".repeat(before.width()));
        format!("{file}:{line}:{column}\n{shown}\n{gap}^\n")
    }
}
