//! Positions in the user's source.

use std::backtrace::Backtrace;
use std::fmt;
use std::panic::Location;
use std::path::PathBuf;

/// The Rust line that called us: one word, so the busy paths can afford to pass it along.
pub(crate) type Caller = &'static Location<'static>;

/// A position in a Rust or JavaScript file. It prints as `FILE:LINE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    /// The path, as the compiler or the user gave it.
    pub file: &'static str,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1.
    pub column: u32,
}

impl From<Caller> for Position {
    fn from(caller: Caller) -> Position {
        Position { file: caller.file(), line: caller.line(), column: caller.column() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// Is this file part of the standard library, or of a crate that Cargo fetched?
pub(crate) fn is_fetched(file: &str) -> bool {
    let file = file.replace('\\', "/");
    ["/registry/src/", "/git/checkouts/", "/rustc/", "/rustlib/src/"]
        .iter()
        .any(|part| file.contains(part))
}

/// The absolute file, line and column of each call inside the running work, innermost first. A build
/// with no debug information has none.
pub(crate) fn lines_of(backtrace: &Backtrace) -> Vec<(PathBuf, u32, u32)> {
    // Below the running work there is only the loop, and whoever started that. Depending on how it
    // was built, the loop shows in a function's name or in its file's.
    let is_the_loop = |line: &str| line.contains("jsloop") && line.contains("event_loop");
    let parse = |line: &str| {
        let mut parts = line.trim_start().strip_prefix("at ")?.rsplitn(3, ':');
        let (column, line, path) = (parts.next()?, parts.next()?, parts.next()?);
        // A backtrace names a file from the working directory, and the compiler from its own.
        Some((std::path::absolute(path).ok()?, line.parse().ok()?, column.parse().ok()?))
    };
    backtrace.to_string().lines().take_while(|line| !is_the_loop(line)).filter_map(parse).collect()
}
