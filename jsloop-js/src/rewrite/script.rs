//! One text of a run, before and after its rewriting.

use std::cell::RefCell;
use std::rc::Rc;

use super::edits::Edited;
use super::facts::Facts;
use super::lines::Lines;

/// A file, an inline script, or the text of an `eval`.
pub struct Script {
    /// How many scripts were added before it.
    pub index: usize,
    pub name: String,
    pub(super) engine_name: String,
    pub(super) source: Lines,
    pub(crate) edited: Edited,
    pub(crate) facts: Facts,
    /// For the text of an `eval`: the call that ran it last.
    pub(super) caller: RefCell<Option<Place>>,
}

/// A place in the user's own text. Lines and columns count from 1.
#[derive(Clone)]
pub struct Place {
    pub script: Rc<Script>,
    pub offset: u32,
    pub line: u32,
    pub column: u32,
}

impl Script {
    /// The text as it was given.
    pub fn source(&self) -> &str {
        &self.source.text
    }

    /// The text for the engine, to be run under [`Self::engine_name`] and not in strict mode.
    pub fn code(&self) -> &str {
        &self.edited.code.text
    }

    /// Its name, made unique if another script has the same.
    pub fn engine_name(&self) -> &str {
        &self.engine_name
    }

    /// The place of a byte of [`Self::source`].
    pub fn place(self: &Rc<Self>, offset: u32) -> Place {
        self.caller.borrow().clone().unwrap_or_else(|| {
            let (line, column) = self.source.position(offset);
            Place { script: self.clone(), offset, line, column }
        })
    }
}
