//! Finds loops that do nothing but arithmetic, such as `for (let i = 0; i < 1e9; i++) sum += i`.
//!
//! People write those to block the thread, and the engine would take minutes over what V8 does in
//! a second. So such a loop is also compiled into a few register operations, which take over once
//! it has shown itself to be long, provided that its variables then all hold numbers.

use oxc_ast::ast::*;

/// `registers[to] = operation(registers[left], registers[right])`, or a jump.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    pub to: u8,
    pub left: u8,
    pub right: u8,
}

#[derive(Clone, Copy)]
pub enum Operation {
    Copy,
    Add,
    Less,
    Other(fn(f64, f64) -> f64),
    Random,
    /// Goes to this instruction if `left` is falsy.
    Skip(u16),
    /// Goes to this instruction if `left` is truthy. It counts as a turn of a loop.
    Repeat(u16),
}

/// A loop from the start of its body to its end.
#[derive(Default)]
pub struct Arithmetic {
    pub code: Vec<Instruction>,
    /// Each register's first value.
    pub registers: Vec<f64>,
    /// The variables from outside the body, and their registers.
    pub variables: Vec<(String, u8)>,
    /// Those declared inside, innermost last.
    locals: Vec<(String, u8)>,
}

/// The parts of a `for` or a `while` that run on every turn.
pub struct Turn<'t, 'a> {
    pub test: Option<&'t Expression<'a>>,
    pub update: Option<&'t Expression<'a>>,
    pub body: &'t Statement<'a>,
}

impl Arithmetic {
    /// Gives `None` for a loop that does anything else.
    pub(super) fn compile(turn: &Turn) -> Option<Self> {
        let mut compiled = Self::default();
        compiled.turns(turn)?;
        Some(compiled)
    }

    fn register(&mut self, value: f64) -> Option<u8> {
        self.registers.push(value);
        u8::try_from(self.registers.len() - 1).ok()
    }

    fn emit(&mut self, operation: Operation, to: u8, left: u8, right: u8) -> u8 {
        self.code.push(Instruction { operation, to, left, right });
        to
    }

    fn compute(&mut self, operation: Operation, left: u8, right: u8) -> Option<u8> {
        let to = self.register(0.0)?;
        Some(self.emit(operation, to, left, right))
    }

    fn variable(&mut self, name: &str) -> Option<u8> {
        let mut known = self.locals.iter().rev().chain(&self.variables);
        known.find(|(other, _)| other == name).map(|(_, register)| *register).or_else(|| {
            let register = self.register(0.0)?;
            self.variables.push((name.to_owned(), register));
            Some(register)
        })
    }

    fn turns(&mut self, turn: &Turn) -> Option<()> {
        let start = u16::try_from(self.code.len()).ok()?;
        self.statement(turn.body)?;
        turn.update.map_or(Some(()), |update| self.effect(update))?;
        let again = self.condition(turn.test)?;
        self.emit(Operation::Repeat(start), 0, again, 0);
        Some(())
    }

    fn only_if(&mut self, condition: u8, then: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let jump = self.code.len();
        self.emit(Operation::Copy, 0, condition, 0);
        then(self)?;
        self.code[jump].operation = Operation::Skip(u16::try_from(self.code.len()).ok()?);
        Some(())
    }

