//! Each turn of `for (let i = 0; ..)` has its own `i`, copied as the turn ends. After `continue` the
//! engine skips the copy, so a closure made in that turn sees the next turn's value.
//!
//! So such a body gets a label, and `continue` becomes a `break` out of it.

use oxc_ast::ast::{ContinueStatement, ForStatement, ForStatementInit, Statement};
use oxc_span::{GetSpan, Span};

use crate::rewrite::pass::Pass;

/// A loop whose body is being visited. The default is one that needs no help.
#[derive(Default)]
pub(crate) struct OpenLoop {
    copies_variables: bool,
    /// The label that stands right before it.
    label: Option<String>,
}

impl OpenLoop {
    pub fn counting(it: &ForStatement, label: Option<&str>) -> Self {
        let copies_variables = matches!(&it.init, Some(ForStatementInit::VariableDeclaration(it)) if !it.kind.is_var());
        Self { copies_variables, label: label.map(str::to_owned) }
    }
}

impl<'a> Pass<'_> {
    /// Visits the body of the loop `open`.
    pub(crate) fn continuable(&mut self, body: &Statement<'a>, open: OpenLoop) {
        let label = format!("@turn{}:{{", self.function.loops.len());
        let is_labelled = open.copies_variables;
        self.function.loops.push(open);
        self.with_reader(body.span().start, true, |this| match is_labelled {
            true => this.wrap(body.span(), &label, "}", |this| this.listed(body)),
            false => this.listed(body),
        });
        self.function.loops.pop();
    }

    /// Says whether the statement was changed. `label` is the one right before the loop that it names.
    pub(crate) fn continue_as_break(
        &mut self,
        it: &ContinueStatement,
        label: Option<&str>,
    ) -> bool {
        let loops = &self.function.loops;
        let depth =
            loops.iter().rposition(|open| label.is_none() || open.label.as_deref() == label);
        let Some(depth) = depth.filter(|&at| loops[at].copies_variables) else { return false };
        let keyword_end = it.span.start + "continue".len() as u32;
        let end = it.label.as_ref().map_or(keyword_end, |label| label.span.end);
        self.replace(Span::new(it.span.start, end), &format!("break @turn{depth}"));
        true
    }
}
