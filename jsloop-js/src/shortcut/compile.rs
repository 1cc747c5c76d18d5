//! Compiles a loop of arithmetic. Every function here gives `None` on meeting anything else.

use oxc_ast::ast::*;
use oxc_semantic::{Scoping, SymbolFlags, SymbolId};
use oxc_span::{GetSpan, Span};

use super::machine::{Instruction, Operation, Register, Test};
use super::{Shortcut, Variable, numbers};
use crate::workarounds::math;

/// The parts of a `for`, a `while` or a `do` that run on every turn.
pub(crate) struct Turn<'t, 'a> {
    pub test: Option<&'t Expression<'a>>,
    pub update: Option<&'t Expression<'a>>,
    pub body: &'t Statement<'a>,
}

impl Shortcut {
    pub(crate) fn compile(turn: &Turn, scoping: &Scoping) -> Option<Self> {
        let mut compiler = Compiler {
            scoping,
            body: turn.body.span(),
            locals: Vec::new(),
            exits: Vec::new(),
            made: Self::default(),
        };
        compiler.turns(turn)?;
        Some(compiler.made)
    }
}

/// A test, and its two operands.
type Condition = (Test, Register, Register);

struct Compiler<'c> {
    scoping: &'c Scoping,
    body: Span,
    /// The `let`s and `const`s of the body that have been initialised so far.
    locals: Vec<(SymbolId, Register)>,
    /// The jumps of `break` (true) and `continue` that do not know their targets yet.
    exits: Vec<(bool, usize)>,
    made: Shortcut,
}

