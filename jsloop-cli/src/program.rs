//! A program's text, as it is on disk or on standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use unicode_width::UnicodeWidthStr;

/// The longest source that is accepted, in bytes.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// How much of a long line is shown on each side of the column.
const CONTEXT: usize = 100;

#[derive(Clone, Debug)]
pub struct Program {
    /// What messages and explanations call it.
    pub name: String,
    /// The text, without a byte order mark and with `\n` for `\r\n`.
    pub source: String,
    /// Its `__filename`. Reading this path gives the text even in the sandbox.
    pub path: PathBuf,
    /// The text as it was saved, which is what the program sees if it reads itself.
    pub saved: String,
}

impl Program {
    /// A program that has no file, such as one typed into the playground.
    pub fn new(name: &str, source: &str) -> Self {
        Self {
            name: name.to_owned(),
            source: source.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
            path: Path::new("/").join(name),
            saved: source.to_owned(),
        }
    }

    /// The file, line and column, and the source line with a mark under it.
    pub fn excerpt(&self, line: u32, column: u32) -> String {
        let mut lines = self.source.split(['\n', '\r', '\u{2028}', '\u{2029}']);
        let text = lines.nth(line as usize - 1).unwrap_or("");
        let start = (column as usize - 1).saturating_sub(CONTEXT);
        // A control character in the source must not reach the terminal.
        let shown = text
            .chars()
            .skip(start)
            .take(2 * CONTEXT)
            .map(|it| if it.is_control() { ' ' } else { it });
        let before: String = shown.clone().take(column as usize - 1 - start).collect();
        let (shown, gap) = (shown.collect::<String>(), " ".repeat(before.width()));
        format!("{}:{line}:{column}\n{shown}\n{gap}^\n", self.name)
    }

    /// Its `__dirname`.
    pub fn folder(&self) -> String {
        self.path.parent().unwrap_or(&self.path).display().to_string()
    }

    /// Reads `file`, or standard input if that is `-`. An error is a sentence for the user.
    pub fn read(file: &Path) -> Result<Self, String> {
        let is_stdin = file == Path::new("-");
        let name = if is_stdin { "[stdin]".to_owned() } else { file.display().to_string() };
        let mut bytes = Vec::new();
        let most = MAX_SOURCE_BYTES as u64 + 1;
        if is_stdin {
            io::stdin().take(most).read_to_end(&mut bytes)
        } else {
            File::open(file).and_then(|file| file.take(most).read_to_end(&mut bytes))
        }
        .map_err(|error| format!("cannot read {name}: {error}"))?;
        if bytes.len() > MAX_SOURCE_BYTES {
            return Err(too_long(&name));
        }
        let source = String::from_utf8(bytes).map_err(|error| {
            format!(
                "{name} is not UTF-8 text: byte {} is invalid",
                error.utf8_error().valid_up_to()
            )
        })?;
        let path =
            std::path::absolute(&name).map_err(|error| format!("cannot find {name}: {error}"))?;
        Ok(Self { path, ..Self::new(&name, &source) })
    }
}

pub fn too_long(name: &str) -> String {
    format!("{name} is longer than the limit of {} MiB of source", MAX_SOURCE_BYTES >> 20)
}
