//! What each probe's number stands for.

use std::rc::Rc;

/// The number by which a probe says where it is. It is unique among all the scripts of a run.
pub type Site = u32;

/// The number of each call that began while its function's probe was switched off.
pub const UNSEEN_CALL: u32 = 1;

/// The flag, among the probes, that switches off the one at `site`.
pub fn off_switch(site: Site) -> String {
    format!("off{site}")
}

/// What the rewriter knows about the code at a probe that only a watched run has.
#[derive(Debug)]
pub enum Note {
    /// The name is empty if the language gives the function none.
    Function {
        name: String,
        is_async: bool,
        is_generator: bool,
    },
    /// Each variable in sight, with the number by which the probe's reader gives its value.
    Statement {
        variables: Vec<(String, u32)>,
    },
    Suspend(Wait),
    /// For `p.then(show)`: `p.then` and `show`. Long texts are cut short.
    Call {
        callee: String,
        arguments: Vec<String>,
    },
    /// Where the result of a call is about to be stored.
    Variable(String),
}

/// Why a function is about to pause. For all but [`Wait::Yield`], one real `await` comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Await,
    /// A `for await` has asked for an item.
    ForAwaitNext,
    /// A `for await` was left early, and has told its iterator so.
    ForAwaitClose,
    /// A plain generator's `yield` or `yield*`.
    Yield,
    /// An async generator awaits what it yields.
    AsyncYield,
    /// An async generator awaits what it returns.
    AsyncReturn,
    /// An async generator's `yield*` has asked for an item.
    Delegate,
}

pub(crate) struct Entry {
    pub script: usize,
    pub offset: u32,
    pub note: Option<Rc<Note>>,
}

#[derive(Default)]
pub(crate) struct Sites(Vec<Entry>);

impl Sites {
    pub fn add(&mut self, script: usize, offset: u32, note: Option<Note>) -> Site {
        self.0.push(Entry { script, offset, note: note.map(Rc::new) });
        self.0.len() as Site - 1
    }

    /// A program can call a probe by hand with any number, which then counts as the last site.
    pub fn get(&self, site: Site) -> &Entry {
        &self.0[(site as usize).min(self.0.len() - 1)]
    }
}
