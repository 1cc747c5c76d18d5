//! The browser host: a window, and the page in it.
//!
//! The nodes live in Rust (`tree.rs`), where html5ever parses them and `selectors` finds them. The
//! classes that a program sees are scripts in `js/`, none of which is compiled until it is used. So
//! a program that only sets timers pays nothing for the page.

mod document;
mod loading;
mod names;
mod nodes;
mod parser;
mod picture;
mod tasks;
mod tree;
mod window;

use std::rc::Rc;

use jsloop::Error;

use crate::engine::State;
use document::Page;
pub use names::needs_page;
pub(crate) use names::{PART, is_sign_of_a_page};
pub(crate) use window::install;

/// Whether a program for which no host was chosen should get the browser.
pub(crate) fn is_needed(program: &crate::Program) -> bool {
    needs_page(program).is_some()
}

/// Loads the page, or runs the script in a page of its own.
pub(crate) fn start(state: &Rc<State>) -> Result<(), Error> {
    window::report_errors(state);
    tasks::queue_clicks(state)?;
    loading::start(state)
}

/// The document's HTML, once the run is over.
pub(crate) fn finish(state: &State) -> Option<String> {
    Some(Page::of(state).tree.document().html().to_string())
}
