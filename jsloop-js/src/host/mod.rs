//! What does a program find around it? `console`, the timers, `process`, events and the rest.
//!
//! Whatever reaches the loop or the outside is Rust. What only keeps books, such as `EventEmitter`,
//! is a script in `js/`, which is not compiled until the program uses it. Each folder that offers
//! the program something lists it in a [`Part`]; `offered` is this folder's.

mod bridge;
mod collation;
mod console;
pub mod errors;
mod globals;
mod library;
mod modules;
mod offered;
mod parts;
mod ports;
mod process;
mod text;
mod timers;
mod url;

use rquickjs::{Ctx, Result};

pub use globals::make_listed_globals;
pub use library::{find, invoke};
pub use modules::{builtin, is_builtin};
pub(crate) use parts::scripts;
pub use parts::{Globals, On, Part};
pub use process::as_exception;

/// Gives a new engine the globals of its host.
pub fn install(ctx: &Ctx) -> Result<()> {
    crate::inspect::install(ctx)?;
    console::install(ctx)?;
    library::install(ctx)?;
    globals::install(ctx)
}
