//! What a text says about where it expects to run.

use std::collections::BTreeSet;

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{Scoping, SemanticBuilder};

use super::parse::parser;
use super::{Kind, nesting};

#[derive(Debug, Default)]
pub struct Survey {
    /// Whether Node would take it for an ES module: it has syntax that only a module may have.
    pub needs_module: bool,
    /// The globals that it cannot do without, sorted: not those that it tests for, assigns, or uses
    /// only where it would catch the error.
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
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let mut names =
        Names { scoping, used: BTreeSet::new(), excused: BTreeSet::new(), open_tries: 0 };
    names.visit_program(program);
    names.used.difference(&names.excused).cloned().collect()
}

struct Names {
    scoping: Scoping,
    used: BTreeSet<String>,
    /// Those that the program tests for, or provides itself.
    excused: BTreeSet<String>,
    open_tries: u32,
}

fn is_global_object(it: &Expression) -> bool {
    it.is_specific_id("globalThis") || it.is_specific_id("global")
}

impl<'a> Visit<'a> for Names {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if self.open_tries == 0 && !self.scoping.has_binding(it.reference_id()) {
            self.used.insert(it.name.to_string());
        }
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        let catches = u32::from(it.handler.is_some());
        self.open_tries += catches;
        self.visit_block_statement(&it.block);
        self.open_tries -= catches;
        it.handler.iter().for_each(|it| self.visit_catch_clause(it));
        it.finalizer.iter().for_each(|it| self.visit_block_statement(it));
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        if it.operator.is_typeof()
            && let Expression::Identifier(name) = it.argument.without_parentheses()
        {
            self.excused.insert(name.name.to_string());
        }
        walk::walk_unary_expression(self, it);
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if let Expression::StringLiteral(name) = &it.left
            && it.operator.is_in()
            && is_global_object(&it.right)
        {
            self.excused.insert(name.value.to_string());
        }
        walk::walk_binary_expression(self, it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        let name = match it.as_member_expression() {
            Some(member) => {
                member.static_property_name().filter(|_| is_global_object(member.object()))
            }
            None => it.get_identifier_name(),
        };
        self.excused.extend(name.map(str::to_owned));
        walk::walk_simple_assignment_target(self, it);
    }
}