    fn statement(&mut self, it: &Statement) -> Option<()> {
        let outer = self.locals.len();
        match it {
            Statement::EmptyStatement(_) => {}
            Statement::ExpressionStatement(it) => self.effect(&it.expression)?,
            Statement::VariableDeclaration(it) => return self.declare(it),
            Statement::BlockStatement(it) => {
                it.body.iter().try_for_each(|it| self.statement(it))?
            }
            Statement::IfStatement(it) => {
                // Both are worked out first, since the first branch may change the test's variables.
                let test = self.condition(Some(&it.test))?;
                let fails = self.compute(Operation::Other(not), test, test)?;
                self.only_if(test, |this| this.statement(&it.consequent))?;
                if let Some(otherwise) = &it.alternate {
                    self.only_if(fails, |this| this.statement(otherwise))?;
                }
            }
            Statement::ForStatement(it) => {
                let Some(ForStatementInit::VariableDeclaration(init)) = &it.init else {
                    return None;
                };
                self.declare(init)?;
                let turn =
                    Turn { test: it.test.as_ref(), update: it.update.as_ref(), body: &it.body };
                let enters = self.condition(turn.test)?;
                self.only_if(enters, |this| this.turns(&turn))?;
            }
            _ => return None,
        }
        self.locals.truncate(outer);
        Some(())
    }

    fn declare(&mut self, it: &VariableDeclaration) -> Option<()> {
        for declarator in &it.declarations {
            let name = declarator.id.get_identifier_name()?.to_string();
            let value = self.number(declarator.init.as_ref()?)?;
            let to = if it.kind.is_var() { self.variable(&name)? } else { self.register(0.0)? };
            self.emit(Operation::Copy, to, value, value);
            if !it.kind.is_var() {
                self.locals.push((name, to));
            }
        }
        Some(())
    }

    /// An expression whose value is not used. Only here may a variable change.
    fn effect(&mut self, it: &Expression) -> Option<()> {
        let (target, operation, value) = match it {
            Expression::UpdateExpression(it) => {
                let step = self.register(if it.operator.as_str() == "++" { 1.0 } else { -1.0 })?;
                (&it.argument, Operation::Add, step)
            }
            Expression::AssignmentExpression(it) => {
                let operation = match it.operator.as_str().strip_suffix('=')? {
                    "" => Operation::Other(|_, value| value),
                    operator => numeric(operator)?,
                };
                (it.left.as_simple_assignment_target()?, operation, self.number(&it.right)?)
            }
            Expression::SequenceExpression(it) => {
                return it.expressions.iter().try_for_each(|it| self.effect(it));
            }
            _ => return self.number(it).map(drop),
        };
        let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target else { return None };
        let variable = self.variable(&name.name)?;
        self.emit(operation, variable, variable, value);
        Some(())
    }

    /// Only here may there be a boolean, which no register could give back as one.
    fn condition(&mut self, it: Option<&Expression>) -> Option<u8> {
        match it.map(Expression::without_parentheses) {
            None => self.register(1.0),
            Some(Expression::BooleanLiteral(it)) => self.register(it.value.into()),
            Some(Expression::BinaryExpression(it))
                if comparison(it.operator.as_str()).is_some() =>
            {
                let (left, right) = (self.number(&it.left)?, self.number(&it.right)?);
                self.compute(comparison(it.operator.as_str())?, left, right)
            }
            Some(other) => self.number(other),
        }
    }

