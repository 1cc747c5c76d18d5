//! What a program finds around it: `console`, the timers, `process`, modules and the rest.
//!
//! Whatever schedules is Rust, and goes straight to the loop. Classes that only keep books, such as
//! `EventEmitter`, are JavaScript in `js/`, compiled when first used (`library`) and given the
//! functions in `bridge`.

mod bridge;
mod console;
mod dates;
mod entry;
mod errors;
mod fetch;
mod fs;
mod globals;
mod library;
mod modules;
mod ports;
mod process;
mod text;
mod timers;
mod window;

pub use entry::start;
pub use modules::Loader;
pub use process::as_exception;
