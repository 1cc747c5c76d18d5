//! Calls. Everything is added to the arguments, since to touch the callee would lose its `this`.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::{Pass, passing_probe};
use crate::rewrite::facts::{Call, FirstArgument, Mark, Usage};
use crate::rewrite::{Note, Site, off_switch};

/// The most characters of source that a note quotes.
const QUOTED: usize = 40;

/// How many names a scope may have before it is [crowded](Pass::is_crowded).
const CROWD: usize = 2000;

impl<'a> Pass<'_> {
    pub(super) fn call(
        &mut self,
        whole: Span,
        callee: &Expression<'a>,
        arguments: &[Argument<'a>],
        is_new: bool,
        is_optional: bool,
    ) {
        let name = name_of(callee).map_or(callee.span().end, |it| it.start);
        let is_crowded = self.is_crowded();
        let method = match callee {
            _ if is_crowded => None,
            Expression::StaticMemberExpression(it)
                if !is_new && can_be_bracketed(&it.object) && are_calm(arguments) =>
            {
                Some(it)
            }
            _ => None,
        };
        let call = Call {
            callee: callee.span(),
            keeps_receiver: method.is_some(),
            offset: if is_new { whole.start } else { name },
            is_new,
            first_argument: self.first_argument(callee, arguments, is_new, is_crowded),
            spread: arguments.last().and_then(spread).map(GetSpan::span),
        };
        let mark = Mark::Call(call);
        let site = self.setting.is_watched.then(|| self.call_site(&call, callee, arguments));
        // With no argument to stand around, the probe is quickest before the whole call.
        let early =
            site.filter(|_| arguments.is_empty() && !is_new && !is_optional && is_path(callee));
        if let Some(site) = early {
            self.insert(whole.start, &format!("(@.{}||@.call({site}),", off_switch(site)));
        }
        if is_new && arguments.is_empty() {
            self.wrap(callee.span(), "(", ")", |this| {
                this.marked(callee.span(), mark, |this| this.visit_expression(callee));
            });
        } else if let Some(method) = method {
            self.keep("@receiver", &method.object);
            self.facts.properties.push(method.property.span);
        } else {
            self.visit_expression(callee);
        }
        let probe = site.filter(|_| early.is_none());
        let probe = probe.map(|site| self.call_probe(site, &call, callee, arguments));
        let Some((last, others)) = arguments.split_last() else {
            // `new Date` has no brackets.
            if whole.end > callee.span().end {
                self.no_arguments(whole.end - 1, mark, probe);
            }
            if early.is_some() {
                self.insert(whole.end, ")");
            }
            return;
        };
        let visit = |this: &mut Self, index, value: &Expression<'a>| match call.first_argument {
            FirstArgument::Kept if index == 0 => this.keep("@kept", value),
            _ => this.visit_expression(value),
        };
        for (index, argument) in others.iter().enumerate() {
            match spread(argument) {
                Some(items) => self.iterated(items, Usage::CallSpread),
                None => visit(self, index, argument.to_expression()),
            }
        }
        let value = spread(last).unwrap_or_else(|| last.to_expression());
        self.marked(value.span(), mark, |this| match &probe {
            Some((open, close)) => {
                this.wrap(value.span(), open, close, |this| visit(this, others.len(), value));
            }
            None => visit(this, others.len(), value),
        });
    }

    /// The engine compiles each use of one of our variables by searching all of the scopes around it.
    /// Among thousands of names that would take seconds, so a call there keeps no values.
    fn is_crowded(&self) -> bool {
        let mut scopes = self.scoping.scope_ancestors(self.scope());
        scopes.any(|scope| self.scoping.get_bindings(scope).len() > CROWD)
    }

    fn call_site(&mut self, call: &Call, callee: &Expression, arguments: &[Argument]) -> Site {
        let note = Note::Call {
            callee: self.quote_callee(callee),
            arguments: arguments.iter().map(|it| self.quote(it.span())).collect(),
        };
        self.noted_site(call.offset, note)
    }

    /// The code before and after the last argument in a watched run.
    fn call_probe(
        &self,
        site: Site,
        call: &Call,
        callee: &Expression,
        arguments: &[Argument],
    ) -> (String, String) {
        // The probe is shown the class of `new X(y)`, so that it can watch a promise's executor.
        let shows_class = call.is_new && arguments.len() == 1 && call.spread.is_none();
        let class = match callee {
            Expression::Identifier(class) if shows_class && self.open_withs == 0 => {
                format!(",{}", class.name)
            }
            _ => String::new(),
        };
        passing_probe("call", site, &class)
    }

    /// In a watched run, the probe for a call of the method `name` that the language makes itself.
    pub fn hidden_call(&mut self, offset: u32, name: &str) -> String {
        if !self.setting.is_watched {
            return String::new();
        }
        let note = Note::Call { callee: format!("{name}()"), arguments: vec![] };
        format!("@.call({},0)", self.noted_site(offset, note))
    }

    fn no_arguments(&mut self, bracket: u32, mark: Mark, probe: Option<(String, String)>) {
        if let Some((open, close)) = probe {
            self.insert(bracket, "...");
            let nothing = format!("{open}@.none{close}");
            self.marked(Span::empty(bracket), mark, |this| this.insert(bracket, &nothing));
        } else {
            // After a space, the engine's position is that of the bracket.
            self.insert(bracket, "");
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
        is_crowded: bool,
    ) -> FirstArgument {
        let Some((first, others)) = arguments.split_first() else { return FirstArgument::Absent };
        let is_own = matches!(callee, Expression::Identifier(it)
            if !is_new && self.scoping.has_binding(it.reference_id()));
        let is_value = first.as_expression().is_some_and(|it| !it.is_function());
        match !is_own && !is_crowded && is_value && are_calm(others) {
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

fn spread<'t, 'a>(it: &'t Argument<'a>) -> Option<&'t Expression<'a>> {
    let Argument::SpreadElement(spread) = it else { return None };
    Some(&spread.argument)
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

/// Brackets around `a?.b` in `a?.b.c` would end the reach of its `?.`, and brackets around every link
/// of a long chain would nest too deep.
fn can_be_bracketed(mut link: &Expression) -> bool {
    const LINKS: usize = 4;
    for _ in 0..LINKS {
        link = match (link, link.as_member_expression()) {
            (Expression::CallExpression(call), _) if !call.optional => &call.callee,
            (_, Some(member)) if !member.optional() => member.object(),
            (Expression::CallExpression(_) | Expression::Super(_), _) | (_, Some(_)) => {
                return false;
            }
            _ => return true,
        };
    }
    false
}

/// Whether `it` is `a`, `this.b`, `a.b.c` or the like.
fn is_path(it: &Expression) -> bool {
    match it {
        Expression::StaticMemberExpression(it) => !it.optional && is_path(&it.object),
        _ => matches!(it, Expression::Identifier(_) | Expression::ThisExpression(_)),
    }
}

fn are_calm(arguments: &[Argument]) -> bool {
    arguments.iter().all(|it| it.as_expression().is_some_and(is_calm))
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
