//! Positions in the user's source.

use std::fmt;
use std::panic::Location;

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
