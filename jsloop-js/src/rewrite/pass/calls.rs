//! Calls. Everything is added to the arguments, since to touch the callee would lose its `this`.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Pass;
use crate::rewrite::Note;
use crate::rewrite::facts::{Call, FirstArgument, Mark, Usage};

/// The most characters of source that a note quotes.
const QUOTED: usize = 40;

impl<'a> Pass<'_> {
    pub(super) fn call(
        &mut self,
        whole: Span,
        callee: &Expression<'a>,
        arguments: &[Argument<'a>],
        is_new: bool,
    ) {
        self.visit_expression(callee);
        let name = name_of(callee);
        let offset =
            if is_new { whole.start } else { name.map_or(callee.span().end, |it| it.start) };
        let first_argument = self.first_argument(callee, arguments, is_new);
        let spread = match arguments.last() {
            Some(Argument::SpreadElement(it)) => Some(it.argument.span()),
            _ => None,
        };
        let mark =
            Mark::Call(Call { callee: callee.span(), offset, is_new, first_argument, spread });
        let probe = self.setting.is_watched.then(|| {
            let note = Note::Call {
                callee: self.quote_callee(callee),
                name: name.map_or("", |it| it.source_text(self.source)).to_owned(),
                arguments: arguments.iter().map(|it| self.quote(it.span())).collect(),
            };
            format!("@.call({},", self.noted_site(offset, note))
        });
        if arguments.is_empty() {
            return self.no_arguments(whole, callee, mark, probe);
        }
        for (index, argument) in arguments.iter().enumerate() {
            let (value, is_spread) = match argument {
                Argument::SpreadElement(spread) => (&spread.argument, true),
                _ => (argument.to_expression(), false),
            };
            let visit = |this: &mut Self| match index == 0 && first_argument == FirstArgument::Kept
            {
                true => this.keep("@kept", value),
                false => this.visit_expression(value),
            };
            match (index + 1 == arguments.len(), &probe) {
                (false, _) if is_spread => self.iterated(value, Usage::CallSpread),
                (false, _) => visit(self),
                (true, None) => self.marked(value.span(), mark, visit),
                (true, Some(probe)) => self.marked(value.span(), mark, |this| {
                    this.wrap(value.span(), probe, ")", visit);
                }),
            }
        }
    }

    fn no_arguments(
        &mut self,
        whole: Span,
        callee: &Expression,
        mark: Mark,
        probe: Option<String>,
    ) {
        // `new Date` has no brackets.
        if whole.end == callee.span().end {
            return;
        }
        let inside = Span::empty(whole.end - 1);
        if let Some(probe) = probe {
            self.insert(inside.start, "...");
            self.marked(inside, mark, |this| this.insert(inside.start, &format!("{probe}@.none)")));
        } else {
            // After a space, the engine's position is that of the bracket.
            self.insert(inside.start, "");
            self.mark_last_edit(mark, 0);
        }
    }

    /// A built-in's complaint often quotes its first argument, so that is kept where a built-in may
    /// be called, unless a later argument could overwrite it.
    fn first_argument(
        &self,
        callee: &Expression,
        arguments: &[Argument],
        is_new: bool,
    ) -> FirstArgument {
        let Some((first, others)) = arguments.split_first() else { return FirstArgument::Absent };
        let is_own = matches!(callee, Expression::Identifier(it)
            if !is_new && self.scoping.has_binding(it.reference_id()));
        let is_value = first.as_expression().is_some_and(|it| !it.is_function());
        match !is_own && is_value && others.iter().all(|it| it.as_expression().is_some_and(is_calm))
        {
            true => FirstArgument::Kept,
            false => FirstArgument::Unknown,
        }
    }

    /// The source at `span`, on one line and cut short.
    pub(super) fn quote(&self, span: Span) -> String {
        let mut quoted = String::new();
        for letter in span.source_text(self.source).chars() {
            if quoted.len() >= QUOTED {
                return quoted + "…";
            } else if !letter.is_whitespace() {
                quoted.push(letter);
            } else if !quoted.ends_with(' ') {
                quoted.push(' ');
            }
        }
        quoted
    }

    /// Of a long chain, only the last link is quoted.
    fn quote_callee(&self, it: &Expression) -> String {
        match name_of(it) {
            Some(name) if it.span().size() as usize > QUOTED => self.quote(name),
            _ => self.quote(it.span()).replace(" .", "."),
        }
    }
}

fn name_of(callee: &Expression) -> Option<Span> {
    match callee.without_parentheses() {
        Expression::Identifier(it) => Some(it.span),
        Expression::Super(it) => Some(it.span),
        Expression::StaticMemberExpression(it) => Some(it.property.span),
        Expression::PrivateFieldExpression(it) => Some(it.field.span),
        _ => None,
    }
}

/// Whether evaluating `it` plainly makes no call.
fn is_calm(it: &Expression) -> bool {
    match it {
        Expression::Identifier(_) | Expression::ThisExpression(_) => true,
        Expression::StaticMemberExpression(it) => is_calm(&it.object),
        Expression::UnaryExpression(it) => is_calm(&it.argument),
        Expression::ArrayExpression(it) => it.elements.is_empty(),
        Expression::ObjectExpression(it) => it.properties.iter().all(|it| match it {
            ObjectPropertyKind::ObjectProperty(it) => !it.computed && is_calm(&it.value),
            ObjectPropertyKind::SpreadProperty(_) => false,
        }),
        _ => it.is_literal() || it.is_function(),
    }
}
