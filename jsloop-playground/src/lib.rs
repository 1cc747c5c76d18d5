//! The jsloop playground: one page, and one function that answers the page's jobs.
//!
//! The page, in `page/`, edits a program and shows its trace. It knows nothing about JavaScript's
//! rules: every order and every reason comes from [`jobs::answer`]. There are two ways to reach it.
//!
//! | | The page sends a job to | `answer` runs in |
//! |---|---|---|
//! | `jsloop play` | the server | a child process |
//! | `playground.html` | a worker | this crate, as WebAssembly inside the file |
//!
//! Either can be ended whatever the program does, and neither keeps anything between jobs.

#![warn(missing_docs)]

#[cfg(feature = "jobs")]
pub mod jobs;
#[cfg(feature = "page")]
pub mod page;
#[cfg(feature = "jobs")]
pub mod puzzle;
#[cfg(all(feature = "jobs", target_arch = "wasm32"))]
mod wasm;
