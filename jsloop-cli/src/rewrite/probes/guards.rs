//! The probes around values: they raise V8's errors, and steer clear of the engine's faults.

use oxc_ast::ast::{Argument, CallExpression, Expression, StaticMemberExpression};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::Probes;
use crate::rewrite::facts::{is_quoted, spell};

/// Globals that are never null, so that their members need no guard.
const ALWAYS_PRESENT: [&str; 8] =
    ["console", "Promise", "Math", "Date", "Object", "Array", "JSON", "performance"];

/// A guard adds brackets, so only this many links of a chain get one.
const GUARDED_LINKS: usize = 32;

impl<'a> Probes<'_> {
    /// Calls `@probe(value, ..arguments)` in place of a value that is null or undefined.
    fn guard(&mut self, it: &Expression<'a>, probe: &str, arguments: &str) {
        let name = match it.without_parentheses() {
            Expression::Identifier(name) if ALWAYS_PRESENT.contains(&name.name.as_str()) => None,
            Expression::Identifier(name) => Some(name.name.as_str()),
            Expression::ThisExpression(_) => Some("this"),
            Expression::Super(_)
            | Expression::FunctionExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::ClassExpression(_)
            | Expression::NewExpression(_)
            | Expression::ArrayExpression(_)
            | Expression::ObjectExpression(_)
            | Expression::StringLiteral(_) => None,
            _ => {
                return self.wrap_expression(
                    it,
                    "((@held=",
                    &format!(")??@{probe}(@held{arguments}))"),
                );
            }
        };
        match name {
            Some(name) => self.wrap_expression(it, "(", &format!("??@{probe}({name}{arguments}))")),
            None => self.visit_expression(it),
        }
    }

    pub(super) fn member_object(&mut self, object: &Expression<'a>, optional: bool) {
        if optional || !can_be_bracketed(object) {
            self.visit_expression(object);
        } else {
            self.guard(object, "nil", "");
        }
    }

    /// `usage` tells `engine::guards` which of V8's wordings applies.
    pub(super) fn iterable(&mut self, it: &Expression<'a>, usage: &str) {
        if matches!(it, Expression::ArrayExpression(_)) {
            return self.visit_expression(it);
        }
        self.wrap_expression(it, "@iterable(", &format!(",'{usage}',{})", literal(&spell(it))));
    }

    pub(super) fn destructured(&mut self, value: &Expression<'a>, key: Option<String>) {
        match key {
            Some(key) => {
                let arguments = format!(",{},{}", literal(&key), literal(&spell(value)));
                self.guard(value, "destructure", &arguments);
            }
            None => self.visit_expression(value),
        }
    }

    /// When a built-in `swallows` a throw from deep inside its callback, the engine leaves debris on
    /// its stack, and a call that is still gathering arguments picks that up instead.
    pub(super) fn arguments(
        &mut self,
        callee: &Expression<'a>,
        swallows: bool,
        arguments: &oxc_allocator::Vec<'a, Argument<'a>>,
    ) {
        let Some(first) = arguments.first().and_then(Argument::as_expression) else {
            return self.visit_arguments(arguments);
        };
        let is_quoted = is_quoted(callee, first);
        let contain = if swallows && self.open_calls > 0 { "@contain" } else { "" };
        if !is_quoted && contain.is_empty() {
            return self.visit_arguments(arguments);
        }
        self.open_calls += 1;
        self.wrap(first.span(), &format!("{contain}("), ")", |this| match is_quoted {
            true => this.keep("operand", first),
            false => this.visit_expression(first),
        });
        arguments.iter().skip(1).for_each(|other| self.visit_argument(other));
        self.open_calls -= 1;
    }

    /// Keeps a value for the wording of an error that may follow. The comma keeps a function that
    /// has no name from taking the variable's.
    pub(super) fn keep(&mut self, variable: &str, it: &Expression<'a>) {
        self.wrap_expression(it, &format!("(@{variable}=(0,"), "))");
    }

    pub(super) fn right_operand(&mut self, operator: &str, it: &Expression<'a>) {
        match operator {
            // A literal has no sign.
            "/" | "%" if !it.is_number_literal() => self.wrap_expression(it, "@divisor(", ")"),
            "**" => self.wrap_expression(it, "@float(", ")"),
            _ => self.visit_expression(it),
        }
    }

    pub(super) fn direct_eval(&mut self, it: &CallExpression<'a>) {
        let Some(first) = it.arguments.first() else { return };
        if first.is_spread() {
            return self.refuse("spreading the arguments of eval", it.span.start);
        }
        // The engine makes `arguments` only for a function that mentions it.
        let mentions = !self.functions.is_empty()
            && first.span().source_text(self.source).contains("arguments");
        let open = if mentions { "(@direct(0&&arguments)," } else { "(@direct()," };
        self.wrap(it.span, open, ")", |this| {
            this.wrap(first.span(), "@source(", ")", |this| this.visit_argument(first));
            it.arguments.iter().skip(1).for_each(|other| this.visit_argument(other));
        });
    }

    /// Turns `.b` into `/*.b*/["b"]`.
    pub(super) fn uncache(&mut self, it: &StaticMemberExpression) {
        let name = it.property.span.start;
        let dot = self.source[..name as usize].rfind('.').unwrap_or_default() as u32;
        if !self.source[dot as usize..name as usize].contains('/') {
            self.insert(if it.optional { name } else { dot }, "/*");
            self.insert(it.span.end, &format!("*/[{}]", literal(&it.property.name)));
        }
    }
}

/// Brackets around `a?.b` in `a?.b.c` would end the short circuit early.
fn can_be_bracketed(mut link: &Expression) -> bool {
    for _ in 0..GUARDED_LINKS {
        let (inner, optional) = match (link, link.as_member_expression()) {
            (Expression::CallExpression(call), _) => (&call.callee, call.optional),
            (_, Some(member)) => (member.object(), member.optional()),
            _ => return true,
        };
        if optional {
            return false;
        }
        link = inner;
    }
    false
}

/// `text` as a JavaScript string, safe from the replacing of `@`.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('@', "\\x40")
}
