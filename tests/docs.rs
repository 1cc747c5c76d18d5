//! Makes the Rust in the documentation's pages run as doctests.

#[cfg(doctest)]
#[doc = include_str!("../docs/javascript-to-rust.md")]
struct JavaScriptToRust;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Library;
