//! In `outer: inner: while (..)`, the engine lets `continue` name only `inner`. So that is what
//! `continue outer` becomes.

use oxc_ast::ast::{ContinueStatement, LabeledStatement, Statement};

use crate::rewrite::pass::Pass;

impl<'a> Pass<'_> {
    /// Calls `visit` with the last label of `it`, and the statement after that.
    pub(crate) fn stacked_labels(
        &mut self,
        mut it: &LabeledStatement<'a>,
        visit: impl FnOnce(&mut Self, &str, &Statement<'a>),
    ) {
        let mut names = vec![it.label.name.to_string()];
        while let Statement::LabeledStatement(inner) = &it.body {
            names.push(inner.label.name.to_string());
            it = inner;
        }
        let outer = self.function.labels.len();
        self.function
            .labels
            .extend(names.into_iter().map(|name| (name, it.label.name.to_string())));
        visit(self, &it.label.name, &it.body);
        self.function.labels.truncate(outer);
    }

    pub(crate) fn continue_statement(&mut self, it: &ContinueStatement) {
        let named = it.label.as_ref().and_then(|label| {
            let (_, last) = self.function.labels.iter().find(|(name, _)| *name == *label.name)?;
            Some((label.span, last.clone()))
        });
        if !self.continue_as_break(it, named.as_ref().map(|(_, last)| last.as_str()))
            && let Some((span, last)) = named
        {
            self.replace(span, &last);
        }
    }
}
