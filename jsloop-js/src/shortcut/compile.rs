//! Compiles a loop of arithmetic. Every function here gives `None` on meeting anything else.
//!
//! An element past the end of a typed array is `undefined`, which a register holds as NaN. Arithmetic
//! cannot tell the two apart. A variable, an index and `===` can, so they must be given an `exact` value.

use oxc_ast::ast::*;
use oxc_semantic::{Scoping, SymbolFlags, SymbolId};
use oxc_span::{GetSpan, Span};

use super::machine::{Instruction, Operation, Register, Test};
use super::{Shortcut, TypedArray, Variable, numbers};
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
            elements: Vec::new(),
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
    /// The registers in which NaN may stand for `undefined`.
    elements: Vec<Register>,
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

    fn exact(&self, value: Register) -> Option<Register> {
        (!self.elements.contains(&value)).then_some(value)
    }

    /// Its place among the loop's arrays, if `it` is a variable from outside the loop.
    fn array(&mut self, it: &Expression) -> Option<usize> {
        let Expression::Identifier(it) = it else { return None };
        let symbol = self.scoping.get_reference(it.reference_id()).symbol_id();
        symbol.filter(|&symbol| !self.is_local(symbol))?;
        self.made.arrays.iter().position(|known| known.name == it.name.as_str()).or_else(|| {
            let length = self.register(0.0)?;
            self.made.arrays.push(TypedArray { name: it.name.to_string(), length });
            Some(self.made.arrays.len() - 1)
        })
    }

    /// The array and the index of `a[i]`.
    fn element(&mut self, it: &ComputedMemberExpression) -> Option<(usize, Register)> {
        let (array, index) = (self.array(&it.object)?, self.number(&it.expression)?);
        Some((array, self.exact(index)?))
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
            |this| then(this).map(|value| this.copy(to, value)),
            |this| otherwise(this).map(|value| this.copy(to, value)),
        )?;
        Some(to)
    }

    fn copy(&mut self, to: Register, value: Register) {
        if self.exact(value).is_none() {
            self.elements.push(to);
        }
        self.emit(Operation::Copy, to, value, 0);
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
                true => self.exact(value).and(self.variable(
                    &name.name,
                    Some(name.symbol_id()),
                    true,
                ))?,
                false => self.register(0.0)?,
            };
            self.copy(to, value);
            self.locals.push((name.symbol_id(), to));
        }
        Some(())
    }

    /// An expression whose value is not used. Only here may a variable or an element change.
    fn effect(&mut self, it: &Expression) -> Option<()> {
        match it.without_parentheses() {
            Expression::UpdateExpression(it) => {
                self.assign(&it.argument, &it.operator.as_str()[..1], |this| this.register(1.0))
            }
            Expression::AssignmentExpression(it) => {
                let operator = it.operator.as_str().strip_suffix('=')?;
                self.assign(it.left.as_simple_assignment_target()?, operator, |this| {
                    this.number(&it.right)
                })
            }
            Expression::SequenceExpression(it) => {
                it.expressions.iter().try_for_each(|it| self.effect(it))
            }
            _ => self.number(it).map(drop),
        }
    }

    /// `operator` is what stands before the `=`.
    fn assign(
        &mut self,
        target: &SimpleAssignmentTarget,
        operator: &str,
        value: impl FnOnce(&mut Self) -> Option<Register>,
    ) -> Option<()> {
        match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => {
                let (value, variable) = (value(self)?, self.reference(name, true)?);
                match operator {
                    "" => self.emit(Operation::Copy, variable, self.exact(value)?, 0),
                    _ => self.emit(operation(operator)?, variable, variable, value),
                }
            }
            SimpleAssignmentTarget::ComputedMemberExpression(it) => {
                let ((array, index), mut value) = (self.element(it)?, value(self)?);
                if !operator.is_empty() {
                    let old = self.compute(Operation::Load(array), index, 0)?;
                    value = self.compute(operation(operator)?, old, value)?;
                }
                self.emit(Operation::Store(array), 0, index, value);
            }
            _ => return None,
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
                    _ if self.exact(left).or(self.exact(right)).is_none() => return None,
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
            Expression::ComputedMemberExpression(it) => {
                let (array, index) = self.element(it)?;
                let value = self.compute(Operation::Load(array), index, 0)?;
                self.elements.push(value);
                Some(value)
            }
            Expression::StaticMemberExpression(it) if it.property.name == "length" => {
                self.array(&it.object).map(|array| self.made.arrays[array].length)
            }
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
