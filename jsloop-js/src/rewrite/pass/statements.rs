//! The top level, lists of statements, and blocks.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::{KEPT_VALUES, Pass, counters};
use crate::rewrite::Kind;
use crate::rewrite::facts::PatternSource;

impl<'a> Pass<'_> {
    pub(super) fn program(&mut self, it: &Program<'a>) {
        let kind = self.setting.kind;
        self.insert(0, &"\n".repeat(self.setting.blank_lines as usize));
        if kind == Kind::CommonJs {
            self.insert(0, "(function (exports, require, module, __filename, __dirname) {");
        }
        if let Some(hashbang) = &it.hashbang {
            self.replace(hashbang.span, "");
        }
        // A probe before `"use strict"` would turn it into an ordinary string.
        if let Some(first) = it.body.first() {
            let start = it.directives.last().map_or(first.span().start, |last| last.span.end);
            let opening = self.edits.len();
            // A copy of `@` is quicker too, but a module's functions may run before its top level.
            self.insert(start, if kind == Kind::CommonJs { ";var @=@probes;" } else { ";" });
            if matches!(kind, Kind::CommonJs | Kind::Module) {
                self.insert(start, &format!("var {};", counters()));
            }
            if self.can_own_kept_values(it) {
                let reader = format!("@.keptBy[{}]=()=>({{{KEPT_VALUES}}})", self.script);
                self.insert(start, &format!("var {KEPT_VALUES};{reader};"));
                self.facts.owns_kept_values = true;
            }
            self.with_reader(start, true, |this| this.visit_statements(&it.body));
            if self.reads_last_match {
                let code = self.quiet("@.load('last_match')").replace('@', super::PREFIX);
                self.edits[opening].text.push_str(&code);
            }
        }
        if kind == Kind::CommonJs {
            self.insert(self.source.len() as u32, "\n})");
        }
    }

    /// Whether the file can have its own [`KEPT_VALUES`], which are quicker to write than the global
    /// ones. The text of an `eval` needs the global ones, and so does an exported function, which may
    /// run before its module has said where its own are.
    fn can_own_kept_values(&self, it: &Program) -> bool {
        let is_export = |it: &Statement| {
            it.is_module_declaration() && !matches!(it, Statement::ImportDeclaration(_))
        };
        matches!(self.setting.kind, Kind::CommonJs | Kind::Module)
            && !self.scoping.root_unresolved_references().contains_key("eval")
            && !it.body.iter().any(is_export)
    }

    /// A statement in a list, where another can stand before it.
    pub fn listed(&mut self, it: &Statement<'a>) {
        let start = it.span().start;
        let does_nothing_itself = matches!(
            it,
            Statement::FunctionDeclaration(_)
                | Statement::EmptyStatement(_)
                | Statement::BlockStatement(_)
                | Statement::ImportDeclaration(_)
                | Statement::ExportAllDeclaration(_)
                | Statement::ExportFromDeclaration(_)
                | Statement::ExportNamedDeclaration(_)
        );
        if self.setting.is_watched && !does_nothing_itself {
            let probe = self.statement_probe(start);
            self.insert(start, &format!(";{probe};"));
        } else if matches!(it, Statement::ExpressionStatement(_)) {
            // An edit may open this statement with a bracket, which would call the line above.
            self.insert(start, ";");
        }
        // The engine compiles a pattern before its value, so its position would be a line stale.
        if starts_with_pattern(it) {
            let code = self.quiet("0&&@");
            self.insert(start, &format!(";{code}"));
        }
        self.visit_statement(it);
    }

    /// A statement that stands alone after `if` or `else`.
    pub(super) fn branch(&mut self, it: &Statement<'a>) {
        match it {
            Statement::BlockStatement(_) => self.visit_statement(it),
            _ => self.wrap(it.span(), "{", "}", |this| this.listed(it)),
        }
    }

    pub(super) fn block(&mut self, it: &BlockStatement<'a>, probe: &str) {
        let inside = it.span.start + 1;
        if !probe.is_empty() {
            self.insert(inside, probe);
        }
        self.scoped(it.scope_id(), |this| {
            this.with_reader(inside, !probe.is_empty(), |this| this.visit_statements(&it.body));
        });
    }

    pub(super) fn catch_clause(&mut self, it: &CatchClause<'a>) {
        self.scoped(it.scope_id(), |this| {
            it.param.iter().for_each(|it| this.binding(&it.pattern, PatternSource::Catch));
            let probe = match this.setting.is_watched {
                true => {
                    let name = it.param.as_ref().and_then(|it| it.pattern.get_identifier_name());
                    let error = name.map(|name| format!(",{name}")).unwrap_or_default();
                    format!("@.caught({},{}{error});", this.site(it.span.start), this.frame())
                }
                false => String::new(),
            };
            this.block(&it.body, &probe);
        });
    }

    /// The host loads the module, and so decides how many steps that takes.
    pub(super) fn dynamic_import(&mut self, it: &ImportExpression<'a>) {
        if it.phase.is_some() {
            self.refuse("import.source() or import.defer()", it.span.start);
        }
        let site = self.site(it.span.start);
        self.replace(Span::sized(it.span.start, "import".len() as u32), "@.import");
        self.insert(it.source.span().start, &format!("{site},"));
        self.visit_expression(&it.source);
        it.options.iter().for_each(|it| self.visit_expression(it));
    }
}

fn starts_with_pattern(it: &Statement) -> bool {
    match it {
        Statement::VariableDeclaration(it) => {
            it.declarations.iter().any(|it| !it.id.is_binding_identifier())
        }
        _ => false,
    }
}