impl Compiler<'_> {
    fn register(&mut self, value: f64) -> Option<Register> {
        self.made.registers.push(value);
        Register::try_from(self.made.registers.len() - 1).ok()
    }

    fn here(&self) -> usize {
        self.made.code.len()
    }

    fn emit(&mut self, operation: Operation, to: Register, left: Register, right: Register) {
        self.made.code.push(Instruction { operation, to, left, right });
    }

    fn compute(
        &mut self,
        operation: Operation,
        left: Register,
        right: Register,
    ) -> Option<Register> {
        let to = self.register(0.0)?;
        self.emit(operation, to, left, right);
        Some(to)
    }

    fn variable(
        &mut self,
        name: &str,
        symbol: Option<SymbolId>,
        is_written: bool,
    ) -> Option<Register> {
        let flags = symbol.map(|it| self.scoping.symbol_flags(it));
        let is_fixed = |it: SymbolFlags| it.is_const_variable() || !it.is_variable();
        if is_written && flags.is_some_and(is_fixed) {
            return None;
        }
        if let Some(symbol) = symbol.filter(|&it| self.is_local(it)) {
            return self.locals.iter().find(|it| it.0 == symbol).map(|it| it.1);
        }
        let known = self.made.variables.iter().position(|it| it.name == name);
        let index = known.unwrap_or(self.made.variables.len());
        if known.is_none() {
            let (name, register) = (name.to_owned(), self.register(0.0)?);
            let is_global = symbol.is_none();
            self.made.variables.push(Variable { name, is_written, is_global, register });
        }
        self.made.variables[index].is_written |= is_written;
        Some(self.made.variables[index].register)
    }

    fn is_local(&self, symbol: SymbolId) -> bool {
        self.scoping.symbol_flags(symbol).is_block_scoped()
            && self.body.contains_inclusive(self.scoping.symbol_span(symbol))
    }

    fn reference(&mut self, it: &IdentifierReference, is_written: bool) -> Option<Register> {
        let symbol = self.scoping.get_reference(it.reference_id()).symbol_id();
        self.variable(&it.name, symbol, is_written)
    }

    fn turns(&mut self, turn: &Turn) -> Option<()> {
        let (start, outer) = (self.here(), self.exits.len());
        self.statement(turn.body)?;
        let next_turn = self.here();
        turn.update.map_or(Some(()), |update| self.effect(update))?;
        let (test, left, right) = self.loop_condition(turn)?;
        self.emit(Operation::Repeat(test, start), 0, left, right);
        for (is_break, jump) in self.exits.split_off(outer) {
            let target = if is_break { self.here() } else { next_turn };
            self.made.code[jump].operation = Operation::Jump(target);
        }
        Some(())
    }

    fn branch(
        &mut self,
        condition: Condition,
        then: impl FnOnce(&mut Self) -> Option<()>,
        otherwise: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let ((test, left, right), start) = (condition, self.here());
        self.emit(Operation::Copy, 0, left, right);
        then(self)?;
        let skip = self.here();
        self.emit(Operation::Copy, 0, 0, 0);
        otherwise(self)?;
        self.made.code[skip].operation = Operation::Jump(self.here());
        // With no `else` there is nothing to skip.
        if self.here() == skip + 1 {
            self.made.code.pop();
        }
        self.made.code[start].operation = Operation::JumpUnless(test, self.here().min(skip + 1));
        Some(())
    }

    /// One of two values, of which only the chosen one is worked out.
    fn choose(
        &mut self,
        condition: Condition,
        then: impl FnOnce(&mut Self) -> Option<Register>,
        otherwise: impl FnOnce(&mut Self) -> Option<Register>,
    ) -> Option<Register> {
        let to = self.register(0.0)?;
        self.branch(
            condition,
            |this| then(this).map(|value| this.emit(Operation::Copy, to, value, 0)),
            |this| otherwise(this).map(|value| this.emit(Operation::Copy, to, value, 0)),
        )?;
        Some(to)
    }

    fn statement(&mut self, it: &Statement) -> Option<()> {
        match it {
            Statement::EmptyStatement(_) => Some(()),
            Statement::ExpressionStatement(it) => self.effect(&it.expression),
            Statement::VariableDeclaration(it) => self.declare(it),
            Statement::BlockStatement(it) => it.body.iter().try_for_each(|it| self.statement(it)),
            Statement::IfStatement(it) => {
                let test = self.condition(&it.test)?;
                let otherwise =
                    |this: &mut Self| it.alternate.iter().try_for_each(|it| this.statement(it));
                self.branch(test, |this| this.statement(&it.consequent), otherwise)
            }
            Statement::BreakStatement(it) if it.label.is_none() => self.exit(true),
            Statement::ContinueStatement(it) if it.label.is_none() => self.exit(false),
            Statement::WhileStatement(it) => {
                self.inner_loop(&Turn { test: Some(&it.test), update: None, body: &it.body })
            }
            Statement::ForStatement(it) => {
                match &it.init {
                    Some(ForStatementInit::VariableDeclaration(init)) => self.declare(init)?,
                    Some(init) => self.effect(init.to_expression())?,
                    None => {}
                }
                let (test, update) = (it.test.as_ref(), it.update.as_ref());
                self.inner_loop(&Turn { test, update, body: &it.body })
            }
            _ => None,
        }
    }

    fn exit(&mut self, is_break: bool) -> Option<()> {
        self.exits.push((is_break, self.here()));
        self.emit(Operation::Copy, 0, 0, 0);
        Some(())
    }

    fn inner_loop(&mut self, turn: &Turn) -> Option<()> {
        let enters = self.loop_condition(turn)?;
        self.branch(enters, |this| this.turns(turn), |_| Some(()))
    }

    fn declare(&mut self, it: &VariableDeclaration) -> Option<()> {
        (!it.kind.is_using()).then_some(())?;
        for declarator in &it.declarations {
            let name = declarator.id.get_binding_identifier()?;
            let value = self.number(declarator.init.as_ref()?)?;
            let to = match it.kind.is_var() {
                true => self.variable(&name.name, Some(name.symbol_id()), true)?,
                false => self.register(0.0)?,
            };
            self.emit(Operation::Copy, to, value, 0);
            self.locals.push((name.symbol_id(), to));
        }
        Some(())
    }

    /// An expression whose value is not used. Only here may a variable change.
    fn effect(&mut self, it: &Expression) -> Option<()> {
        let (target, operator, value) = match it.without_parentheses() {
            Expression::UpdateExpression(it) => {
                (&it.argument, &it.operator.as_str()[..1], self.register(1.0)?)
            }
            Expression::AssignmentExpression(it) => {
                let operator = it.operator.as_str().strip_suffix('=')?;
                (it.left.as_simple_assignment_target()?, operator, self.number(&it.right)?)
            }
            Expression::SequenceExpression(it) => {
                return it.expressions.iter().try_for_each(|it| self.effect(it));
            }
            _ => return self.number(it).map(drop),
        };
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target else { return None };
        let variable = self.reference(name, true)?;
        match operator {
            "" => self.emit(Operation::Copy, variable, value, 0),
            _ => self.emit(operation(operator)?, variable, variable, value),
        }
        Some(())
    }

    fn loop_condition(&mut self, turn: &Turn) -> Option<Condition> {
        match turn.test {
            Some(test) => self.condition(test),
            None => Some((Test::Truthy, self.register(1.0)?, 0)),
        }
    }

    /// Only here may there be a boolean, which no register could give back as one.
    fn condition(&mut self, it: &Expression) -> Option<Condition> {
        let (yes, no) =
            (|this: &mut Self| this.register(1.0), |this: &mut Self| this.register(0.0));
        let truth = match it.without_parentheses() {
            Expression::BinaryExpression(it)
                if it.operator.is_compare() || it.operator.is_equality() =>
            {
                let (left, right) = (self.number(&it.left)?, self.number(&it.right)?);
                return Some(match it.operator.as_str() {
                    "<" => (Test::Less, left, right),
                    ">" => (Test::Less, right, left),
                    "<=" => (Test::AtMost, left, right),
                    ">=" => (Test::AtMost, right, left),
                    "==" | "===" => (Test::Equal, left, right),
                    _ => (Test::Unequal, left, right),
                });
            }
            Expression::BooleanLiteral(it) => self.register(it.value.into())?,
            Expression::UnaryExpression(it) if it.operator.is_not() => {
                let inner = self.condition(&it.argument)?;
                self.choose(inner, no, yes)?
            }
            Expression::LogicalExpression(it) if !it.operator.is_coalesce() => {
                let left = self.condition(&it.left)?;
                let right = |this: &mut Self| {
                    this.condition(&it.right).and_then(|it| this.choose(it, yes, no))
                };
                match it.operator.is_and() {
                    true => self.choose(left, right, no)?,
                    false => self.choose(left, yes, right)?,
                }
            }
            other => self.number(other)?,
        };
        Some((Test::Truthy, truth, 0))
    }

    fn number(&mut self, it: &Expression) -> Option<Register> {
        match it.without_parentheses() {
            Expression::NumericLiteral(it) => self.register(it.value),
            Expression::Identifier(it) => self.reference(it, false),
            Expression::UnaryExpression(it) => {
                let function = numbers::prefix(it.operator.as_str())?;
                let value = self.number(&it.argument)?;
                self.compute(Operation::Apply(function), value, 0)
            }
            Expression::BinaryExpression(it) => {
                let operation = operation(it.operator.as_str())?;
                let (left, right) = (self.number(&it.left)?, self.number(&it.right)?);
                self.compute(operation, left, right)
            }
            Expression::ConditionalExpression(it) => {
                let test = self.condition(&it.test)?;
                self.choose(
                    test,
                    |this| this.number(&it.consequent),
                    |this| this.number(&it.alternate),
                )
            }
            Expression::CallExpression(it) => self.math(it),
            _ => None,
        }
    }

    fn math(&mut self, it: &CallExpression) -> Option<Register> {
        let Expression::StaticMemberExpression(callee) = &it.callee else { return None };
        let Expression::Identifier(owner) = &callee.object else { return None };
        (owner.name == "Math" && !self.scoping.has_binding(owner.reference_id())).then_some(())?;
        let arguments = it.arguments.iter().map(|it| self.number(it.as_expression()?));
        let arguments = arguments.collect::<Option<Vec<Register>>>()?;
        let name = callee.property.name.as_str();
        self.made.math.push(name.to_owned());
        if name == "random" && arguments.is_empty() {
            return self.compute(Operation::Random, 0, 0);
        }
        let operation = match math::FUNCTIONS.iter().find(|(known, _)| *known == name) {
            Some(&(_, function)) => Operation::Math(function),
            None => Operation::Apply(numbers::math(name, arguments.len())?),
        };
        self.compute(operation, *arguments.first()?, *arguments.last()?)
    }
}

fn operation(operator: &str) -> Option<Operation> {
    Some(match operator {
        "+" => Operation::Add,
        "-" => Operation::Subtract,
        "*" => Operation::Multiply,
        "/" => Operation::Divide,
        "%" => Operation::Remainder,
        _ => Operation::Apply(numbers::operator(operator)?),
    })
}
