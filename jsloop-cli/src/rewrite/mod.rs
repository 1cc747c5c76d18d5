//! Why is the program rewritten before the engine sees it?
//!
//! The engine has no hook for a call, a statement or a loop, miscompiles a few uses of local
//! variables, and words its errors in its own way. So calls to small host functions, *probes*, are
//! inserted into the text (`probes`), and what was learned from the syntax tree is kept for wording
//! errors later (`facts`). Text is only ever inserted, so `map` can lead any position back to the
//! user's own. `engine::probes` has the functions that the probes call.

mod arithmetic;
mod facts;
mod map;
mod nesting;
mod probes;
mod refusal;
mod syntax;

use jsloop::Host;
use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

pub use arithmetic::Arithmetic;
pub use facts::{Call, Facts};
pub use map::{Lines, SourceMap};
pub use probes::PREFIX;
use probes::Setting;
pub use refusal::Refusal;

/// A program with its probes in place.
pub struct Rewritten {
    pub map: SourceMap,
    pub facts: Facts,
    pub loops: Vec<Arithmetic>,
}

/// Checks `source` and inserts the probes. Those that only report, and can change nothing, are left
/// out unless the run is `watched`.
pub fn rewrite(source: &str, host: Host, watched: bool) -> Result<Rewritten, Refusal> {
    rewrite_in(source, Setting { host, watched, caller: None })
}

/// As [`rewrite`], for text given to `eval` by the call at the byte `caller` of the program.
pub fn rewrite_evaluated(source: &str, caller: u32) -> Result<Rewritten, Refusal> {
    rewrite_in(source, Setting { host: Host::Browser, watched: false, caller: Some(caller) })
}

fn rewrite_in(source: &str, setting: Setting) -> Result<Rewritten, Refusal> {
    nesting::check_text(source)?;
    let allocator = Allocator::default();
    let parsed = parser(&allocator, source, setting.host).parse();
    nesting::check_tree(&parsed.program)?;
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    // Only the engine knows which of these the code around an `eval` allows.
    let is_up_to_caller = |message: &str| {
        setting.caller.is_some()
            && ["super", "new.target", "rivate"].iter().any(|word| message.contains(word))
    };
    let mut errors = parsed.diagnostics.iter().chain(analysed.diagnostics.iter());
    if let Some(error) = errors.find(|error| !is_up_to_caller(&error.message)) {
        // Of a redeclaration's two labels, the later one is the mistake.
        let label = error.labels.iter().find(|label| label.primary());
        let label = label.or_else(|| error.labels.iter().max_by_key(|label| label.offset()));
        return Err(syntax::error(&error.message, source, label.map_or(0, |label| label.offset())));
    }
    if setting.host != Host::NodeEsm
        && let Some(statement) = parsed.program.body.iter().find(|s| s.is_module_declaration())
    {
        let offset = oxc_span::GetSpan::span(statement).start;
        let is_import = source[offset as usize..].starts_with("import");
        let message = if is_import {
            "Cannot use import statement outside a module"
        } else {
            "Unexpected token"
        };
        return Err(syntax::error(message, source, offset));
    }
    let facts = Facts::gather(&parsed.program, analysed.semantic.scoping());
    let (insertions, loops) = probes::insertions(&parsed.program, &facts, setting)?;
    Ok(Rewritten { map: SourceMap::new(source, insertions), facts, loops })
}

/// Whether Node would take `source` for an ES module: it parses as one, and not as CommonJS.
pub fn needs_module(source: &str) -> bool {
    if nesting::check_text(source).is_err()
        || !["import", "export", "await"].iter().any(|word| source.contains(word))
    {
        return false;
    }
    let allocator = Allocator::default();
    let script = parser(&allocator, source, Host::Node).parse();
    if script.module_record.has_module_syntax {
        return true;
    }
    !script.diagnostics.is_empty()
        && parser(&allocator, source, Host::NodeEsm).parse().diagnostics.is_empty()
}

fn parser<'a>(allocator: &'a Allocator, source: &'a str, host: Host) -> Parser<'a> {
    let kind = match host {
        Host::Node => SourceType::cjs(),
        Host::NodeEsm => SourceType::mjs(),
        Host::Browser => SourceType::script(),
    };
    let options =
        ParseOptions { allow_return_outside_function: host == Host::Node, ..Default::default() };
    Parser::new(allocator, source, kind).with_options(options)
}
