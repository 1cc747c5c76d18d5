//! What a text says about where it expects to run.

use oxc_allocator::Allocator;
use oxc_ast::ast::{Expression, Program, UnaryExpression, UnaryOperator};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::SemanticBuilder;
use rustc_hash::FxHashSet;

use super::parse::parser;
use super::{Kind, nesting};

#[derive(Debug, Default)]
pub struct Survey {
    /// Whether Node would take it for an ES module: it has syntax that only a module may have.
    pub needs_module: bool,
    /// The globals that it uses, sorted. One that it tests with `typeof` is left out, since the
    /// program is ready to do without it.
    pub free_names: Vec<String>,
}

/// A text that cannot be parsed needs nothing. Its mistake is reported when it is rewritten.
pub fn survey(source: &str) -> Survey {
    if nesting::check_text(source).is_err() {
        return Survey::default();
    }
    let allocator = Allocator::default();
    let mut parsed = parser(&allocator, source, Kind::CommonJs).parse();
    let mut needs_module = parsed.module_record.has_module_syntax;
    if needs_module || !parsed.diagnostics.is_empty() {
        parsed = parser(&allocator, source, Kind::Module).parse();
        needs_module |= parsed.diagnostics.is_empty();
    }
    let is_shallow = nesting::check_tree(&parsed.program).is_ok();
    Survey {
        needs_module,
        free_names: if is_shallow { free_names(&parsed.program) } else { vec![] },
    }
}

fn free_names(program: &Program) -> Vec<String> {
    let mut tested = Tested::default();
    tested.visit_program(program);
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let names = scoping.root_unresolved_references().keys().map(|name| name.to_string());
    let mut names: Vec<String> = names.filter(|name| !tested.0.contains(name)).collect();
    names.sort();
    names
}

/// The names that stand after `typeof`.
#[derive(Default)]
struct Tested(FxHashSet<String>);

impl<'a> Visit<'a> for Tested {
    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        if it.operator == UnaryOperator::Typeof
            && let Expression::Identifier(name) = it.argument.without_parentheses()
        {
            self.0.insert(name.name.to_string());
        }
        walk::walk_unary_expression(self, it);
    }
}
