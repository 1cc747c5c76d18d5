//! Does the text of a loop give it any way out?
//!
//! One that has none, such as `while (!done) {}`, is stopped much sooner than other code. It is not
//! stopped at once, since a getter may still change its test, and a call may throw or exit.

use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, SimpleAssignmentTarget, UnaryOperator};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Scoping;
use oxc_span::GetSpan;

use crate::shortcut::Turn;

/// Whether nothing in the loop leaves it, pauses it or changes what it tests.
pub(super) fn has_no_way_out<'a>(turn: &Turn<'_, 'a>, scoping: &Scoping) -> bool {
    let mut effects = Effects { scoping, found: Found::default() };
    turn.test.iter().for_each(|it| effects.visit_expression(it));
    let tested = std::mem::take(&mut effects.found.read);
    turn.update.iter().for_each(|it| effects.visit_expression(it));
    effects.visit_statement(turn.body);

    let Found { leaves, reaches_further, written, .. } = effects.found;
    let may_change = reaches_further || tested.iter().any(|name| written.contains(name));
    // A `do` gets into its body even if its test is false.
    let has_held = |test: &Expression| test.span().start < turn.body.span().start;
    !leaves && turn.test.is_none_or(|test| is_true(test) || (has_held(test) && !may_change))
}

fn is_true(test: &Expression) -> bool {
    match test {
        Expression::BooleanLiteral(it) => it.value,
        Expression::NumericLiteral(it) => it.value != 0.0,
        _ => false,
    }
}

struct Effects<'s, 'a> {
    scoping: &'s Scoping,
    found: Found<'a>,
}

#[derive(Default)]
struct Found<'a> {
    /// Whether it jumps or pauses.
    leaves: bool,
    /// Whether it may change more than the variables that it names.
    reaches_further: bool,
    read: Vec<&'a str>,
    written: Vec<&'a str>,
}

impl<'a> Visit<'a> for Effects<'_, 'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let found = &mut self.found;
        match node {
            AstKind::BreakStatement(_)
            | AstKind::ReturnStatement(_)
            | AstKind::ThrowStatement(_)
            | AstKind::AwaitExpression(_)
            | AstKind::YieldExpression(_) => found.leaves = true,
            AstKind::ContinueStatement(it) => found.leaves |= it.label.is_some(),
            AstKind::ForOfStatement(it) if it.r#await => found.leaves = true,
            AstKind::VariableDeclaration(it) => found.leaves |= it.kind.is_await(),
            AstKind::CallExpression(_)
            | AstKind::ForOfStatement(_)
            | AstKind::NewExpression(_)
            | AstKind::TaggedTemplateExpression(_) => found.reaches_further = true,
            AstKind::UnaryExpression(it) => {
                found.reaches_further |= it.operator == UnaryOperator::Delete
            }
            AstKind::BindingIdentifier(it) => found.written.push(it.name.as_str()),
            AstKind::IdentifierReference(it) => {
                found.read.push(it.name.as_str());
                if self.scoping.get_reference(it.reference_id()).is_write() {
                    found.written.push(it.name.as_str());
                }
            }
            _ => {}
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        self.found.reaches_further |= it.is_member_expression();
        walk::walk_simple_assignment_target(self, it);
    }
}
