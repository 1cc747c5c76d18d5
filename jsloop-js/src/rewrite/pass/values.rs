//! Declarations, assignments and patterns: what V8's errors say about them, and what they name.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::{Pass, passing_probe};
use crate::rewrite::Note;
use crate::rewrite::facts::{Mark, Pattern, PatternSource, Route, Usage, Write, WriteKind};
use crate::workarounds::is_text;

impl<'a> Pass<'_> {
    /// Keeps a value in `variable`, for the wording of an error that may follow. The comma keeps a
    /// function that has no name from taking the variable's.
    pub fn keep(&mut self, variable: &str, it: &Expression<'a>) {
        match it.is_anonymous_function_definition() {
            true => self.wrap_expression(it, &format!("({variable}=(0,"), "))"),
            false => self.wrap_expression(it, &format!("({variable}="), ")"),
        }
    }

    pub fn iterated(&mut self, it: &Expression<'a>, usage: Usage) {
        let mark = Mark::Iteration { subject: it.span(), usage };
        self.marked(it.span(), mark, |this| this.keep("@kept", it));
    }

    pub(super) fn declarator(&mut self, it: &VariableDeclarator<'a>) {
        let Some(value) = &it.init else { return };
        let is_spelt = !value.is_member_expression();
        self.binding(&it.id, PatternSource::Expression { value: value.span(), is_spelt });
        match &it.id {
            BindingPattern::BindingIdentifier(name) => {
                self.text_variables.extend(is_text(value).then(|| name.symbol_id()));
                self.stored(name.span, name.span, value);
            }
            _ => self.keep("@kept", value),
        }
    }

    pub(super) fn assignment(&mut self, it: &AssignmentExpression<'a>) {
        let Some(target) = it.left.as_simple_assignment_target() else {
            let source = PatternSource::Expression { value: it.right.span(), is_spelt: false };
            self.target(&it.left, it.span, source);
            return self.keep("@kept", &it.right);
        };
        self.written(target);
        let name = match target {
            SimpleAssignmentTarget::StaticMemberExpression(it) => it.property.span,
            _ => target.span(),
        };
        match it.operator.is_assign() || it.operator.is_logical() {
            true => self.stored(target.span(), name, &it.right),
            false => self.visit_expression(&it.right),
        }
        self.note_write(it.span, self.next_token(target.span().end), target);
    }

    pub(super) fn property_value(&mut self, key: &PropertyKey<'a>, value: &Expression<'a>) {
        self.infer_name(value.span().start, || key.name().unwrap_or_default().into_owned());
        self.visit_expression(value);
    }

    /// A value that goes into `target`. A function takes `name`, and a promise all of `target`.
    fn stored(&mut self, target: Span, name: Span, value: &Expression<'a>) {
        let (inner, source) = (value.without_parentheses(), self.source);
        self.infer_name(inner.span().start, || name.source_text(source).to_owned());
        if self.setting.is_watched && inner.is_call_like_expression() {
            let site = self.noted_site(target.start, Note::Variable(self.quote(target)));
            let (open, close) = passing_probe("named", site, "");
            self.wrap_expression(value, &open, &close);
        } else {
            self.visit_expression(value);
        }
    }

    pub(super) fn binding(&mut self, it: &BindingPattern<'a>, source: PatternSource) {
        match it {
            BindingPattern::BindingIdentifier(_) => {}
            BindingPattern::AssignmentPattern(_) => walk::walk_binding_pattern(self, it),
            BindingPattern::ArrayPattern(_) | BindingPattern::ObjectPattern(_) => {
                let mut pattern = Pattern::new(it.span(), it.is_array_pattern(), source);
                if let BindingPattern::ObjectPattern(it) = it
                    && let Some(first) = it.properties.first()
                {
                    pattern.key = key_of(&first.key);
                    pattern.key_has_default = first.value.is_assignment_pattern();
                }
                if source.is_kept() {
                    find_routes(it, &mut Vec::new(), false, &mut pattern.routes);
                }
                self.facts.patterns.push(pattern);
                walk::walk_binding_pattern(self, it);
            }
        }
    }

