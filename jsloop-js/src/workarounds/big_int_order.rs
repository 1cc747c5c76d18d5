//! The engine compares a negative BigInt with a negative fraction or a very large number the wrong
//! way round, so `-5n < Number.MIN_SAFE_INTEGER` is true.
//!
//! So `a < b` becomes a call into `big_int_order.js`. That is slower, and is done only in a text that
//! has to do with BigInts.

use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryExpression, Expression, Program};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use crate::rewrite::pass::Pass;

/// Whether `program` has a literal such as `5n`, or names a built-in that makes one.
pub(crate) fn has_big_ints(program: &Program) -> bool {
    struct Search(bool);
    impl<'a> Visit<'a> for Search {
        fn enter_node(&mut self, node: AstKind<'a>) {
            self.0 |= match node {
                AstKind::BigIntLiteral(_) => true,
                AstKind::IdentifierReference(it) => it.name.starts_with("BigInt"),
                AstKind::IdentifierName(it) => it.name.contains("BigInt") || it.name == "bigint",
                _ => false,
            };
        }
    }
    let mut search = Search(false);
    search.visit_program(program);
    search.0
}

impl<'a> Pass<'_> {
    pub(crate) fn comparison(&mut self, it: &BinaryExpression<'a>) {
        // A literal has no sign, and the engine is right unless both sides are negative.
        let is_safe = |side: &Expression| side.is_literal();
        if !self.has_big_ints || is_safe(&it.left) || is_safe(&it.right) {
            self.visit_expression(&it.left);
            return self.visit_expression(&it.right);
        }
        let operator = it.operator.as_str();
        let open = format!("(@.order??=@.load('big_int_order'))['{operator}'](");
        self.wrap(it.span, &open, ")", |this| {
            this.visit_expression(&it.left);
            let start = this.next_token(it.left.span().end);
            this.replace(Span::sized(start, operator.len() as u32), ",");
            this.visit_expression(&it.right);
        });
    }
}
