//! The probes at the start of a function, and a way round the engine's fault with its parameters.

use oxc_ast::ast::{Expression, FormalParameters, FunctionBody, VariableDeclaration};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::{CURE, Probes, after_directives};

/// A function whose inside is being visited.
pub(super) struct Enclosing {
    pub is_async: bool,
    /// The parameters, if any has a default. The engine throws when a `var` repeats one of these.
    fragile: Vec<String>,
    /// Whether a default may be a closure, which could tell such a `var` from the parameter.
    has_closure: bool,
    /// Variables that lost their `var`.
    undeclared: Vec<String>,
}

impl Enclosing {
    fn new(is_async: bool, parameters: &FormalParameters, source: &str) -> Self {
        let text = parameters.span.source_text(source);
        let patterns = parameters.items.iter().map(|item| &item.pattern);
        let patterns = patterns.chain(parameters.rest.iter().map(|it| &it.rest.argument));
        let names = patterns.flat_map(|pattern| pattern.get_binding_identifiers());
        Self {
            is_async,
            fragile: if text.contains('=') {
                names.map(|it| it.name.to_string()).collect()
            } else {
                Vec::new()
            },
            has_closure: text.contains("=>") || text.contains("function"),
            undeclared: Vec::new(),
        }
    }
}

impl<'a> Probes<'_> {
    pub(super) fn function_body(&mut self, start: u32, body: &FunctionBody<'a>) {
        let offset = after_directives(&body.directives, body.span.start + 1);
        self.insert(offset, &format!(";{CURE};@enter({});", self.place(start)));
        self.visit_statements(&body.statements);
        if let Some(names) =
            self.functions.last().map(|it| it.undeclared.join(",")).filter(|it| !it.is_empty())
        {
            self.insert(body.span.end - 1, &format!(";var {names};"));
        }
    }

    /// A default or a field's value runs before any function's body, yet may recurse.
    pub(super) fn initializer(&mut self, it: Option<&Expression<'a>>) {
        match it {
            Some(it @ (Expression::CallExpression(_) | Expression::NewExpression(_))) => {
                self.wrap_expression(
                    it,
                    &format!("(@deeper({}),", self.place(it.span().start)),
                    ")",
                );
            }
            _ => it.into_iter().for_each(|it| self.visit_expression(it)),
        }
    }

    pub(super) fn inside_function(
        &mut self,
        is_async: bool,
        parameters: &FormalParameters<'a>,
        visit: impl FnOnce(&mut Self),
    ) {
        let open_calls = std::mem::take(&mut self.open_calls);
        self.functions.push(Enclosing::new(is_async, parameters, self.source));
        self.visit_formal_parameters(parameters);
        visit(self);
        self.functions.pop();
        self.open_calls = open_calls;
    }

    /// In `function (a = 1) { var a = 2, b; }`, hides the `var` and declares `b` elsewhere.
    pub(super) fn reuse_parameters(&mut self, it: &VariableDeclaration<'a>) {
        let Some(function) = self.functions.last_mut().filter(|_| it.kind.is_var()) else { return };
        let names = it.declarations.iter().flat_map(|each| each.id.get_binding_identifiers());
        let (repeated, fresh): (Vec<_>, Vec<_>) =
            names.map(|it| it.name.to_string()).partition(|name| function.fragile.contains(name));
        let Some(name) = repeated.first() else { return };
        if function.has_closure
            || it.declarations.iter().any(|each| !each.id.is_binding_identifier())
        {
            let what = format!(
                "declaring the parameter '{name}' again with this 'var'; give it another name"
            );
            return self.refuse(&what, it.span.start);
        }
        function.undeclared.extend(fresh);
        self.insert(it.span.start, "/*");
        self.insert(it.span.start + "var".len() as u32, "*/");
    }
}
