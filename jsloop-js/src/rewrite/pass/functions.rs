//! Functions: how they count their calls, report their frames, pause, and remember their text.

use std::mem;

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_semantic::ScopeId;
use oxc_span::{GetSpan, Span};

use super::{BATCH, Pass};
use crate::rewrite::facts::Usage;
use crate::rewrite::{Note, UNSEEN_CALL, Wait, off_switch};
use crate::workarounds::OpenLoop;

/// The function whose inside is being visited. The default is the top level.
#[derive(Default)]
pub(crate) struct Enclosing {
    is_async: bool,
    pub is_generator: bool,
    /// Whether `@frame` is in scope. It is not yet among the parameters.
    pub has_frame: bool,
    /// How many `await`s and async `yield`s have been met in it.
    pub pauses: u32,
    /// The loops around the node being visited, innermost last.
    pub loops: Vec<OpenLoop>,
    /// The labels around it. Each has the last label of the statement that it stands before.
    pub labels: Vec<(String, String)>,
}

impl Enclosing {
    pub fn is_async_generator(&self) -> bool {
        self.is_async && self.is_generator
    }
}

impl<'a> Pass<'_> {
    /// `start` is where its text begins: for a method, before its key.
    pub(super) fn function(&mut self, it: &Function<'a>, start: u32) {
        let Some(body) = &it.body else { return };
        let inferred = self.take_inferred_name(it.span.start);
        let name = it.id.as_ref().map_or(inferred, |id| id.name.to_string());
        let kind = (it.r#async, it.generator);
        self.inside_function(it.scope_id(), kind, |this| {
            this.parameters(&it.params, "", body.span.start + 1);
            let inside = after_directives(body);
            let statements = |this: &mut Self| this.body(start, name, inside, &body.statements);
            match this.function.is_async_generator() {
                true => this.async_generator(it, Span::new(inside, body.span.end - 1), statements),
                false => statements(this),
            }
        });
        let stamp = self.stamp(Span::new(start, it.span.end));
        self.insert(it.span.end - 1, &stamp);
    }

    pub(super) fn arrow(&mut self, it: &ArrowFunctionExpression<'a>) {
        let (start, name) = (it.span.start, self.take_inferred_name(it.span.start));
        let stamp = self.stamp(it.span);
        // Without a space before it, the engine's position for the parameters is some earlier word.
        self.insert(start, "");
        self.inside_function(it.scope_id(), (it.r#async, false), |this| {
            let ArrowFunctionBody::FunctionBody(body) = &it.body else {
                let value = it.body.to_expression();
                if !this.parameters(&it.params, "=>", value.span().start) {
                    this.insert(value.span().start, "{");
                }
                return this.concise_body(start, name, value, &stamp);
            };
            this.parameters(&it.params, "=>", body.span.start + 1);
            this.body(start, name, after_directives(body), &body.statements);
            this.insert(it.span.end - 1, &stamp);
        });
    }

    pub(super) fn method(&mut self, key: &PropertyKey<'a>, function: &Function<'a>, start: u32) {
        self.visit_property_key(key);
        self.infer_name(function.span.start, || key.name().unwrap_or_default().into_owned());
        self.function(function, start);
    }

    pub(super) fn class(&mut self, it: &Class<'a>) {
        let inferred = self.take_inferred_name(it.span.start);
        let name = it.id.as_ref().map_or(inferred, |id| id.name.to_string());
        self.scoped(it.scope_id(), |this| {
            if let Some(parent) = &it.heritage {
                this.keep("@kept", &parent.expression);
            }
            for element in &it.body.body {
                match element {
                    ClassElement::MethodDefinition(method) if method.kind.is_constructor() => {
                        this.infer_name(method.value.span.start, || name.clone());
                        this.function(&method.value, method.span.start);
                    }
                    _ => this.visit_class_element(element),
                }
            }
        });
        let stamp = self.stamp(it.span);
        self.insert(it.span.end - 1, &stamp);
    }

    /// A comment for the end of a function, by which its `toString` finds what the user wrote.
    fn stamp(&mut self, text: Span) -> String {
        let site = self.site(text.start);
        self.facts.text_ends.insert(site, text.end);
        format!("/*@{site}*/")
    }

    /// If a function starts at `start`, it is called `name`.
    pub(super) fn infer_name(&mut self, start: u32, name: impl FnOnce() -> String) {
        if self.setting.is_watched {
            self.inferred_name = Some((start, name()));
        }
    }

    fn take_inferred_name(&mut self, start: u32) -> String {
        let inferred = self.inferred_name.take().filter(|(at, _)| *at == start);
        inferred.map(|(_, name)| name).unwrap_or_default()
    }

    fn inside_function(
        &mut self,
        scope: ScopeId,
        (is_async, is_generator): (bool, bool),
        inside: impl FnOnce(&mut Self),
    ) {
        let inner = Enclosing { is_async, is_generator, ..Default::default() };
        let outer = mem::replace(&mut self.function, inner);
        self.scoped(scope, inside);
        self.function = outer;
    }

    fn body(
        &mut self,
        start: u32,
        name: String,
        inside: u32,
        statements: &oxc_allocator::Vec<'a, Statement<'a>>,
    ) {
        let (count, frame) = (self.count_call(start), self.open_frame(start, name));
        self.insert(inside, &format!(";{count}{frame}"));
        self.with_reader(inside, true, |this| this.visit_statements(statements));
    }

    fn concise_body(&mut self, start: u32, name: String, it: &Expression<'a>, stamp: &str) {
        let (count, frame) = (self.count_call(start), self.open_frame(start, name));
        let inside = it.span().start;
        self.insert(inside, &format!("{count}{frame}"));
        self.with_reader(inside, true, |this| {
            let is_watched = this.setting.is_watched;
            let probe = if is_watched { this.statement_probe(inside) } else { String::new() };
            this.wrap_expression(it, &format!("{probe};return("), &format!("){stamp}}}"));
        });
    }

    fn count_call(&mut self, start: u32) -> String {
        format!("if(--@calls);else @calls={BATCH},@.calls({});", self.site(start))
    }

    /// `using` reports the function's end however it comes. A `try` would do so too, but its block
    /// would change what the function's declarations mean.
    fn open_frame(&mut self, start: u32, name: String) -> String {
        if !self.setting.is_watched {
            return String::new();
        }
        self.function.has_frame = true;
        let Enclosing { is_async, is_generator, .. } = self.function;
        let site = self.noted_site(start, Note::Function { name, is_async, is_generator });
        // A call that can pause may outlast the fold, so it is always seen.
        match is_async || is_generator {
            true => format!("using @frame=@.entered({site});"),
            false => format!("using @frame=@.{}?null:@.entered({site});", off_switch(site)),
        }
    }

    /// Code for the number of the running frame.
    pub fn frame(&self) -> String {
        match self.function.has_frame {
            true => format!("@frame?.id??{UNSEEN_CALL}"),
            false => "0".to_owned(),
        }
    }

    /// The code before and after a value that makes the function wait for it. It is one operand.
    pub fn pause(&mut self, offset: u32, wait: Wait) -> (String, String) {
        self.function.pauses += 1;
        // An async generator runs as a plain one, whose driver awaits whatever it yields.
        let keyword = if self.function.is_generator { "yield" } else { "await" };
        if !self.setting.is_watched {
            let close = "),@.isTracking?@.awaited(@kept):@kept))";
            return (format!("({keyword}(@kept=(0,"), close.to_owned());
        }
        let (site, frame) = (self.noted_site(offset, Note::Suspend(wait)), self.frame());
        let open = format!("@.resume({site},{frame},{keyword} @.suspend({site},{frame},(");
        (open, ")))".to_owned())
    }

    pub(super) fn await_expression(&mut self, it: &AwaitExpression<'a>) {
        let (open, close) = self.pause(it.span.start, Wait::Await);
        self.replace(Span::sized(it.span.start, "await".len() as u32), &open);
        self.visit_expression(&it.argument);
        self.insert(it.span.end, &close);
    }

    pub(super) fn await_using(&mut self, offset: u32) {
        if self.function.is_async_generator() {
            self.refuse("'await using' in an async generator", offset);
        }
    }

    pub(super) fn plain_yield(&mut self, it: &YieldExpression<'a>) {
        let operand = |this: &mut Self| match &it.argument {
            Some(inner) if it.delegate => this.iterated(inner, Usage::Delegation),
            Some(value) => this.visit_expression(value),
            None => {}
        };
        if !self.setting.is_watched {
            return operand(self);
        }
        let site = self.noted_site(it.span.start, Note::Suspend(Wait::Yield));
        let frame = self.frame();
        let value = it.argument.as_ref().map_or(Span::empty(it.span.end), GetSpan::span);
        let close = if it.argument.is_some() { ")" } else { "void 0)" };
        self.wrap(it.span, &format!("@.resume({site},{frame},"), ")", |this| {
            this.wrap(value, &format!("@.suspend({site},{frame},"), close, operand);
        });
    }
}

/// A probe before `"use strict"` would turn it into an ordinary string.
fn after_directives(body: &FunctionBody) -> u32 {
    body.directives.last().map_or(body.span.start + 1, |last| last.span.end)
}
