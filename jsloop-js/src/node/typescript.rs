//! TypeScript, as Node runs it: the types are overwritten with spaces, so that every line and column
//! stays where it was. Syntax that would need new code, such as an `enum`, is refused.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::FxHashMap;

/// What may stand before the name of a class's member, and means nothing to JavaScript.
const MODIFIERS: [&str; 5] = ["public", "protected", "private", "readonly", "override"];

const ANGLE_BRACKETS: &str = "The angle-bracket syntax for type assertions, `<T>expr`, is not \
    supported in type strip mode. Instead, use the 'as' syntax: `expr as T`.";

/// Why a file cannot run, with Node's code for it.
#[derive(Debug)]
pub struct Refusal {
    pub code: &'static str,
    pub message: String,
    pub offset: u32,
}

/// Whether a file with this extension has types to strip.
pub fn is_typescript(extension: &str) -> bool {
    matches!(extension, "ts" | "mts" | "cts")
}

/// The JavaScript that is left of `source` without its types.
pub fn strip(source: &str) -> Result<String, Refusal> {
    let invalid =
        |message, offset| Refusal { code: "ERR_INVALID_TYPESCRIPT_SYNTAX", message, offset };
    crate::rewrite::check_nesting(source).map_err(|deep| invalid(deep.message, deep.offset))?;
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parser = Parser::new(&allocator, source, SourceType::ts().with_unambiguous(true));
    let parsed = parser.with_options(options).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        let offset = error.labels.first().map_or(0, |label| label.offset());
        return Err(invalid(error.message.to_string(), offset));
    }
    let mut eraser = Eraser {
        source,
        comments: &parsed.program.comments,
        is_erased: vec![false; source.len()],
        replacements: FxHashMap::default(),
        refusal: None,
    };
    eraser.visit_program(&parsed.program);
    eraser.finish()
}

struct Eraser<'s> {
    source: &'s str,
    comments: &'s [Comment],
    /// For each byte.
    is_erased: Vec<bool>,
    /// Punctuation that goes in place of an erased character, so that the rest parses as before.
    replacements: FxHashMap<usize, char>,
    refusal: Option<Refusal>,
}

impl Eraser<'_> {
    fn finish(self) -> Result<String, Refusal> {
        let shown = |(at, letter): (usize, char)| match letter {
            _ if !self.is_erased[at] => letter,
            _ if let Some(&replacement) = self.replacements.get(&at) => replacement,
            '\n' | '\r' | '\t' | '\u{2028}' | '\u{2029}' => letter,
            _ => ' ',
        };
        let stripped = self.source.char_indices().map(shown).collect();
        self.refusal.map_or(Ok(stripped), Err)
    }

    fn erase(&mut self, start: u32, end: u32) {
        self.is_erased[start as usize..end as usize].fill(true);
    }

    fn erase_node(&mut self, node: &impl GetSpan) {
        self.erase(node.span().start, node.span().end);
    }

    fn replace(&mut self, at: u32, punctuation: char) {
        let at = self.source.floor_char_boundary(at as usize);
        self.is_erased[at] = true;
        self.replacements.insert(at, punctuation);
    }

    /// Where `token` first stands in a gap between two nodes, which holds no string or name.
    fn find(&self, token: &str, start: u32, end: u32) -> Option<u32> {
        let mut found = self.source[start as usize..end as usize].match_indices(token);
        found.find_map(|(at, _)| Some(start + at as u32).filter(|&at| !self.is_in_comment(at)))
    }

    fn is_in_comment(&self, at: u32) -> bool {
        let next = self.comments.partition_point(|comment| comment.span.end <= at);
        self.comments.get(next).is_some_and(|comment| comment.span.start <= at)
    }

    fn erase_token(&mut self, token: &str, start: u32, end: u32) {
        if let Some(at) = self.find(token, start, end) {
            self.erase(at, at + token.len() as u32);
        }
    }

    /// Erases the item of a list that ends at `list_end`, with the comma after it.
    fn erase_item(&mut self, item: Span, list_end: u32) {
        self.erase_node(&item);
        self.erase_token(",", item.end, list_end);
    }

    /// A statement that ended in a type must not run on into the next line.
    fn keep_end(&mut self, Span { end, .. }: Span) {
        if self.is_erased[end as usize - 1] {
            self.replace(end - 1, ';');
        }
    }

    fn has_line_break(&self, start: u32, end: u32) -> bool {
        self.source[start as usize..end as usize].contains(['\n', '\r', '\u{2028}', '\u{2029}'])
    }

    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        let (code, message) = ("ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX", message.into());
        self.refusal.get_or_insert(Refusal { code, message, offset: span.start });
    }

    fn refuse_feature(&mut self, span: Span, feature: &str) {
        self.refuse(span, format!("TypeScript {feature} is not supported in strip-only mode"));
    }
}