    fn number(&mut self, it: &Expression) -> Option<u8> {
        match it.without_parentheses() {
            Expression::NumericLiteral(it) => self.register(it.value),
            Expression::Identifier(it) => self.variable(&it.name),
            Expression::UnaryExpression(it) if it.operator.as_str() == "-" => {
                let value = self.number(&it.argument)?;
                self.compute(Operation::Other(|value, _| -value), value, value)
            }
            Expression::BinaryExpression(it) => {
                let (left, right) = (self.number(&it.left)?, self.number(&it.right)?);
                self.compute(numeric(it.operator.as_str())?, left, right)
            }
            Expression::CallExpression(it) => {
                let callee = it
                    .callee
                    .as_member_expression()
                    .filter(|it| it.object().is_specific_id("Math"))?;
                let arguments = it.arguments.iter().map(|it| self.number(it.as_expression()?));
                let arguments = arguments.collect::<Option<Vec<u8>>>()?;
                match (callee.static_property_name()?, arguments.as_slice()) {
                    ("random", []) => self.compute(Operation::Random, 0, 0),
                    ("pow", &[base, exponent]) => self.compute(numeric("**")?, base, exponent),
                    (name, &[value]) => self.compute(math(name)?, value, value),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

fn not(value: f64, _: f64) -> f64 {
    (value == 0.0 || value.is_nan()).into()
}

/// JavaScript's conversion to a 32-bit integer.
fn int(value: f64) -> i32 {
    if value.abs() < 9e18 { value as i64 as i32 } else { (value % 4_294_967_296.0) as i64 as i32 }
}

fn numeric(operator: &str) -> Option<Operation> {
    Some(Operation::Other(match operator {
        "+" => return Some(Operation::Add),
        "-" => |a, b| a - b,
        "*" => |a, b| a * b,
        "/" => |a, b| a / b,
        "%" => remainder,
        // Unlike C's, JavaScript's 1 ** Infinity is not 1.
        "**" => |a, b| if a.abs() == 1.0 && !b.is_finite() { f64::NAN } else { a.powf(b) },
        "&" => |a, b| (int(a) & int(b)).into(),
        "|" => |a, b| (int(a) | int(b)).into(),
        "^" => |a, b| (int(a) ^ int(b)).into(),
        "<<" => |a, b| int(a).wrapping_shl(int(b) as u32).into(),
        ">>" => |a, b| int(a).wrapping_shr(int(b) as u32).into(),
        ">>>" => |a, b| (int(a) as u32).wrapping_shr(int(b) as u32).into(),
        _ => return None,
    }))
}

/// Dividing integers is many times quicker than the exact remainder of floats.
fn remainder(a: f64, b: f64) -> f64 {
    let (whole, divisor) = (a as u32, b as u32);
    let are_whole = f64::from(whole) == a && f64::from(divisor) == b && whole > 0 && divisor > 0;
    if are_whole { (whole % divisor).into() } else { a % b }
}

fn comparison(operator: &str) -> Option<Operation> {
    Some(Operation::Other(match operator {
        "<" => return Some(Operation::Less),
        "<=" => |a, b| (a <= b).into(),
        ">" => |a, b| (a > b).into(),
        ">=" => |a, b| (a >= b).into(),
        "==" | "===" => |a, b| (a == b).into(),
        "!=" | "!==" => |a, b| (a != b).into(),
        _ => return None,
    }))
}

fn math(name: &str) -> Option<Operation> {
    Some(Operation::Other(match name {
        "abs" => |value, _| value.abs(),
        "ceil" => |value, _| value.ceil(),
        "floor" => |value, _| value.floor(),
        "sqrt" => |value, _| value.sqrt(),
        "sin" => |value, _| value.sin(),
        "cos" => |value, _| value.cos(),
        "tan" => |value, _| value.tan(),
        "log" => |value, _| value.ln(),
        _ => return None,
    }))
}

impl Arithmetic {
    /// Runs the loop to its end, or for `most` turns, and says how many it made and whether it ended.
    pub fn run(
        &self,
        registers: &mut [f64; 256],
        most: u64,
        random: &mut fastrand::Rng,
    ) -> (u64, bool) {
        let (mut next, mut turns) = (0, 0);
        while let Some(&Instruction { operation, to, left, right }) = self.code.get(next) {
            let (left, right) = (registers[usize::from(left)], registers[usize::from(right)]);
            next += 1;
            registers[usize::from(to)] = match operation {
                Operation::Copy => left,
                Operation::Add => left + right,
                Operation::Less => (left < right).into(),
                Operation::Other(function) => function(left, right),
                Operation::Random => random.f64(),
                Operation::Skip(target) => {
                    if left == 0.0 || left.is_nan() {
                        next = target.into();
                    }
                    continue;
                }
                Operation::Repeat(_) if turns == most => return (turns, false),
                Operation::Repeat(target) => {
                    turns += 1;
                    if left != 0.0 && !left.is_nan() {
                        next = target.into();
                    }
                    continue;
                }
            };
        }
        (turns, true)
    }
}
