//! Which names can be imported from CommonJS? An `import` is checked before anything runs, so
//! Node goes by how the file is written, and we recognise the same forms.

use std::collections::BTreeSet;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;
use rquickjs::{Ctx, Result};
use rustc_hash::FxHashSet;

use super::file::{File, Format};
use super::locate::{self, Location, folder_of};
use crate::program::MAX_SOURCE_BYTES;
use crate::rewrite::check_nesting;

/// The export that stands for the whole of `module.exports`.
pub const WHOLE: &str = "module.exports";

pub fn of_builtin(ctx: &Ctx, name: &str) -> Result<Vec<String>> {
    crate::host::builtin(ctx, name)?.map_or(Ok(Vec::new()), |module| module.keys().collect())
}

/// The names that `file` assigns, and those of the files that it passes on whole.
pub fn of_common_js(ctx: &Ctx, file: &File) -> BTreeSet<String> {
    let mut names = BTreeSet::from([WHOLE.to_owned()]);
    let mut seen = FxHashSet::from_iter([file.location.clone()]);
    let mut unread = vec![(file.location.clone(), file.text.clone())];
    while let Some((location, text)) = unread.pop() {
        let found = Assignments::in_text(&text);
        names.extend(found.names);
        let Some(folder) = location.path().map(folder_of) else { continue };
        for specifier in found.passed_on.iter().filter(|it| !crate::host::is_builtin(it)) {
            let path = locate::required(ctx, specifier, folder);
            match path.and_then(|path| File::read(ctx, Location::file(path))) {
                Ok(next)
                    if next.format == Format::CommonJs && seen.insert(next.location.clone()) =>
                {
                    unread.push((next.location, next.text));
                }
                Ok(_) => {}
                // If it matters, the `require` itself fails when the file runs.
                Err(_) => _ = ctx.catch(),
            }
        }
    }
    names
}

#[derive(Default)]
struct Assignments {
    names: Vec<String>,
    /// What it requires and exports all of.
    passed_on: Vec<String>,
}

impl Assignments {
    fn in_text(text: &str) -> Self {
        let (mut found, allocator) = (Self::default(), Allocator::default());
        if text.len() <= MAX_SOURCE_BYTES && check_nesting(text).is_ok() {
            found.visit_program(&Parser::new(&allocator, text, SourceType::cjs()).parse().program);
        }
        found
    }

    /// `module.exports = { a, b: c, ...require('d') }`. Node's reader gives up at the first value that
    /// is more than a name, though it keeps the key if the value starts with a word.
    fn object(&mut self, object: &ObjectExpression) {
        for property in &object.properties {
            let property = match property {
                ObjectPropertyKind::ObjectProperty(property) if !property.computed => property,
                ObjectPropertyKind::ObjectProperty(_) => return,
                ObjectPropertyKind::SpreadProperty(spread) => {
                    self.passed_on.extend(required(&spread.argument));
                    continue;
                }
            };
            if property.method || starts_with_a_word(&property.value) {
                self.names.extend(property.key.static_name().map(String::from));
            }
            if !property.value.is_identifier_reference() {
                return;
            }
        }
    }
}

impl<'a> Visit<'a> for Assignments {
    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        match assignment.left.as_member_expression() {
            Some(member) if is_exports(member.object()) => {
                self.names.extend(member.static_property_name().map(String::from));
            }
            Some(member) if member.is_specific_member_access("module", "exports") => {
                self.passed_on = Vec::from_iter(required(&assignment.right));
                if let Expression::ObjectExpression(object) = &assignment.right {
                    self.object(object);
                }
            }
            _ => {}
        }
        walk::walk_assignment_expression(self, assignment);
    }

    /// What TypeScript and Babel make of `export`.
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let argument = |at: usize| call.arguments.get(at).and_then(Argument::as_expression);
        match (call.callee_name(), argument(0), argument(1)) {
            (Some("defineProperty"), Some(target), Some(Expression::StringLiteral(name)))
                if is_exports(target) =>
            {
                self.names.push(name.value.to_string());
            }
            (Some("__export" | "__exportStar"), Some(source), _) => {
                self.passed_on.extend(required(source));
            }
            _ => {}
        }
        walk::walk_call_expression(self, call);
    }
}

fn is_exports(object: &Expression) -> bool {
    object.is_specific_id("exports") || object.is_specific_member_access("module", "exports")
}

/// The specifier of a call to `require`.
fn required(expression: &Expression) -> Option<String> {
    let Expression::CallExpression(call) = expression else { return None };
    call.common_js_require().map(|specifier| specifier.value.to_string())
}

fn starts_with_a_word(value: &Expression) -> bool {
    match value {
        Expression::ArrowFunctionExpression(arrow) => arrow.r#async,
        Expression::BooleanLiteral(_) | Expression::NullLiteral(_) => true,
        Expression::ArrayExpression(_)
        | Expression::ObjectExpression(_)
        | Expression::TemplateLiteral(_) => false,
        _ => !value.is_literal(),
    }
}
