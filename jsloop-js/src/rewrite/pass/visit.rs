//! Sends each kind of node to the code that edits it. Any other node is only walked through.

use std::cell::Cell;

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{ScopeFlags, ScopeId};
use oxc_span::GetSpan;

use super::Pass;
use crate::rewrite::facts::{PatternSource, Usage};

impl<'a> Visit<'a> for Pass<'_> {
    fn enter_scope(&mut self, _: ScopeFlags, scope: &Cell<Option<ScopeId>>) {
        self.scopes.push(scope.get().unwrap_or(self.scope()));
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn visit_program(&mut self, it: &Program<'a>) {
        self.program(it);
    }

    fn visit_statements(&mut self, it: &oxc_allocator::Vec<'a, Statement<'a>>) {
        it.iter().for_each(|statement| self.listed(statement));
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.block(it, "");
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        self.visit_expression(&it.test);
        self.branch(&it.consequent);
        it.alternate.iter().for_each(|it| self.branch(it));
    }

    fn visit_labeled_statement(&mut self, it: &LabeledStatement<'a>) {
        self.labelled(it);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        self.counting_loop(it, None);
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.visit_expression(&it.test);
        self.tested_body(it.span, Some(&it.test), &it.body);
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        self.tested_body(it.span, Some(&it.test), &it.body);
        self.visit_expression(&it.test);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.scoped(it.scope_id(), |this| {
            this.loop_head(&it.left);
            this.visit_expression(&it.right);
            this.plain_body(it.span, &it.body);
        });
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.for_of(it, it.span.start);
    }

    fn visit_continue_statement(&mut self, it: &ContinueStatement<'a>) {
        self.continue_statement(it);
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.with_statement(it);
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        match &it.argument {
            Some(value) if self.function.is_async_generator() => self.async_return(it, value),
            _ => walk::walk_return_statement(self, it),
        }
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        let site = self.site(it.span.start);
        self.wrap_expression(&it.argument, &format!("@.thrown({site},("), "))");
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.catch_clause(it);
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        if it.kind == VariableDeclarationKind::AwaitUsing {
            self.await_using(it.span.start);
        }
        it.declarations.iter().for_each(|it| self.declarator(it));
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        self.function(it, it.span.start);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.arrow(it);
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.binding(&it.pattern, PatternSource::Parameter);
        it.initializer.iter().for_each(|it| self.visit_expression(it));
    }

    fn visit_binding_pattern(&mut self, it: &BindingPattern<'a>) {
        self.binding(it, PatternSource::OuterPattern);
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.class(it);
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        let start = match it.r#static {
            true => self.next_token(it.span.start + "static".len() as u32),
            false => it.span.start,
        };
        self.method(&it.key, &it.value, start);
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.visit_property_key(&it.key);
        it.value.iter().for_each(|value| self.property_value(&it.key, value));
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match &it.value {
            Expression::FunctionExpression(method)
                if it.method || it.kind != PropertyKind::Init =>
            {
                self.method(&it.key, method, it.span.start);
            }
            value => {
                self.visit_property_key(&it.key);
                self.property_value(&it.key, value);
            }
        }
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.await_expression(it);
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        match self.function.is_async_generator() {
            true => self.async_yield(it),
            false => self.plain_yield(it),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        match self.is_global(&it.callee, "eval") && !it.optional {
            true => self.direct_eval(it),
            false => self.call(it.span, &it.callee, &it.arguments, false, it.optional),
        }
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.call(it.span, &it.callee, &it.arguments, true, false);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.dynamic_import(it);
    }

    fn visit_array_expression_element(&mut self, it: &ArrayExpressionElement<'a>) {
        match it {
            ArrayExpressionElement::SpreadElement(spread) => {
                self.iterated(&spread.argument, Usage::ArraySpread);
            }
            _ => walk::walk_array_expression_element(self, it),
        }
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        self.visit_expression(&it.object);
        self.facts.properties.push(it.property.span);
        self.notice_last_match(it);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.appending(it, |this| this.assignment(it));
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.written(&it.argument);
        self.note_write(it.span, it.span.start, &it.argument);
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        match it.argument.without_parentheses().as_member_expression() {
            Some(member) if it.operator.is_delete() => self.deletion(it.span, member),
            _ => self.visit_expression(&it.argument),
        }
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        if it.operator.is_in() {
            self.facts.searches.push(self.next_token(it.left.span().end));
            self.keep("@target", &it.left);
            self.keep("@kept", &it.right);
        } else if it.operator.is_instance_of() {
            self.visit_expression(&it.left);
            self.keep("@kept", &it.right);
        } else if it.operator.is_compare() {
            self.comparison(it);
        } else {
            walk::walk_binary_expression(self, it);
        }
    }
}
