//! Parameters. When a pattern among them cannot take its argument apart, V8 says which one failed
//! and whether it met `null`. The engine says neither, and its arguments are out of reach.
//!
//! So such a list is moved into the body, where each value can be kept:
//!
//! | Written | Becomes |
//! |---|---|
//! | `({ id }, n) => {` | `(@0, @1) => { let { id } = @kept = @0; let n = @1;` |
//! | `({ id } = {}) => {` | `(@0 = void 0) => { let { 0: { id } = {} } = { 0: @kept = @0 };` |

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::Span;

use super::Pass;
use crate::rewrite::facts::PatternSource;

impl<'a> Pass<'_> {
    /// Visits the parameters of the innermost function, and says whether it moved them. If so, the
    /// text up to `inside` has given way to `arrow` and the body's opening brace.
    pub(super) fn parameters(
        &mut self,
        it: &FormalParameters<'a>,
        arrow: &str,
        inside: u32,
    ) -> bool {
        let has_pattern = it.items.iter().any(|it| !it.pattern.is_binding_identifier());
        if !has_pattern || !self.can_move(it) {
            self.visit_formal_parameters(it);
            return false;
        }
        let stand_in = |(index, it): (usize, &FormalParameter)| {
            format!("@{index}{}", if it.initializer.is_some() { "=void 0" } else { "" })
        };
        let rest = it.rest.as_ref().map(|_| "...@rest".to_owned());
        let list: Vec<String> = it.items.iter().enumerate().map(stand_in).chain(rest).collect();
        let mut end = it.items[0].span.start;
        self.insert(end, &format!("{}){arrow}{{", list.join(",")));

        for (index, it) in it.items.iter().enumerate() {
            self.replace(Span::new(end, it.span.start), "");
            end = it.span.end;
            let value = match it.pattern.is_binding_identifier() {
                true => format!("@{index}"),
                false => format!("@kept=@{index}"),
            };
            let has_default = it.initializer.is_some();
            // `0&&@` leaves the engine's position at this parameter.
            let (open, close) = match has_default {
                true => ("0&&@;let{0:", format!("}}={{0:{value}}};")),
                false => ("0&&@;let ", format!("={value};")),
            };
            self.wrap(it.span, open, &close, |this| {
                this.binding(&it.pattern, PatternSource::Argument { has_default });
                it.initializer.iter().for_each(|it| this.visit_expression(it));
            });
        }
        if let Some(it) = &it.rest {
            self.replace(Span::new(end, it.span.start + "...".len() as u32), "let ");
            self.binding(&it.rest.argument, PatternSource::Parameter);
            end = it.span.end;
            self.insert(end, "=@rest;");
        }
        self.replace(Span::new(end, inside), "");
        true
    }

    /// Whether each name in the list would mean the same in the body. A generator's parameters are
    /// read at the call and its body only later, so they must stay.
    fn can_move(&self, list: &FormalParameters<'a>) -> bool {
        let (scoping, scope) = (self.scoping, self.scope());
        let mut names = Names::default();
        names.visit_formal_parameters(list);
        let is_only_a_parameter = |symbol| {
            list.span.contains_inclusive(scoping.symbol_span(symbol))
                && scoping.symbol_redeclarations(symbol).is_empty()
        };
        !self.function.is_generator
            && !scoping.scope_flags(scope).contains_direct_eval()
            && names.0.iter().all(|&name| {
                !matches!(name, "let" | "arguments")
                    && scoping.get_binding(scope, name.into()).is_none_or(is_only_a_parameter)
            })
    }
}

/// Every name that is declared or used.
#[derive(Default)]
struct Names<'a>(Vec<&'a str>);

impl<'a> Visit<'a> for Names<'a> {
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.0.push(it.name.as_str());
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.0.push(it.name.as_str());
    }
}