/// Whether nothing is left of a statement without its types.
fn is_only_types(statement: &Statement) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.import_kind.is_type(),
        Statement::ExportAllDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportFromDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportNamedDeclaration(export) => export.export_kind.is_type(),
        Statement::ExportDeclaration(export) => declares_only_types(&export.declaration),
        Statement::ExportDefaultDeclaration(export) => match &export.declaration {
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => true,
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
            _ => false,
        },
        _ => statement.as_declaration().is_some_and(declares_only_types),
    }
}

fn declares_only_types(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSTypeAliasDeclaration(_) | Declaration::TSInterfaceDeclaration(_) => true,
        Declaration::FunctionDeclaration(function) => function.body.is_none(),
        Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
        Declaration::TSNamespaceDeclaration(namespace) => {
            namespace.kind == TSNamespaceDeclarationKind::Namespace
                && (namespace.declare || holds_only_types(namespace))
        }
        _ => declaration.declare(),
    }
}

fn holds_only_types(namespace: &TSNamespaceDeclaration) -> bool {
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(is_only_types),
    }
}

impl<'a> Visit<'a> for Eraser<'_> {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        if is_only_types(statement) {
            self.erase_node(statement);
        } else {
            walk::walk_statement(self, statement);
        }
        self.keep_end(statement.span());
    }

    fn visit_ts_type_annotation(&mut self, annotation: &TSTypeAnnotation<'a>) {
        self.erase_node(annotation);
    }

    fn visit_ts_type_parameter_declaration(&mut self, list: &TSTypeParameterDeclaration<'a>) {
        self.erase_node(list);
    }

    fn visit_ts_type_parameter_instantiation(&mut self, list: &TSTypeParameterInstantiation<'a>) {
        self.erase_node(list);
    }

    fn visit_ts_as_expression(&mut self, cast: &TSAsExpression<'a>) {
        self.erase(cast.expression.span().end, cast.span.end);
        self.visit_expression(&cast.expression);
    }

    fn visit_ts_satisfies_expression(&mut self, check: &TSSatisfiesExpression<'a>) {
        self.erase(check.expression.span().end, check.span.end);
        self.visit_expression(&check.expression);
    }

    fn visit_ts_non_null_expression(&mut self, claim: &TSNonNullExpression<'a>) {
        self.erase(claim.span.end - 1, claim.span.end);
        self.visit_expression(&claim.expression);
    }

    fn visit_variable_declarator(&mut self, variable: &VariableDeclarator<'a>) {
        if let Some(annotation) = &variable.type_annotation {
            self.erase_token("!", variable.id.span().end, annotation.span.start);
        }
        walk::walk_variable_declarator(self, variable);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        if parameter.accessibility.is_some() || parameter.readonly || parameter.r#override {
            self.refuse_feature(parameter.pattern.span(), "parameter property");
        }
        if parameter.optional {
            self.erase_token("?", parameter.pattern.span().end, parameter.span.end);
        }
        walk::walk_formal_parameter(self, parameter);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        if let Some(this) = &function.this_param {
            self.erase_item(this.span, function.params.span.end);
        }
        walk::walk_function(self, function, flags);
    }

    /// JavaScript allows no line break before `=>`, or after `async` or `return`. Where the types
    /// held one, the nearest parenthesis moves across it.
    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        walk::walk_arrow_function_expression(self, arrow);
        let Span { start: open, end: after_close, .. } = arrow.params.span;
        if let Some(types) = &arrow.type_parameters
            && self.has_line_break(types.span.start, open)
        {
            self.erase(open, open + 1);
            self.replace(types.span.start, '(');
        }
        if let Some(result) = &arrow.return_type
            && self.has_line_break(after_close, result.span.end)
        {
            self.erase(after_close - 1, after_close);
            self.replace(result.span.end - 1, ')');
        }
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        if class.r#abstract {
            self.erase_token("abstract", class.span.start, class.body.span.start);
        }
        if let (Some(first), Some(last)) = (class.implements.first(), class.implements.last()) {
            let before = [
                class.id.as_ref().map(GetSpan::span),
                class.type_parameters.as_ref().map(|types| types.span),
                class.heritage.as_ref().map(GetSpan::span),
            ];
            let after = before.into_iter().flatten().last().map_or(class.span.start, |it| it.end);
            self.erase_token("implements", after, first.span.start);
            self.erase(first.span.start, last.span.end);
        }
        walk::walk_class(self, class);
    }

    fn visit_class_element(&mut self, member: &ClassElement<'a>) {
        let (key, has_mark, is_only_types) = match member {
            ClassElement::StaticBlock(block) => return self.visit_static_block(block),
            ClassElement::TSIndexSignature(_) => (None, false, true),
            ClassElement::MethodDefinition(it) => {
                (Some(&it.key), it.optional, it.value.body.is_none())
            }
            ClassElement::AccessorProperty(it) => {
                (Some(&it.key), it.definite, it.r#type.is_abstract())
            }
            ClassElement::PropertyDefinition(it) => {
                (Some(&it.key), it.optional || it.definite, it.declare || it.r#type.is_abstract())
            }
        };
        let span = member.span();
        match key.map(GetSpan::span).filter(|_| !is_only_types) {
            None => self.erase_node(&span),
            Some(key) => {
                MODIFIERS.iter().for_each(|word| self.erase_token(word, span.start, key.start));
                if self.is_erased[span.start as usize] {
                    // The modifier may be all that ended the member before this one.
                    self.replace(span.start, ';');
                }
                let marks = ["?", "!"].into_iter().filter(|_| has_mark);
                if let Some(mark) = marks.filter_map(|it| self.find(it, key.end, span.end)).min() {
                    self.erase(mark, mark + 1);
                }
                walk::walk_class_element(self, member);
            }
        }
        self.keep_end(span);
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        for item in import.specifiers.iter().flatten() {
            if matches!(item, ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type())
            {
                self.erase_item(item.span(), import.source.span.start);
            }
        }
    }

    fn visit_export_named_declaration(&mut self, export: &ExportNamedDeclaration<'a>) {
        let types = export.specifiers.iter().filter(|item| item.export_kind.is_type());
        types.for_each(|item| self.erase_item(item.span, export.span.end));
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        let types = export.specifiers.iter().filter(|item| item.export_kind.is_type());
        types.for_each(|item| self.erase_item(item.span, export.source.span.start));
    }

    fn visit_ts_enum_declaration(&mut self, it: &TSEnumDeclaration<'a>) {
        self.refuse_feature(it.span, "enum");
    }

    fn visit_ts_namespace_declaration(&mut self, it: &TSNamespaceDeclaration<'a>) {
        match it.kind {
            TSNamespaceDeclarationKind::Namespace => {
                self.refuse_feature(it.span, "namespace declaration");
            }
            TSNamespaceDeclarationKind::Module => {
                self.refuse(it.span, "`module` keyword is not supported. Use `namespace` instead.");
            }
        }
    }

    fn visit_ts_import_equals_declaration(&mut self, it: &TSImportEqualsDeclaration<'a>) {
        self.refuse_feature(it.span, "import equals declaration");
    }

    fn visit_ts_export_assignment(&mut self, it: &TSExportAssignment<'a>) {
        self.refuse_feature(it.span, "export assignment");
    }

    fn visit_ts_type_assertion(&mut self, it: &TSTypeAssertion<'a>) {
        self.refuse(it.span, ANGLE_BRACKETS);
    }
}
