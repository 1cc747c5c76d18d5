//! Puts the parser's syntax errors in V8's words, since those are what people search for.

use oxc_ast::ast::{Program, RegExpLiteral};
use oxc_ast_visit::Visit;
use oxc_span::Span;
use oxc_syntax::identifier::{is_identifier_part, is_identifier_start};
use oxc_syntax::keyword::is_reserved_keyword;

use super::Mistake;

const INVALID_TOKEN: &str = "Invalid or unexpected token";
const END: &str = "Unexpected end of input";

/// A part of the parser's message, and V8's whole message.
const FIXED: &[(&str, &str)] = &[
    ("'for await'", "Unexpected reserved word"),
    (
        "'await' is only allowed",
        "await is only valid in async functions and the top level bodies of modules",
    ),
    ("Cannot assign to this expression", "Invalid left-hand side in assignment"),
    (
        "operand of an exponentiation",
        "Unary operator used immediately before exponentiation expression. Parenthesis must be used to disambiguate operator precedence",
    ),
    ("is mentioned twice in regular expression", "Invalid regular expression flags"),
    ("'let' cannot be declared", "let is disallowed as a lexically bound name"),
    ("Unterminated regular expression", "Invalid regular expression: missing /"),
    ("Unterminated", INVALID_TOKEN),
    ("Invalid Character", INVALID_TOKEN),
    ("Invalid characters after number", INVALID_TOKEN),
    ("Expected function name", "Function statements require a function name"),
    ("Multiple constructor", "A class may only have one constructor"),
    ("'super' can only", "'super' keyword unexpected here"),
    ("Missing catch or finally", "Missing catch or finally after try"),
    ("Invalid assignment in object literal", "Invalid shorthand property initializer"),
    ("A rest parameter must be last", "Rest parameter must be last formal parameter"),
    ("A rest element must be last", "Rest element must be last element"),
    ("'with' statements", "Strict mode code may not include a with statement"),
    ("'0'-prefixed octal", "Octal literals are not allowed in strict mode."),
    ("' is reserved", "Unexpected strict mode reserved word"),
    ("Unexpected flag", "Invalid regular expression flags"),
    ("Unexpected import.meta", "Cannot use 'import.meta' outside a module"),
    ("A 'default' clause cannot", "More than one default clause in switch statement"),
    ("A 'get' accessor must not", "Getter must not have any formal parameters."),
];

/// The starts of the messages for which V8 only names the token that it met.
const UNEXPECTED: [&str; 7] = [
    "Expected ",
    "Unexpected token",
    "Unexpected JSX",
    "Identifier expected",
    "Line terminator not permitted before arrow",
    "Lexical declaration cannot",
    "Cannot use export statement",
];

/// The parser's `message` about the byte `offset`. A rare mistake keeps the parser's words.
pub fn error(message: &str, source: &str, mut offset: u32) -> Mistake {
    let message = message.replace('`', "'");
    let rest = source.get(offset as usize..).unwrap_or_default();
    let message = match FIXED.iter().find(|(part, _)| message.contains(part)) {
        Some((_, INVALID_TOKEN)) if rest.starts_with('`') => END.to_owned(),
        Some((_, fixed)) => (*fixed).to_owned(),
        None if message.starts_with("Expected ',' or ')'")
            || message.starts_with("Expected ')'") =>
        {
            match is_in_call(&source[..offset as usize]) {
                true => "missing ) after argument list".to_owned(),
                false => unexpected(rest),
            }
        }
        None if UNEXPECTED.iter().any(|start| message.starts_with(start)) => {
            // For a missing semicolon the parser points at the end of the token before.
            offset += (rest.len() - rest.trim_start().len()) as u32;
            unexpected(rest.trim_start())
        }
        None => message,
    };
    Mistake { message: format!("SyntaxError: {message}"), offset }
}

/// The parser's `message`, if it is about the inside of a regular expression.
pub fn in_pattern(message: &str, program: &Program, offset: u32) -> Option<Mistake> {
    const REASONS: [(&str, &str); 5] = [
        ("Unterminated character class", "Unterminated character class"),
        ("Unterminated", "Unterminated group"),
        ("Could not parse the entire", "Unmatched ')'"),
        ("Lone quantifier", "Nothing to repeat"),
        ("Character class range out of order", "Range out of order in character class"),
    ];
    /// Finds the last literal that starts before a byte.
    struct Before(u32, Option<Span>);
    impl Visit<'_> for Before {
        fn visit_reg_exp_literal(&mut self, it: &RegExpLiteral) {
            self.1 = Some(it.span).filter(|it| it.start <= self.0).or(self.1);
        }
    }
    let reason = message.strip_prefix("Invalid regular expression: ")?;
    let reason = REASONS.iter().find(|it| reason.starts_with(it.0)).map_or(reason, |it| it.1);
    let mut search = Before(offset, None);
    search.visit_program(program);
    let (span, source) = (search.1?, program.source_text);
    let message =
        format!("SyntaxError: Invalid regular expression: {}: {reason}", span.source_text(source));
    Some(Mistake { message, offset: span.start })
}

/// Whether the last bracket left open in `before` is a call's. Brackets in strings can mislead it,
/// which costs only the choice between two true messages.
fn is_in_call(before: &str) -> bool {
    let mut depth = 0;
    let open = before.rfind(|letter| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth < 0
    });
    let head = before[..open.unwrap_or(0)].trim_end();
    let earlier = head.trim_end_matches(is_identifier_part);
    match &head[earlier.len()..] {
        "" => head.ends_with([')', ']']),
        _ if earlier.ends_with('.') => true,
        word => !is_reserved_keyword(word) && !earlier.trim_end().ends_with("function"),
    }
}

/// V8's complaint about the token at the start of `rest`.
fn unexpected(rest: &str) -> String {
    const OPERATORS: [&str; 13] =
        ["===", "!==", "...", "=>", "==", "!=", "<=", ">=", "&&", "||", "??", "++", "--"];
    let word = rest.split(|letter| !is_identifier_part(letter)).next().unwrap_or_default();
    let is_number =
        rest.strip_prefix('.').unwrap_or(rest).starts_with(|it: char| it.is_ascii_digit());
    match rest.chars().next() {
        None => END.to_owned(),
        Some(_) if is_number => "Unexpected number".to_owned(),
        Some('"' | '\'') => "Unexpected string".to_owned(),
        Some('`') => "Unexpected template string".to_owned(),
        Some(_) if is_reserved_keyword(word) && word != "let" => {
            format!("Unexpected token '{word}'")
        }
        Some(first) if is_identifier_start(first) => format!("Unexpected identifier '{word}'"),
        Some(first) if first.is_ascii_punctuation() && !"@#\\".contains(first) => {
            let operator = OPERATORS.into_iter().find(|it| rest.starts_with(it));
            format!("Unexpected token '{}'", operator.unwrap_or(&rest[..1]))
        }
        Some(_) => INVALID_TOKEN.to_owned(),
    }
}
