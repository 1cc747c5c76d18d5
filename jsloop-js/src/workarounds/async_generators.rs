//! The engine's async generators never answer a request that was queued behind the last, let a
//! rejected `return` skip `catch`, and are a tick out in `yield*`.
//!
//! So the function stays an `async function*`, with its name, parameters and prototype, but all it
//! does is hand over its body as a plain generator. The driver in `async_generators.js` runs that,
//! and awaits whatever it yields:
//!
//! | Written | Becomes |
//! |---|---|
//! | `async function* f(a) { body }` | `async function* f(a) { @.hand(function* () { body }, this, arguments) }` |
//! | `await x` | `yield x` |
//! | `return x` | `return yield x` |
//! | `yield x` | `yield @.give(yield x)` |
//! | `yield* x` | `yield* @.delegate(.., x)` |

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_semantic::{ScopeFlags, SymbolFlags};
use oxc_span::{GetSpan, Span};

use crate::rewrite::facts::Usage;
use crate::rewrite::pass::Pass;
use crate::rewrite::{Note, Wait};

impl<'a> Pass<'_> {
    /// `body` is what stands between the directives and the closing brace.
    pub(crate) fn async_generator(
        &mut self,
        it: &Function<'a>,
        body: Span,
        statements: impl FnOnce(&mut Self),
    ) {
        let scoping = self.scoping;
        // A `var` that repeats a parameter starts with that parameter's value.
        let parameters = it.params.iter_bindings().flat_map(|it| it.get_binding_identifiers());
        let repeated = parameters.filter(|it| {
            let again = scoping.symbol_redeclarations(it.symbol_id());
            !again.is_empty() && !again.iter().any(|it| it.flags.contains(SymbolFlags::Function))
        });
        let (saves, restores): (String, String) = (repeated.map(|it| it.name))
            .map(|name| (format!("const @_{name}={name};"), format!("var {name}=@_{name};")))
            .unzip();

        // Strict code may not name a parameter `arguments`, but it has no use for the very same
        // object either: a copy cannot be told from it.
        let own_arguments = scoping.get_binding(it.scope_id(), "arguments".into());
        let is_shadowed =
            own_arguments.is_some_and(|it| scoping.symbol_flags(it).is_block_scoped());
        let (parameter, arguments) = match self.is_strict() || is_shadowed {
            true => ("", if is_shadowed { "[]" } else { "arguments" }),
            false => ("arguments", "[arguments]"),
        };

        // In a method of this object, `super` leads back to the outer function's.
        let mut uses = UsesSuper(false);
        it.body.iter().for_each(|body| uses.visit_function_body(body));
        let above = match uses.0 {
            true => "__proto__:@.above(k=>super[k],(k,v)=>{super[k]=v}),",
            false => "",
        };
        let open = format!(";{saves}@.hand({{{above}*@body({parameter}){{{restores}");
        self.wrap(body, &open, &format!("}}}}.@body,this,{arguments})"), statements);
    }

    pub(crate) fn async_return(&mut self, it: &ReturnStatement<'a>, value: &Expression<'a>) {
        let (open, close) = self.pause(it.span.start, Wait::AsyncReturn);
        self.wrap_expression(value, &open, &close);
    }

    pub(crate) fn async_yield(&mut self, it: &YieldExpression<'a>) {
        let keyword = Span::sized(it.span.start, "yield".len() as u32);
        if let Some(inner) = it.argument.as_ref().filter(|_| it.delegate) {
            return self.delegation(it.span, inner);
        }
        let (before, after) = self.pause(it.span.start, Wait::AsyncYield);
        let (leave, come_back) = self.handover(it.span.start);
        self.replace(keyword, &format!("{come_back}yield @.give({leave}{before}"));
        match &it.argument {
            Some(value) => self.visit_expression(value),
            None => self.insert(it.span.end, "void 0"),
        }
        self.insert(it.span.end, &format!("{after})))"));
    }

    /// Two pieces of code, each with a bracket left open, for leaving the frame and coming back.
    fn handover(&mut self, offset: u32) -> (String, String) {
        if !self.setting.is_watched {
            return ("(".to_owned(), "(".to_owned());
        }
        let (site, frame) = (self.noted_site(offset, Note::Suspend(Wait::Yield)), self.frame());
        (format!("@.suspend({site},{frame},"), format!("@.resume({site},{frame},"))
    }

    fn delegation(&mut self, whole: Span, inner: &Expression<'a>) {
        let (mut open, mut probe) = ("(".to_owned(), "void 0".to_owned());
        if self.setting.is_watched {
            let site = self.noted_site(whole.start, Note::Suspend(Wait::Delegate));
            open = format!("@.resume({site},{},", self.frame());
            probe = format!("v=>@.suspend({site},{},v)", self.frame());
        }
        self.wrap(whole, &open, ")", |this| {
            this.wrap(inner.span(), &format!("@.delegate({probe},"), ")", |this| {
                this.iterated(inner, Usage::Delegation);
            });
        });
    }
}

/// Looks for `super` in a function and its arrows.
struct UsesSuper(bool);

impl<'a> Visit<'a> for UsesSuper {
    fn visit_super(&mut self, _: &Super) {
        self.0 = true;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    /// A field's value has the class's own `super`.
    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.visit_property_key(&it.key);
    }

    fn visit_static_block(&mut self, _: &StaticBlock<'a>) {}
}
