//! The files of a program, and places in them.

use serde::{Deserialize, Serialize};

use super::is_default;

/// One source file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The name that the compiler or the engine gave it. One that ends in `.rs` is Rust, and any
    /// other is JavaScript.
    pub name: String,
    /// Its text, unless it could not be found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The package that it is part of. The views fold a package's insides, so it has no text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
}

/// A place in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct At {
    /// Index into `Trace::sources`.
    pub source: usize,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1, or 0 if it is not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub column: u32,
}
