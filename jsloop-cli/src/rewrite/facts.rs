//! What V8 knows about the source when it words an error, and the engine does not.

use std::collections::{BTreeMap, HashMap};

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Scoping;
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

/// Built-ins whose first argument V8 quotes when it is no function, or cannot be iterated.
const QUOTING: &str = "Map Promise Set all allSettled any every filter find findIndex findLast \
    findLastIndex flatMap forEach map race reduce reduceRight some sort toSorted";

/// A call or a `new`.
pub struct Call {
    /// The callee as V8 spells it, such as `load(...).then`.
    pub callee: String,
    /// Where V8 points: at the method's name, or else at the start.
    pub offset: u32,
    pub has_arguments: bool,
    /// Whether a probe keeps the first argument, for an error to quote.
    pub keeps_operand: bool,
    pub span: Span,
}

impl Call {
    fn new(callee: &Expression, arguments: &[Argument], offset: u32, span: Span) -> Self {
        let first = arguments.first().and_then(Argument::as_expression);
        let keeps_operand = first.is_some_and(|first| is_quoted(callee, first));
        Self {
            callee: spell(callee),
            offset,
            has_arguments: !arguments.is_empty(),
            keeps_operand,
            span,
        }
    }
}

/// One use of a variable.
#[derive(Clone, Copy)]
pub struct Reference {
    pub offset: u32,
    /// Whether the program declares it, so that a failure means it was used too early.
    pub declared: bool,
}

#[derive(Default)]
pub struct Facts {
    /// By the position that the engine reports: a call's opening bracket, or the word `new`.
    calls: BTreeMap<u32, Call>,
    references: HashMap<String, Vec<Reference>>,
    /// Object patterns among parameters: the function's own name, the offset, and the first key.
    parameters: Vec<(Option<String>, u32, String)>,
    /// Object patterns that no probe can guard, by offset: the first key, and whether the pattern
    /// heads a loop rather than stands inside another.
    pub patterns: BTreeMap<u32, (String, bool)>,
    /// How often `Math` appears only to have a member read.
    math_reads: usize,
    /// What is imported, in order: the module, its offset, and a name taken from it if there is one.
    pub imports: Vec<(String, u32, Option<String>)>,
    /// The text of each class that has a name of its own.
    pub classes: HashMap<String, Span>,
    /// By the start of a chain such as `a?.b.c`: the first key that is read without a `?.`.
    pub unguarded_keys: HashMap<u32, String>,
}

impl Facts {
    pub(super) fn gather(program: &Program, scoping: &Scoping) -> Self {
        let mut gatherer =
            Gatherer { facts: Self::default(), scoping, source: program.source_text };
        gatherer.visit_program(program);
        gatherer.facts
    }

    pub fn call_at(&self, offset: u32) -> Option<&Call> {
        self.calls.get(&offset)
    }

    /// Whether the program uses a variable `name` of its own.
    pub(super) fn declares(&self, name: &str) -> bool {
        self.references.get(name).is_some_and(|uses| uses.iter().any(|used| used.declared))
    }

    /// Whether `Math` is the built-in one, as it came.
    pub(super) fn has_plain_math(&self) -> bool {
        self.references.get("Math").map_or(0, Vec::len) == self.math_reads && !self.declares("Math")
    }

    /// The use of `name` that failed. The engine knows only the call, the assignment or the function
    /// around it, at `offset`.
    pub fn reference(&self, name: &str, offset: u32) -> Option<Reference> {
        let from = self.call_at(offset).map_or(offset, |call| call.span.start);
        let uses = self.references.get(name)?;
        uses.iter().find(|used| used.offset >= from).or(uses.last()).copied()
    }

    /// The offset and first key of the parameter that `function`, called at `caller`, could not
    /// take apart.
    pub fn parameter(&self, function: &str, caller: u32) -> Option<(u32, &str)> {
        let (_, offset, key) = self.parameters.iter().min_by_key(|(name, offset, _)| {
            (name.as_deref() != Some(function), name.is_some(), offset.abs_diff(caller))
        })?;
        Some((*offset, key))
    }
}

/// An expression as V8 spells it in a message.
pub(super) fn spell(expression: &Expression) -> String {
    spell_within(expression, 64)
}

