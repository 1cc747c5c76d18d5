//! Why is a program rewritten before the engine sees it?
//!
//! The engine has no hook for a call, a statement or a loop, and it differs from V8 in a few places.
//! So the text is edited: calls of small host functions, *probes*, go in (`pass`), and a few
//! constructs are spelt another way (`crate::workarounds`). `edits` leads any position back to the user's own.
//!
//! A probe says where it stands with one number, its [`Site`]. [`Scripts`] holds every text of a run,
//! and knows the place and the meaning of each site.

pub(crate) mod edits;
pub(crate) mod facts;
mod lines;
mod nesting;
mod parse;
pub(crate) mod pass;
mod script;
mod sites;
mod survey;
mod syntax;

use std::cell::RefCell;
use std::rc::Rc;

use oxc_allocator::Allocator;
use rustc_hash::FxHashMap;

use self::lines::Lines;
pub use self::parse::check_nesting;
use self::pass::Setting;
pub use self::pass::{BATCH, KEPT_VALUES, PREFIX, counters};
pub use self::script::{Place, Script};
use self::sites::Sites;
pub use self::sites::{Note, Site, UNSEEN_CALL, Wait, off_switch};
pub use self::survey::survey;

/// The rules by which a text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its code evaluates to `function (exports, require, module, __filename, __dirname)`.
    CommonJs,
    /// An ES module.
    Module,
    /// A browser's plain `<script>`.
    Classic,
    /// What the program gave to `eval` or `Function`.
    Eval,
}

/// Why a text cannot run, and where to point.
#[derive(Clone, Debug)]
pub struct Refusal {
    /// A `SyntaxError: ..` in V8's words, or what jsloop does not support.
    pub message: String,
    pub offset: u32,
    pub line: u32,
    pub column: u32,
}

/// A [`Refusal`] whose line has not been looked up yet.
pub(crate) struct Mistake {
    pub message: String,
    pub offset: u32,
}

impl Mistake {
    fn located(self, source: &str) -> Refusal {
        let (line, column) = Lines::new(source.to_owned()).position(self.offset);
        Refusal { message: self.message, offset: self.offset, line, column }
    }
}

/// The file name under which the engine runs every text of `eval`.
pub(crate) const EVAL_NAME: &str = "<input>";

/// After this many lines, the texts of `eval` start from the first line again.
const EVAL_LINES: u32 = 4096;

/// The texts of `eval`. Since they share a name, each is moved down to lines of its own.
#[derive(Default)]
struct Evaluated {
    /// By text and strictness, so that an `eval` in a loop is rewritten once.
    by_text: FxHashMap<(String, bool), Rc<Script>>,
    by_line: FxHashMap<u32, Rc<Script>>,
    used_lines: u32,
}

/// Every text of one run.
#[derive(Default)]
pub struct Scripts {
    is_watched: bool,
    all: RefCell<Vec<Rc<Script>>>,
    by_engine_name: RefCell<FxHashMap<String, Rc<Script>>>,
    evaluated: RefCell<Evaluated>,
    sites: RefCell<Sites>,
}

impl Scripts {
    /// The probes that only report are left out unless the run `is_watched`.
    pub fn new(is_watched: bool) -> Self {
        Self { is_watched, ..Self::default() }
    }

    /// Checks `source` and rewrites it.
    pub fn add(&self, name: &str, source: &str, kind: Kind) -> Result<Rc<Script>, Refusal> {
        self.rewrite(name, source, Setting { is_watched: self.is_watched, ..kind.into() }, None)
    }

    /// As [`Self::add`], for a file whose steps are not shown, such as a package's.
    pub fn add_folded(&self, name: &str, source: &str, kind: Kind) -> Result<Rc<Script>, Refusal> {
        self.rewrite(name, source, kind.into(), None)
    }

    /// Rewrites the text of an `eval`, in which every place is shown as its `caller`'s.
    pub(crate) fn add_evaluated(
        &self,
        source: &str,
        is_strict: bool,
        caller: Option<Place>,
    ) -> Result<Rc<Script>, Refusal> {
        let key = (source.to_owned(), is_strict);
        let mut evaluated = self.evaluated.borrow_mut();
        if let Some(known) = evaluated.by_text.get(&key) {
            known.caller.replace(caller);
            return Ok(known.clone());
        }
        let blank_lines = evaluated.used_lines;
        let setting = Setting { is_strict, blank_lines, ..Kind::Eval.into() };
        let script = self.rewrite(EVAL_NAME, source, setting, caller)?;
        let last = blank_lines + script.source.position(source.len() as u32).0;
        evaluated.by_line.extend((blank_lines + 1..=last).map(|line| (line, script.clone())));
        evaluated.used_lines = if last < EVAL_LINES { last } else { 0 };
        evaluated.by_text.insert(key, script.clone());
        Ok(script)
    }

    fn rewrite(
        &self,
        name: &str,
        source: &str,
        setting: Setting,
        caller: Option<Place>,
    ) -> Result<Rc<Script>, Refusal> {
        let index = self.all.borrow().len();
        let (edited, facts) = edit(source, setting, index, &mut self.sites.borrow_mut())
            .map_err(|mistake| mistake.located(source))?;
        let mut by_engine_name = self.by_engine_name.borrow_mut();
        let is_taken = by_engine_name.contains_key(name);
        let script = Rc::new(Script {
            index,
            name: name.to_owned(),
            engine_name: if is_taken { format!("{name}#{index}") } else { name.to_owned() },
            source: Lines::new(source.to_owned()),
            edited,
            facts,
            caller: RefCell::new(caller),
        });
        if setting.kind != Kind::Eval {
            by_engine_name.insert(script.engine_name.clone(), script.clone());
        }
        self.all.borrow_mut().push(script.clone());
        Ok(script)
    }

    /// Where a probe stands.
    pub fn place(&self, site: Site) -> Place {
        let (script, offset) = self.locate(site);
        script.place(offset)
    }

    /// What the rewriter knows about the code at a probe.
    pub fn note(&self, site: Site) -> Option<Rc<Note>> {
        self.sites.borrow().get(site).note.clone()
    }

    /// As [`Self::place`], but it stays inside the text of an `eval`.
    pub(crate) fn locate(&self, site: Site) -> (Rc<Script>, u32) {
        let sites = self.sites.borrow();
        (self.get(sites.get(site).script), sites.get(site).offset)
    }

    pub(crate) fn get(&self, index: usize) -> Rc<Script> {
        self.all.borrow()[index].clone()
    }

    /// The script at a position that the engine reported, if it is one of the program's.
    pub(crate) fn running(&self, engine_name: &str, line: u32) -> Option<Rc<Script>> {
        if engine_name != EVAL_NAME {
            return self.by_engine_name.borrow().get(engine_name).cloned();
        }
        let evaluated = self.evaluated.borrow();
        evaluated.by_line.get(&line).cloned()
    }
}

fn edit(
    source: &str,
    setting: Setting,
    index: usize,
    sites: &mut Sites,
) -> Result<(edits::Edited, facts::Facts), Mistake> {
    let allocator = Allocator::default();
    let (program, scoping) = parse::checked(&allocator, source, setting.kind)?;
    let (edits, facts) = pass::run(program, &scoping, setting, index, sites)?;
    Ok((edits::Edited::new(source, edits), facts))
}
