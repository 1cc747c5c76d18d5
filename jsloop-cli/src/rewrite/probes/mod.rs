//! Where each probe goes. In this file `@` stands for the prefix of the added names.
//!
//! | Written | Becomes | For |
//! |---|---|---|
//! | `function f() {` | `function f() { 0&&eval(""); @enter(..);` | time, limits, the call stack |
//! | `statement` | `@at(..); statement` | the current line, when watched |
//! | `while (c) body` | `while (c) { if (--@fuel < 0) @fuel = @spin(..); body }` | time, limits |
//! | `await x` | `@resume(.., await @await(.., x))` | labelling the job |
//! | `a.b` | `(a ?? @nil(a)).b` | "Cannot read properties of null" |
//! | `catch (e) {` | `catch (e) { @caught(e);` | rewording the engine's errors |
//! | `a.b = c` | `(@target = a).b = c` | "Cannot assign to read only property" |
//! | `yield* x` | `yield* @delegate(x)` | a step that the engine adds |
//! | `a / b`, `a ** b` | `a / @divisor(b)`, `a ** @float(b)` | `-0`, and the last digits |
//! | `eval(x)` | `(@direct(), eval(@source(x)))` | all of these, in `x` |
//! | `a.map(f)` | `a.map(@operand = f)` | "number 5 is not a function" |

mod functions;
mod guards;
mod loops;

use jsloop::Host;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use self::functions::Enclosing;
use super::arithmetic::{Arithmetic, Turn};
use super::facts::{Facts, first_key};
use super::map::Insertion;
use super::refusal::Refusal;

/// Every name that the rewriter adds starts with this.
pub const PREFIX: &str = "__jsloop_";

/// Never runs, but its presence makes the engine keep local variables out of registers, where it
/// gets `a + a++`, `text++` and computed method names wrong. Its `void` keeps it out of `eval`'s result.
const CURE: &str = "void(0&&eval(\"\"))";

/// For `a.b` the engine remembers where it found `b`, and does not notice when a prototype or a
/// getter has moved it since. A program with any of these words gets `a["b"]`, which is not cached.
const RESHAPING: [&str; 6] =
    ["delete", "defineProp", "__define", "PrototypeOf", "__proto__", "freeze"];

/// Where a text is to run.
#[derive(Clone, Copy)]
pub struct Setting {
    pub host: Host,
    pub watched: bool,
    /// For `eval`'s text: the byte of the program that stands for every place in it.
    pub caller: Option<u32>,
}

pub fn insertions(
    program: &Program,
    facts: &Facts,
    Setting { host, watched, caller }: Setting,
) -> Result<(Vec<Insertion>, Vec<Arithmetic>), Refusal> {
    let mut probes = Probes {
        source: program.source_text,
        watched,
        caller,
        has_own_eval: facts.declares("eval"),
        functions: Vec::new(),
        open_calls: 0,
        reshapes: caller.is_some()
            || RESHAPING.iter().any(|word| program.source_text.contains(word)),
        insertions: Vec::new(),
        loops: Vec::new(),
        has_plain_math: facts.has_plain_math() && caller.is_none(),
        refusal: None,
    };
    if host == Host::Node {
        probes.insert(0, "(function @main(exports, require, module, __filename, __dirname) {");
    }
    // `eval("'text'")` is a lone directive, and must stay the last statement.
    if !program.body.is_empty() {
        probes.insert(after_directives(&program.directives, 0), &format!(";{CURE};"));
    }
    probes.visit_statements(&program.body);
    if host == Host::Node {
        probes.insert(program.source_text.len() as u32, "\n})");
    }
    probes.refusal.map_or(Ok((probes.insertions, probes.loops)), Err)
}

struct Probes<'s> {
    source: &'s str,
    watched: bool,
    caller: Option<u32>,
    has_own_eval: bool,
    /// The functions around the node being visited.
    functions: Vec<Enclosing>,
    /// How many argument lists are around it, within the innermost function.
    open_calls: u32,
    /// Whether the program may move or remove properties.
    reshapes: bool,
    has_plain_math: bool,
    loops: Vec<Arithmetic>,
    insertions: Vec<Insertion>,
    refusal: Option<Refusal>,
}

impl<'a> Probes<'_> {
    /// The space keeps the text apart from a keyword before it.
    fn insert(&mut self, offset: u32, text: &str) {
        self.insertions.push((offset, format!(" {}", text.replace('@', PREFIX))));
    }

