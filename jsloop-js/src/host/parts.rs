//! How a folder says what it offers to a program.

use rquickjs::{Object, Result};

/// Every part. Where two name the same global, the later one wins.
pub const PARTS: &[&Part] = &[
    // Timers, events, `process` and the other things that this folder holds.
    &super::offered::PART,
    // The window and the page.
    &crate::page::PART,
    // `fetch`, the module loader, and files, paths and the pool.
    &crate::fetch::PART,
    &crate::node::LOADER,
    &crate::node::PART,
];

/// The scripts, globals and modules of one folder.
///
/// A *path* such as `fs.promises` names a script, and then properties of what the script returns.
pub struct Part {
    /// Each script's name and text. A script is the body of a function that is given `host` and
    /// `load`, and returns what it exports.
    pub scripts: &'static [(&'static str, &'static str)],
    /// Adds native functions to `host`, just before the first of these scripts runs.
    pub natives: Option<for<'js> fn(&Object<'js>) -> Result<()>>,
    pub globals: &'static [Globals],
    /// Node's built-in modules, each with its path.
    pub modules: &'static [(&'static str, &'static str)],
    /// Methods of the language's own objects: the holder (`Array.prototype`, or nothing for the
    /// global object), the name, the `length`, and the path of the function.
    pub methods: &'static [(&'static str, &'static str, usize, &'static str)],
}

impl Part {
    pub const EMPTY: Self =
        Self { scripts: &[], natives: None, globals: &[], modules: &[], methods: &[] };
}

/// Some global names, with spaces between them.
#[derive(Clone, Copy)]
pub enum Globals {
    /// Exports of a script, which is loaded when one of them is first read.
    Script { on: On, script: &'static str, names: &'static str },
    /// Reading and writing both go to the object at the path `to`.
    Forwarded { on: On, to: &'static str, names: &'static str },
    /// Functions and classes of the real host. They exist, so that a test for them does not quietly
    /// choose another path, and fail when used.
    Refused { on: On, names: &'static str },
    /// Objects of the real host, which fail as soon as they are read.
    Unreadable { on: On, names: &'static str },
}

/// The hosts that have a name.
#[derive(Clone, Copy)]
pub enum On {
    Every,
    Node,
    Browser,
}

/// A table for [`Part::scripts`], of files in the `js` folder beside the caller.
macro_rules! scripts {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("js/", $name, ".js")))),*]
    };
}
pub(crate) use scripts;
