//! Loops: each counts its turns, and one of plain arithmetic gets a shortcut.

use std::mem;

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::endless::has_no_way_out;
use super::{BATCH, Pass};
use crate::rewrite::facts::{PatternSource, Usage};
use crate::rewrite::{Kind, Site};
use crate::shortcut::{Shortcut, Turn};
use crate::workarounds::OpenLoop;

impl<'a> Pass<'_> {
    /// A label must stay right before its loop, or `continue` could not name it.
    pub(super) fn labelled(&mut self, it: &LabeledStatement<'a>) {
        self.stacked_labels(it, |this, label, body| match body {
            Statement::ForStatement(body) => this.counting_loop(body, Some(label)),
            Statement::ForOfStatement(body) => this.for_of(body, it.span.start),
            _ => this.visit_statement(body),
        });
    }

    /// `for (;;)`
    pub(super) fn counting_loop(&mut self, it: &ForStatement<'a>, label: Option<&str>) {
        self.scoped(it.scope_id(), |this| {
            it.init.iter().for_each(|it| this.visit_for_statement_init(it));
            it.test.iter().chain(&it.update).for_each(|it| this.visit_expression(it));
            let turn = Turn { test: it.test.as_ref(), update: it.update.as_ref(), body: &it.body };
            this.loop_body(it.span, &it.body, Some(turn), OpenLoop::counting(it, label));
        });
    }

    /// `start` is where its first label stands, if it has one.
    pub(super) fn for_of(&mut self, it: &ForOfStatement<'a>, start: u32) {
        self.scoped(it.scope_id(), |this| {
            if it.r#await {
                return this.for_await(it, start);
            }
            this.loop_head(&it.left);
            this.iterated(&it.right, Usage::ForOf(it.left.span().start));
            this.plain_body(it.span, &it.body);
        });
    }

    /// What stands before `in` or `of`.
    pub fn loop_head(&mut self, it: &ForStatementLeft<'a>) {
        let ForStatementLeft::VariableDeclaration(declaration) = it else {
            let target = it.to_assignment_target();
            return self.target(target, target.span(), PatternSource::LoopHead);
        };
        if declaration.kind == VariableDeclarationKind::AwaitUsing {
            self.await_using(declaration.span.start);
        }
        for it in &declaration.declarations {
            self.binding(&it.id, PatternSource::LoopHead);
            it.init.iter().for_each(|it| self.visit_expression(it));
        }
    }

    /// The body of a `while` or a `do`.
    pub(super) fn tested_body(
        &mut self,
        whole: Span,
        test: Option<&Expression<'a>>,
        body: &Statement<'a>,
    ) {
        self.loop_body(whole, body, Some(Turn { test, update: None, body }), OpenLoop::default());
    }

    /// The body of a loop that can have no shortcut.
    pub fn plain_body(&mut self, whole: Span, body: &Statement<'a>) {
        self.loop_body(whole, body, None, OpenLoop::default());
    }

    fn loop_body(&mut self, whole: Span, body: &Statement<'a>, turn: Option<Turn>, open: OpenLoop) {
        let site = self.site(whole.start);
        let spins = turn.as_ref().is_some_and(|turn| has_no_way_out(turn, self.scoping));
        let probe = if spins { "spins" } else { "turns" };
        let report = format!("@turns={BATCH},@.{probe}({site})");
        let shortcut = turn.filter(|_| !spins).and_then(|turn| self.shortcut(site, &turn));
        let count = match &shortcut {
            Some(code) => format!("if(--@turns);else{{{report};{code}}}"),
            None => format!("if(--@turns);else {}", self.quiet(&report)),
        };
        let was_in_shortcut = mem::replace(&mut self.is_in_shortcut, shortcut.is_some());
        self.wrap(body.span(), &format!("{{{count}"), "}", |this| this.continuable(body, open));
        self.is_in_shortcut = was_in_shortcut;
    }

    /// Code that runs the rest of a loop outside the engine, if it is only arithmetic.
    fn shortcut(&mut self, site: Site, turn: &Turn) -> Option<String> {
        // Here a name may mean something else than the syntax tree says.
        if self.open_withs > 0 || self.setting.kind == Kind::Eval {
            return None;
        }
        let shortcut = Shortcut::compile(turn, self.scoping)?;
        let numbers = shortcut.variables.iter().map(|it| it.name.as_str());
        let names: Vec<_> = numbers.chain(shortcut.arrays.iter().map(|it| &*it.name)).collect();
        let mut code = format!("if(@kept=@.finish({site},()=>[{}])){{", names.join(","));
        for (index, variable) in shortcut.variables.iter().enumerate() {
            if variable.is_written {
                code += &format!("{}=@kept[{index}];", variable.name);
            }
        }
        // The loop around this one is to try its own shortcut on its next turn.
        code += if self.is_in_shortcut { "@turns=1;break}" } else { "break}" };
        self.facts.shortcuts.insert(site, shortcut);
        Some(code)
    }
}