    /// The byte of the program that a probe at `offset` reports.
    fn place(&self, offset: u32) -> u32 {
        self.caller.unwrap_or(offset)
    }

    fn refuse(&mut self, what: &str, offset: u32) {
        let message = format!("jsloop does not support {what}");
        self.refusal.get_or_insert(Refusal { message, offset });
    }

    fn wrap(&mut self, span: Span, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.insert(span.start, open);
        inside(self);
        self.insert(span.end, close);
    }

    fn wrap_expression(&mut self, it: &Expression<'a>, open: &str, close: &str) {
        self.wrap(it.span(), open, close, |this| this.visit_expression(it));
    }

    /// A statement in a list, where another can stand before it.
    fn listed(&mut self, it: &Statement<'a>) {
        let start = it.span().start;
        match it {
            Statement::FunctionDeclaration(_)
            | Statement::ImportDeclaration(_)
            | Statement::EmptyStatement(_)
            | Statement::BlockStatement(_) => {}
            _ if self.watched => self.insert(start, &format!("@at({start});")),
            // A guard may open this statement with a bracket, which would call the line above.
            Statement::ExpressionStatement(_) => self.insert(start, ";"),
            _ => {}
        }
        self.visit_statement(it);
    }

    /// A statement that stands alone after `if` or a loop's head.
    fn braced(&mut self, it: &Statement<'a>, probe: &str) {
        self.wrap(it.span(), &format!("{{{probe}"), "}", |this| this.listed(it));
    }
}

