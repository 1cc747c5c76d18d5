//! Refuses source that nests deeply enough to overflow the stack of a recursive parser.

use oxc_ast::ast::{Argument, AssignmentTarget, BindingPattern, Expression, Program, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::Mistake;

/// The most statements and expressions that may stand one inside another.
const MAX_LEVELS: u32 = 1000;
/// A link of `a + b + c` or `a.b().c()` is parsed in a loop, so this many cost as much as a level.
const LINKS_PER_LEVEL: u32 = 10;
/// Far past [`MAX_LEVELS`], since this count cannot tell code from the inside of a string.
const MAX_OPEN_BRACKETS: u32 = 20_000;

fn too_deep(offset: u32) -> Mistake {
    let message = format!("jsloop cannot run source that nests over {MAX_LEVELS} levels deep");
    Mistake { message, offset }
}

/// A rough count, which makes it safe to parse `source`.
pub fn check_text(source: &str) -> Result<(), Mistake> {
    let mut open = 0_u32;
    for (offset, byte) in (0..).zip(source.bytes()) {
        match byte {
            b'(' | b'[' | b'{' if open == MAX_OPEN_BRACKETS => return Err(too_deep(offset)),
            b'(' | b'[' | b'{' => open += 1,
            b')' | b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
    }
    Ok(())
}

/// The exact count, which makes it safe to hand `program` to the engine.
pub fn check_tree(program: &Program) -> Result<(), Mistake> {
    let mut depth = Depth::default();
    depth.visit_program(program);
    depth.too_deep_at.map_or(Ok(()), |offset| Err(too_deep(offset)))
}

#[derive(Default)]
struct Depth {
    links: u32,
    too_deep_at: Option<u32>,
}

impl Depth {
    fn descend(&mut self, links: u32, span: Span, walk: impl FnOnce(&mut Self)) {
        if self.links + links > MAX_LEVELS * LINKS_PER_LEVEL {
            self.too_deep_at.get_or_insert(span.start);
        } else {
            self.links += links;
            walk(self);
            self.links -= links;
        }
    }
}

impl<'a> Visit<'a> for Depth {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        let is_link = it.is_member_expression()
            || matches!(it, Expression::CallExpression(_) | Expression::LogicalExpression(_))
            || matches!(it, Expression::BinaryExpression(sum) if sum.operator.as_str() != "**");
        let links = if is_link { 1 } else { LINKS_PER_LEVEL };
        self.descend(links, it.span(), |this| walk::walk_expression(this, it));
    }

    fn visit_computed_member_expression(
        &mut self,
        it: &oxc_ast::ast::ComputedMemberExpression<'a>,
    ) {
        self.visit_expression(&it.object);
        self.descend(LINKS_PER_LEVEL, it.span, |this| this.visit_expression(&it.expression));
    }

    fn visit_argument(&mut self, it: &Argument<'a>) {
        self.descend(LINKS_PER_LEVEL, it.span(), |this| walk::walk_argument(this, it));
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.descend(LINKS_PER_LEVEL, it.span(), |this| walk::walk_statement(this, it));
    }

    fn visit_binding_pattern(&mut self, it: &BindingPattern<'a>) {
        self.descend(LINKS_PER_LEVEL, it.span(), |this| walk::walk_binding_pattern(this, it));
    }

    fn visit_assignment_target(&mut self, it: &AssignmentTarget<'a>) {
        self.descend(LINKS_PER_LEVEL, it.span(), |this| walk::walk_assignment_target(this, it));
    }
}
