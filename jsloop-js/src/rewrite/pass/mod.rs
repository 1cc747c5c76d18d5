//! The one walk over the syntax tree that decides every edit. Here and in the files that it calls,
//! `@` stands for [`PREFIX`]: `@` alone is the object that holds the probes.
//!
//! | Written | Becomes | For |
//! |---|---|---|
//! | `function f() {` | `function f() { if (--@calls); else ..;` | time and limits |
//! | `while (c) body` | `while (c) { if (--@turns); else ..; body }` | the same |
//! | `a.f(x)` | `(@receiver = a).f(1 ? @kept = x : @)` | "a.f is not a function", "5 is not a function" |
//! | `a.b = c` | `(@target = a).b = c` | "Cannot assign to read only property" |
//! | `({ a }) => {` | `(@0) => { let { a } = @kept = @0;` | "Cannot destructure property 'a'" |
//! | `await x` | `await (@.isTracking ? @.awaited(x) : x)` | `AsyncLocalStorage` |
//! | `import(x)` | `@.import(.., x)` | Node's loader |
//! | `throw x` | `throw @.thrown(.., x)` | the line of an uncaught value |
//!
//! A watched run also gets these, which report and change nothing. Most can be switched off:
//!
//! | Written | Becomes | For |
//! |---|---|---|
//! | `function f() {` | `function f() { using @frame = @.entered(..);` | the call stack |
//! | `statement` | `@.at(..); statement` | the current line and its variables |
//! | `await x` | `@.resume(.., await @.suspend(.., x))` | what waits for what |
//! | `f(x)` | `f(@.call(.., x))` | the names of callbacks |
//! | `p = f()` | `p = @.named(.., f())` | the names of promises |

mod calls;
mod endless;
mod functions;
mod loops;
mod parameters;
mod statements;
mod values;
mod variables;
mod visit;

use oxc_ast::ast::{Expression, Program};
use oxc_ast_visit::Visit;
use oxc_semantic::{ScopeId, Scoping, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

pub(crate) use self::functions::Enclosing;
use self::variables::Variables;
use super::edits::Edit;
use super::facts::{Facts, Mark};
use super::sites::Sites;
use super::{Kind, Mistake, Note, Site, off_switch};
use crate::workarounds::has_big_ints;

/// Every name that the rewriter adds starts with this.
pub const PREFIX: &str = "__jsloop";

/// Loops and calls count themselves, and report to the meter once in this many.
pub const BATCH: u32 = 500;

/// The variables that each file declares for itself, since they are quicker to reach than global ones.
/// Three count down to a probe, and `@seen` holds a value while its probe is chosen.
pub fn counters() -> String {
    format!("@turns={BATCH},@calls={BATCH},@appends={BATCH},@seen")
}

/// The variables in which rewritten code leaves values, for the wording of an error that may follow.
pub const KEPT_VALUES: &str = "@kept,@target,@receiver";

/// The code before and after a value that `probe` sees and passes on, unless it is switched off.
/// `more` is its further arguments.
fn passing_probe(probe: &str, site: Site, more: &str) -> (String, String) {
    let close = format!("),@.{}?@seen:@.{probe}({site},@seen{more}))", off_switch(site));
    ("(@seen=(0,".to_owned(), close)
}

/// How a text is to be rewritten.
#[derive(Clone, Copy)]
pub(crate) struct Setting {
    pub kind: Kind,
    pub is_watched: bool,
    /// Whether it is the text of an `eval` in strict code.
    pub is_strict: bool,
    /// How many lines to put before it.
    pub blank_lines: u32,
}

impl From<Kind> for Setting {
    fn from(kind: Kind) -> Self {
        Self { kind, is_watched: false, is_strict: false, blank_lines: 0 }
    }
}

pub(super) fn run(
    program: &Program,
    scoping: &Scoping,
    setting: Setting,
    script: usize,
    sites: &mut Sites,
) -> Result<(Vec<Edit>, Facts), Mistake> {
    let mut pass = Pass {
        source: program.source_text,
        scoping,
        setting,
        script,
        sites,
        scopes: Vec::new(),
        function: Enclosing::default(),
        open_withs: 0,
        is_in_shortcut: false,
        inferred_name: None,
        variables: if setting.is_watched {
            Variables::new(program, scoping)
        } else {
            Variables::default()
        },
        reads_last_match: false,
        has_big_ints: has_big_ints(program),
        text_variables: FxHashSet::default(),
        edits: Vec::new(),
        facts: Facts::default(),
        mistake: None,
    };
    pass.visit_program(program);
    pass.mistake.map_or(Ok((pass.edits, pass.facts)), Err)
}

/// The state of the walk.
pub(crate) struct Pass<'p> {
    pub source: &'p str,
    pub scoping: &'p Scoping,
    pub setting: Setting,
    script: usize,
    sites: &'p mut Sites,
    /// The scopes around the node being visited, innermost last.
    scopes: Vec<ScopeId>,
    /// The innermost function, or the top level.
    pub function: Enclosing,
    /// Inside `with`, reading a variable can run the program's own code.
    pub open_withs: u32,
    /// Whether a loop around this node has a shortcut.
    is_in_shortcut: bool,
    /// The start of a function that takes its name from where it is put, and that name.
    inferred_name: Option<(u32, String)>,
    variables: Variables,
    pub reads_last_match: bool,
    pub has_big_ints: bool,
    /// The variables so far that were declared with a string.
    pub text_variables: FxHashSet<SymbolId>,
    edits: Vec<Edit>,
    pub facts: Facts,
    mistake: Option<Mistake>,
}

