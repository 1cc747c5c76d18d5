//! The probes in loops: each counts its turns, and one that only burns time gets a shortcut.

use oxc_ast::ast::{Expression, Statement};
use oxc_span::{GetSpan, Span};

use super::{CURE, Probes};
use crate::rewrite::arithmetic::{Arithmetic, Turn};

impl<'a> Probes<'_> {
    /// A `for` or a `while`, whose head has been visited.
    pub(super) fn tested_loop(&mut self, head: Span, turn: &Turn<'_, 'a>) {
        if let Some(jump) = self.jump_to_end(head, turn) {
            self.braced(turn.body, &format!("{CURE};{jump}"));
        } else {
            let shortcut = self.shortcut(turn);
            self.loop_body(head, turn.body, &shortcut);
        }
    }

    /// For an empty loop that counts or never ends: a probe that takes all of its time at once.
    fn jump_to_end(&self, head: Span, turn: &Turn) -> Option<String> {
        if !is_empty(turn.body) {
            return None;
        }
        let text = |it: &Expression| it.span().source_text(self.source);
        if turn.update.is_none() && turn.test.is_none_or(|test| matches!(text(test), "true" | "1"))
        {
            return Some(format!("@skip({},0,1/0);", self.place(head.start)));
        }
        let Expression::BinaryExpression(test) = turn.test? else { return None };
        let Expression::Identifier(counter) = &test.left else { return None };
        let name = counter.name.as_str();
        let counts_up = [format!("{name}++"), format!("++{name}"), format!("{name}+=1")];
        (matches!(test.operator.as_str(), "<" | "<=")
            && counts_up.contains(&text(turn.update?).replace(' ', ""))
            && is_arithmetic(&test.right, name))
        .then(|| format!("{name}=@skip({},{name},{});", self.place(head.start), text(&test.right)))
    }

    /// `shortcut` runs whenever the loop reports to the meter.
    pub(super) fn loop_body(&mut self, head: Span, body: &Statement<'a>, shortcut: &str) {
        let cure = if self.functions.is_empty() { CURE } else { "" };
        self.braced(
            body,
            &format!("{cure};if(--@fuel<0){{@fuel=@spin({});{shortcut}}}", self.place(head.start)),
        );
    }

    /// Code that finishes a loop of arithmetic outside the engine, if it is one.
    fn shortcut(&mut self, turn: &Turn) -> String {
        let Some(compiled) = Arithmetic::compile(turn).filter(|_| self.has_plain_math) else {
            return String::new();
        };
        let names: Vec<&str> = compiled.variables.iter().map(|(name, _)| name.as_str()).collect();
        // A variable may not exist yet, and one that is only read may be a constant.
        let mut code = format!(
            "@held=0;try{{@held=@finish({},{})}}catch{{@caught()}}if(@held){{",
            self.loops.len(),
            names.join(",")
        );
        for (index, name) in names.iter().enumerate() {
            code += &format!("if(@held[{index}]!==void 0){name}=@held[{index}];");
        }
        self.loops.push(compiled);
        code + "break}"
    }
}

fn is_empty(body: &Statement) -> bool {
    match body {
        Statement::BlockStatement(block) => block.body.is_empty(),
        _ => matches!(body, Statement::EmptyStatement(_)),
    }
}

/// Whether `it` is made of numbers and of variables other than `counter`.
fn is_arithmetic(it: &Expression, counter: &str) -> bool {
    match it.without_parentheses() {
        Expression::NumericLiteral(_) => true,
        Expression::Identifier(name) => name.name != counter,
        Expression::BinaryExpression(it) => {
            is_arithmetic(&it.left, counter) && is_arithmetic(&it.right, counter)
        }
        _ => false,
    }
}
