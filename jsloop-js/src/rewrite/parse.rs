//! Parses a text, and refuses one that V8 would.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};

use super::{Kind, Mistake, Refusal, nesting, syntax};

/// Refuses a text with so many open brackets that parsing it would overflow the stack.
pub fn check_nesting(source: &str) -> Result<(), Refusal> {
    nesting::check_text(source).map_err(|mistake| mistake.located(source))
}

pub(super) fn parser<'a>(allocator: &'a Allocator, source: &'a str, kind: Kind) -> Parser<'a> {
    let source_type = match kind {
        Kind::CommonJs => SourceType::cjs(),
        Kind::Module => SourceType::mjs(),
        Kind::Classic | Kind::Eval => SourceType::script(),
    };
    let options = ParseOptions {
        allow_return_outside_function: kind == Kind::CommonJs,
        parse_regular_expression: true,
        ..Default::default()
    };
    Parser::new(allocator, source, source_type).with_options(options)
}

/// The syntax tree of `source` and its scopes, or its first mistake.
pub(super) fn checked<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    kind: Kind,
) -> Result<(&'a Program<'a>, Scoping), Mistake> {
    nesting::check_text(source)?;
    let parsed = parser(allocator, source, kind).parse();
    let program = &*allocator.alloc(parsed.program);
    nesting::check_tree(program)?;
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).build(program);
    let mut errors = parsed.diagnostics.iter().chain(analysed.diagnostics.iter());
    if let Some(error) = errors.find(|error| !is_left_to_engine(&error.message, kind)) {
        // Of a redeclaration's two labels, the later one is the mistake.
        let label = error.labels.iter().find(|label| label.primary());
        let label = label.or_else(|| error.labels.iter().max_by_key(|label| label.offset()));
        let offset = label.map_or(0, |label| label.offset());
        let mistake = syntax::in_pattern(&error.message, program, offset);
        return Err(mistake.unwrap_or_else(|| syntax::error(&error.message, source, offset)));
    }
    if kind != Kind::Module
        && let Some(statement) = program.body.iter().find(|it| it.is_module_declaration())
    {
        let message = match statement {
            oxc_ast::ast::Statement::ImportDeclaration(_) => {
                "Cannot use import statement outside a module"
            }
            _ => "Unexpected token",
        };
        return Err(syntax::error(message, source, statement.span().start));
    }
    Ok((program, analysed.semantic.into_scoping()))
}

/// Whether a complaint of the parser's may be false, so that the engine's own check must decide.
fn is_left_to_engine(message: &str, kind: Kind) -> bool {
    // Only the engine knows which of these the code around an `eval` allows.
    let depends_on_caller = ["super", "new.target", "rivate"].iter().any(|it| message.contains(it));
    // The parser also says this of a default that merely reads one: `({ a = arguments[0] } = b)`.
    let is_about_names = ["eval", "arguments"]
        .iter()
        .any(|it| message == format!("Cannot assign to '{it}' in strict mode"));
    is_about_names || (kind == Kind::Eval && depends_on_caller)
}