impl<'a> Visit<'a> for Probes<'_> {
    fn visit_statements(&mut self, it: &oxc_allocator::Vec<'a, Statement<'a>>) {
        // At the top level no function's cure reaches the variables of a block.
        if let Some(first) = it.first().filter(|_| self.functions.is_empty()) {
            self.insert(first.span().start, &format!("{CURE};"));
        }
        for statement in it {
            self.listed(statement);
        }
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        self.visit_expression(&it.test);
        self.braced(&it.consequent, "");
        match &it.alternate {
            // Braces would make a long `else if` chain twice as deep.
            Some(next @ Statement::IfStatement(_)) => self.visit_statement(next),
            Some(other) => self.braced(other, ""),
            None => {}
        }
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.visit_expression(&it.test);
        self.tested_loop(it.span, &Turn { test: Some(&it.test), update: None, body: &it.body });
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        self.loop_body(it.span, &it.body, "");
        self.visit_expression(&it.test);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        if let Some(init) = &it.init {
            self.visit_for_statement_init(init);
        }
        for part in [&it.test, &it.update].into_iter().flatten() {
            self.visit_expression(part);
        }
        let turn = Turn { test: it.test.as_ref(), update: it.update.as_ref(), body: &it.body };
        self.tested_loop(it.span, &turn);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        self.visit_expression(&it.right);
        self.loop_body(it.span, &it.body, "");
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        self.iterable(&it.right, if it.r#await { "for await" } else { "for" });
        self.loop_body(it.span, &it.body, "");
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        self.inside_function(it.r#async, &it.params, |this| {
            if let Some(body) = &it.body {
                this.function_body(it.span.start, body);
            }
        });
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let start = self.place(it.span.start);
        self.inside_function(it.r#async, &it.params, |this| {
            if let ArrowFunctionBody::FunctionBody(body) = &it.body {
                this.function_body(start, body);
            } else if let Some(body) = it.body.as_expression() {
                let at = this.watched.then(|| format!("@at({}),", body.span().start));
                let open = format!("({CURE},@enter({start}),{}", at.unwrap_or_default());
                this.wrap_expression(body, &open, ")");
            }
        });
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.visit_binding_pattern(&it.pattern);
        self.initializer(it.initializer.as_deref());
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.visit_property_key(&it.key);
        self.initializer(it.value.as_ref());
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        let start = self.place(it.span.start);
        let inside = |this: &mut Self| {
            this.wrap_expression(&it.argument, &format!("@await({start},"), ")");
        };
        if self.watched {
            self.wrap(it.span, &format!("@resume({start},"), ")", inside);
        } else {
            inside(self);
        }
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        match &it.argument {
            Some(inner) if it.delegate && self.functions.last().is_some_and(|it| it.is_async) => {
                self.wrap_expression(inner, "@delegate(", ")");
            }
            _ => walk::walk_yield_expression(self, it),
        }
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        self.wrap_expression(
            &it.argument,
            &format!("@throw({},(", self.place(it.span.start)),
            "))",
        );
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        let inside = it.body.span.start + 1;
        match it.param.as_ref().map(|param| &param.pattern) {
            None => self.insert(inside, "void @caught();"),
            Some(BindingPattern::BindingIdentifier(error)) => {
                self.insert(inside, &format!("void @caught({});", error.name));
            }
            // The error must be reworded before it is taken apart. `if(1` uses up the `)`.
            Some(pattern) => {
                self.wrap(pattern.span(), "@error){let ", "=@caught(@error);if(1", |this| {
                    this.visit_binding_pattern(pattern);
                });
                return self
                    .wrap(it.body.span, "", "}", |this| this.visit_block_statement(&it.body));
            }
        }
        self.visit_block_statement(&it.body);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        self.member_object(&it.object, it.optional);
        if self.reshapes {
            self.uncache(it);
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        let Some(member) = it.as_member_expression() else {
            return walk::walk_simple_assignment_target(self, it);
        };
        let object = member.object();
        if object.is_super() || object.without_parentheses().is_function() {
            self.visit_expression(object);
        } else {
            self.wrap(object.span(), "(@target=", ")", |this| this.member_object(object, false));
        }
        match member {
            MemberExpression::ComputedMemberExpression(it) => self.visit_expression(&it.expression),
            // A cached write to an array's length would leave the items past it in place.
            MemberExpression::StaticMemberExpression(it)
                if self.reshapes || it.property.name == "length" =>
            {
                self.uncache(it)
            }
            _ => {}
        }
    }

    fn visit_computed_member_expression(&mut self, it: &ComputedMemberExpression<'a>) {
        self.member_object(&it.object, it.optional);
        self.visit_expression(&it.expression);
    }

    fn visit_array_expression_element(&mut self, it: &ArrayExpressionElement<'a>) {
        match it {
            ArrayExpressionElement::SpreadElement(spread) => {
                self.iterable(&spread.argument, "array")
            }
            _ => walk::walk_array_expression_element(self, it),
        }
    }

    fn visit_arguments(&mut self, it: &oxc_allocator::Vec<'a, Argument<'a>>) {
        self.open_calls += 1;
        for argument in it {
            match argument {
                Argument::SpreadElement(spread) => self.iterable(&spread.argument, "call"),
                _ => self.visit_argument(argument),
            }
        }
        self.open_calls -= 1;
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.visit_expression(&it.callee);
        self.arguments(&it.callee, it.callee.is_specific_id("Promise"), &it.arguments);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if it.callee.is_specific_id("eval") && !it.optional && !self.has_own_eval {
            return self.direct_eval(it);
        }
        self.visit_expression(&it.callee);
        let swallows = it.callee.is_specific_member_access("Promise", "try");
        self.arguments(&it.callee, swallows, &it.arguments);
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        if let Some(parent) = &it.heritage {
            self.keep("operand", &parent.expression);
        }
        self.visit_class_body(&it.body);
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator.is_in() {
            self.keep("key", &it.left);
            return self.keep("operand", &it.right);
        }
        self.visit_expression(&it.left);
        self.right_operand(it.operator.as_str(), &it.right);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.visit_assignment_target(&it.left);
        match &it.left {
            AssignmentTarget::ObjectAssignmentTarget(pattern) => {
                let key = pattern.properties.first().and_then(|first| match first {
                    AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                        Some(it.binding.name.to_string())
                    }
                    AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                        it.name.static_name().map(String::from)
                    }
                });
                self.destructured(&it.right, key);
            }
            AssignmentTarget::ArrayAssignmentTarget(_) => self.iterable(&it.right, "pattern"),
            _ => self.right_operand(it.operator.as_str().trim_end_matches('='), &it.right),
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind.is_using() {
            // The engine accepts these, and then does not dispose of anything.
            self.refuse("'using' declarations", it.span.start);
        }
        self.reuse_parameters(it);
        for declarator in &it.declarations {
            self.visit_binding_pattern(&declarator.id);
            let Some(value) = &declarator.init else { continue };
            match &declarator.id {
                BindingPattern::ObjectPattern(it) => self.destructured(value, first_key(it)),
                BindingPattern::ArrayPattern(_) => self.iterable(value, "pattern"),
                _ => self.visit_expression(value),
            }
        }
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        // Turns the keyword into the end of a probe's name.
        self.insert(it.span.start, "@");
        walk::walk_import_expression(self, it);
    }
}

/// A probe before `"use strict"` would turn it into an ordinary string.
fn after_directives(directives: &[Directive], otherwise: u32) -> u32 {
    directives.last().map_or(otherwise, |last| last.span.end)
}