fn spell_within(expression: &Expression, links: u32) -> String {
    let inner = |part| if links == 0 { "...".to_owned() } else { spell_within(part, links - 1) };
    let dot = |optional| if optional { "?." } else { "." };
    match expression.without_parentheses() {
        Expression::Identifier(it) => it.name.to_string(),
        Expression::ThisExpression(_) => "this".to_owned(),
        Expression::NullLiteral(_) => "null".to_owned(),
        Expression::BooleanLiteral(it) => it.value.to_string(),
        Expression::NumericLiteral(it) => it.value.to_string(),
        Expression::StringLiteral(it) => format!("\"{}\"", it.value),
        Expression::CallExpression(it) => format!("{}(...)", inner(&it.callee)),
        Expression::StaticMemberExpression(it) => {
            format!("{}{}{}", inner(&it.object), dot(it.optional), it.property.name)
        }
        Expression::PrivateFieldExpression(it) => {
            format!("{}{}#{}", inner(&it.object), dot(it.optional), it.field.name)
        }
        Expression::ComputedMemberExpression(it) => match &it.expression {
            Expression::StringLiteral(key) => format!("{}.{}", inner(&it.object), key.value),
            key => format!("{}[{}]", inner(&it.object), inner(key)),
        },
        Expression::ArrayExpression(it) => {
            let items = it.elements.iter().map(|item| item.as_expression().map(inner));
            format!("[{}]", items.map(Option::unwrap_or_default).collect::<Vec<_>>().join(","))
        }
        Expression::ObjectExpression(it) => {
            format!("{{{}}}", "(intermediate value)".repeat(it.properties.len()))
        }
        Expression::BinaryExpression(it) => {
            format!("({} {} {})", inner(&it.left), it.operator.as_str(), inner(&it.right))
        }
        _ => "(intermediate value)".to_owned(),
    }
}

/// Whether an error from calling `callee` may quote its `first` argument.
pub(super) fn is_quoted(callee: &Expression, first: &Expression) -> bool {
    let name = match callee {
        Expression::Identifier(it) => it.name.as_str(),
        Expression::StaticMemberExpression(it) => it.property.name.as_str(),
        _ => return false,
    };
    !first.is_function() && QUOTING.split(' ').any(|it| it == name)
}

pub(super) fn first_key(pattern: &ObjectPattern) -> Option<String> {
    Some(pattern.properties.first()?.key.static_name()?.into_owned())
}

struct Gatherer<'s> {
    facts: Facts,
    scoping: &'s Scoping,
    source: &'s str,
}

impl Gatherer<'_> {
    fn note_pattern(&mut self, pattern: &BindingPattern, heads_loop: bool) {
        if let BindingPattern::ObjectPattern(pattern) = pattern
            && let Some(key) = first_key(pattern)
        {
            self.facts.patterns.insert(pattern.span.start, (key, heads_loop));
        }
    }

    fn note_parameters(&mut self, function: Option<String>, parameters: &FormalParameters) {
        for parameter in &parameters.items {
            if let BindingPattern::ObjectPattern(pattern) = &parameter.pattern
                && let Some(key) = first_key(pattern)
            {
                self.facts.parameters.push((function.clone(), pattern.span.start, key));
            }
        }
    }
}

impl<'a> Visit<'a> for Gatherer<'_> {
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let end = it.callee.span().end;
        let bracket = end + self.source[end as usize..].find('(').unwrap_or(0) as u32;
        let offset = match &it.callee {
            Expression::StaticMemberExpression(member) => member.property.span.start,
            Expression::Identifier(_) => it.span.start,
            _ => bracket,
        };
        let call = Call::new(&it.callee, &it.arguments, offset, it.span);
        self.facts.calls.insert(bracket, call);
        walk::walk_call_expression(self, it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        let offset = it.span.start;
        let call = Call::new(&it.callee, &it.arguments, offset, it.span);
        self.facts.calls.insert(offset, call);
        walk::walk_new_expression(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let declared = self.scoping.get_reference(it.reference_id()).symbol_id().is_some();
        let uses = self.facts.references.entry(it.name.to_string()).or_default();
        uses.push(Reference { offset: it.span.start, declared });
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        if !it.optional && it.object.as_member_expression().is_some_and(|inner| inner.optional()) {
            self.facts.unguarded_keys.insert(it.span.start, it.property.name.to_string());
        }
        walk::walk_static_member_expression(self, it);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        let is_math =
            it.as_member_expression().is_some_and(|it| it.object().is_specific_id("Math"));
        self.facts.math_reads += usize::from(is_math);
        walk::walk_expression(self, it);
    }

    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        let module = it.source.value.to_string();
        self.facts.imports.push((module.clone(), it.source.span.start, None));
        for specifier in it.specifiers.iter().flatten() {
            if let ImportDeclarationSpecifier::ImportSpecifier(named) = specifier {
                let name = Some(named.imported.name().to_string());
                self.facts.imports.push((module.clone(), named.span.start, name));
            }
        }
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.facts.classes.extend(it.id.as_ref().map(|id| (id.name.to_string(), it.span)));
        walk::walk_class(self, it);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        if let ForStatementLeft::VariableDeclaration(left) = &it.left {
            left.declarations.iter().for_each(|each| self.note_pattern(&each.id, true));
        }
        walk::walk_for_of_statement(self, it);
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        self.note_pattern(&it.value, false);
        walk::walk_binding_property(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.note_parameters(it.id.as_ref().map(|id| id.name.to_string()), &it.params);
        walk::walk_function(self, it, flags);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.note_parameters(None, &it.params);
        walk::walk_arrow_function_expression(self, it);
    }
}