    /// What is assigned to, by the assignment or the loop at `whole`.
    pub(super) fn target(&mut self, it: &AssignmentTarget<'a>, whole: Span, source: PatternSource) {
        let (is_array, key) = match it {
            AssignmentTarget::ArrayAssignmentTarget(_) => (true, None),
            AssignmentTarget::ObjectAssignmentTarget(it) => {
                let key = it.properties.first().and_then(|first| match first {
                    AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                        Some((it.binding.name.to_string(), it.span.start))
                    }
                    AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                        key_of(&it.name)
                    }
                });
                (false, key)
            }
            _ => {
                self.visit_assignment_target(it);
                return self.note_write(whole, whole.start, it.to_simple_assignment_target());
            }
        };
        self.facts.patterns.push(Pattern { key, ..Pattern::new(it.span(), is_array, source) });
        self.visit_assignment_target(it);
        let (span, operator) = (whole, whole.start);
        self.facts.writes.push(Write { span, operator, name: None, kind: WriteKind::Variable });
    }

    pub(super) fn written(&mut self, it: &SimpleAssignmentTarget<'a>) {
        match it.as_member_expression() {
            Some(member) => self.changed_member(member),
            None => self.visit_simple_assignment_target(it),
        }
    }

    pub(super) fn deletion(&mut self, whole: Span, it: &MemberExpression<'a>) {
        self.changed_member(it);
        let name = key_name(it);
        self.facts.writes.push(Write {
            span: whole,
            operator: whole.start,
            name,
            kind: WriteKind::Deletion,
        });
    }

    /// Only in strict code does a write that fails throw.
    fn changed_member(&mut self, it: &MemberExpression<'a>) {
        if !self.is_strict() || it.object().is_super() {
            return self.visit_member_expression(it);
        }
        self.keep("@target", it.object());
        if let MemberExpression::ComputedMemberExpression(it) = it {
            self.visit_expression(&it.expression);
        }
    }

    pub(super) fn note_write(&mut self, span: Span, operator: u32, it: &SimpleAssignmentTarget) {
        let (name, kind) = match it.as_member_expression() {
            Some(member) => (key_name(member), WriteKind::Property),
            None => (it.get_identifier_name().map(str::to_owned), WriteKind::Variable),
        };
        self.facts.writes.push(Write { span, operator, name, kind });
    }
}

/// Adds the route to `it`, which is reached by `keys`, and to each pattern inside it.
fn find_routes(
    it: &BindingPattern,
    keys: &mut Vec<String>,
    has_default: bool,
    found: &mut Vec<Route>,
) {
    let inside: Vec<(String, &BindingPattern)> = match it {
        BindingPattern::BindingIdentifier(_) => return,
        BindingPattern::AssignmentPattern(it) => return find_routes(&it.left, keys, true, found),
        BindingPattern::ObjectPattern(it) => {
            it.properties.iter().filter_map(|it| Some((key_of(&it.key)?.0, &it.value))).collect()
        }
        BindingPattern::ArrayPattern(it) => {
            let items = it.elements.iter().enumerate();
            items.filter_map(|(index, it)| Some((index.to_string(), it.as_ref()?))).collect()
        }
    };
    found.push(Route { pattern: it.span(), keys: keys.clone(), has_default });
    for (key, inner) in inside {
        keys.push(key);
        find_routes(inner, keys, false, found);
        keys.pop();
    }
}

fn key_of(key: &PropertyKey) -> Option<(String, u32)> {
    Some((key.static_name()?.into_owned(), key.span().start))
}

/// The key of `a.b`, `a.#b`, `a["b"]` or `a[0]`.
fn key_name(it: &MemberExpression) -> Option<String> {
    match it {
        MemberExpression::PrivateFieldExpression(it) => Some(format!("#{}", it.field.name)),
        MemberExpression::ComputedMemberExpression(it)
            if let Expression::NumericLiteral(index) = &it.expression =>
        {
            Some(index.value.to_string())
        }
        _ => it.static_property_name().map(str::to_owned),
    }
}