impl<'a> Pass<'_> {
    /// Puts `text` in the place of `span`. The space keeps it apart from a keyword before it.
    pub fn replace(&mut self, span: Span, text: &str) {
        let text = format!(" {}", text.replace('@', PREFIX));
        self.edits.push(Edit { span, text, mark: None });
    }

    pub fn insert(&mut self, offset: u32, text: &str) {
        self.replace(Span::empty(offset), text);
    }

    pub fn wrap(&mut self, span: Span, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.insert(span.start, open);
        inside(self);
        self.insert(span.end, close);
    }

    pub fn wrap_expression(&mut self, it: &Expression<'a>, open: &str, close: &str) {
        self.wrap(it.span(), open, close, |this| this.visit_expression(it));
    }

    /// Leaves `mark` as the engine's position once the expression at `span` has been evaluated.
    pub fn marked(&mut self, span: Span, mark: Mark, inside: impl FnOnce(&mut Self)) {
        self.wrap(span, "1?", ":@", inside);
        self.mark_last_edit(mark, PREFIX.len() as u32);
    }

    fn mark_last_edit(&mut self, mark: Mark, before_end: u32) {
        self.edits.last_mut().expect("an edit was just made").mark = Some((mark, before_end));
    }

    /// A statement that evaluates `code`. It must not become the result of an `eval`.
    pub fn quiet(&self, code: &str) -> String {
        match self.setting.kind {
            Kind::Eval => format!("{{let @unused=({code})}}"),
            _ => format!("{code};"),
        }
    }

    pub fn site(&mut self, offset: u32) -> Site {
        self.sites.add(self.script, offset, None)
    }

    pub fn noted_site(&mut self, offset: u32, note: Note) -> Site {
        self.sites.add(self.script, offset, Some(note))
    }

    pub fn refuse(&mut self, what: &str, offset: u32) {
        let message = format!("jsloop does not support {what}");
        self.mistake.get_or_insert(Mistake { message, offset });
    }

    pub fn scope(&self) -> ScopeId {
        self.scopes.last().copied().unwrap_or(self.scoping.root_scope_id())
    }

    pub fn scoped(&mut self, scope: ScopeId, inside: impl FnOnce(&mut Self)) {
        self.scopes.push(scope);
        inside(self);
        self.scopes.pop();
    }

    pub fn is_strict(&self) -> bool {
        self.setting.is_strict || self.scoping.scope_flags(self.scope()).is_strict_mode()
    }

    /// Whether `it` is the global called `name`, and not a variable of the program's.
    pub fn is_global(&self, it: &Expression, name: &str) -> bool {
        matches!(it.without_parentheses(), Expression::Identifier(it)
            if it.name == name && !self.scoping.has_binding(it.reference_id()))
    }

    /// The start of the first token at or after `offset`.
    pub fn next_token(&self, offset: u32) -> u32 {
        let mut rest = &self.source[offset as usize..];
        loop {
            rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            let end = match rest.get(..2) {
                Some("/*") => rest[2..].find("*/").map(|at| at + 4),
                Some("//") => rest.find(['\n', '\r', '\u{2028}', '\u{2029}']),
                _ => return (self.source.len() - rest.len()) as u32,
            };
            rest = &rest[end.unwrap_or(rest.len())..];
        }
    }
}
