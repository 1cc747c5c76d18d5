//! How does `console.log` turn a value into text?
//!
//! As Node's `util.inspect` does. `shape` decides how an object opens and what it holds, `walk`
//! visits the contents, and `layout` breaks the result into lines. `format` handles `%s` and its kin.

mod colour;
mod error;
mod format;
mod hidden;
mod layout;
mod options;
mod primitive;
mod shape;
mod table;
mod walk;

pub use format::format;
pub use hidden::install;
pub use options::Options;
pub use primitive::primitive;
pub use shape::class_name;
pub use table::table;
pub use walk::{custom_symbol, inspect, native};
