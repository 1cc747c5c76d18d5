//! What does an ES module import and export, and does it wait at its top level?

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;
use oxc_syntax::module_record::{ExportExportName, ExportImportName, ImportImportName};
use oxc_syntax::scope::ScopeFlags;

#[derive(Default)]
pub struct Outline {
    /// In the order in which they are written.
    pub imports: Vec<Import>,
    /// The names that it needs from other modules.
    pub wanted: Vec<Wanted>,
    pub exported: Vec<String>,
    /// The specifier of each `export * from`.
    pub stars: Vec<String>,
    pub has_top_level_await: bool,
}

pub struct Import {
    pub specifier: String,
    /// The name and value of each of its attributes.
    pub attributes: Vec<(String, String)>,
    pub offset: u32,
}

pub struct Wanted {
    pub specifier: String,
    pub name: String,
    pub offset: u32,
}

impl Outline {
    /// `code` has been compiled already, so it parses.
    pub fn of(code: &str) -> Self {
        let (mut outline, allocator) = (Self::default(), Allocator::default());
        let parsed = Parser::new(&allocator, code, SourceType::mjs()).parse();
        outline.visit_program(&parsed.program);
        let record = parsed.module_record;
        for import in &record.import_entries {
            let (name, span) = match &import.import_name {
                ImportImportName::Name(it) => (it.name.as_str(), it.span),
                ImportImportName::Default(span) => ("default", *span),
                ImportImportName::NamespaceObject => continue,
            };
            let specifier = import.module_request.name.to_string();
            outline.wanted.push(Wanted { specifier, name: name.into(), offset: span.start });
        }
        let exports = record.local_export_entries.iter().chain(&record.indirect_export_entries);
        for export in exports.chain(&record.star_export_entries) {
            let source = export.module_request.as_ref().map(|it| it.name.to_string());
            match &export.export_name {
                ExportExportName::Name(it) => outline.exported.push(it.name.to_string()),
                ExportExportName::Default(_) => outline.exported.push("default".into()),
                ExportExportName::Null => outline.stars.extend(source.clone()),
            }
            if let (Some(specifier), ExportImportName::Name(it)) = (source, &export.import_name) {
                let (name, offset) = (it.name.to_string(), it.span.start);
                outline.wanted.push(Wanted { specifier, name, offset });
            }
        }
        outline
    }

    fn import(&mut self, source: &StringLiteral, attributes: Option<&WithClause>) {
        let entries = attributes.into_iter().flat_map(|with| &with.with_entries);
        let pairs =
            entries.map(|it| (it.key.as_arena_str().to_string(), it.value.value.to_string()));
        self.imports.push(Import {
            specifier: source.value.to_string(),
            attributes: pairs.collect(),
            offset: source.span.start,
        });
    }
}

impl<'a> Visit<'a> for Outline {
    fn visit_import_declaration(&mut self, it: &ImportDeclaration<'a>) {
        self.import(&it.source, it.with_clause.as_deref());
    }

    fn visit_export_from_declaration(&mut self, it: &ExportFromDeclaration<'a>) {
        self.import(&it.source, it.with_clause.as_deref());
    }

    fn visit_export_all_declaration(&mut self, it: &ExportAllDeclaration<'a>) {
        self.import(&it.source, it.with_clause.as_deref());
    }

    fn visit_await_expression(&mut self, _: &AwaitExpression<'a>) {
        self.has_top_level_await = true;
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.has_top_level_await |= it.r#await;
        walk::walk_for_of_statement(self, it);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        self.has_top_level_await |= it.kind == VariableDeclarationKind::AwaitUsing;
        walk::walk_variable_declaration(self, it);
    }

    // An `await` inside a function is that function's own.
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
