//! Runs a compiled loop.

use std::ops::{Index, IndexMut};

use super::Shortcut;
use super::elements::Elements;
use super::numbers::{Binary, remainder};

/// With 256 registers, no index needs a check.
pub type Register = u8;

/// `to = operation(left, right)`, or a jump.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    pub to: Register,
    pub left: Register,
    pub right: Register,
}

#[derive(Clone, Copy)]
pub enum Operation {
    Copy,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Apply(Binary),
    /// Of `left` alone.
    Math(fn(f64) -> f64),
    Random,
    /// The element at `left` of one of the loop's typed arrays. NaN stands for `undefined`.
    Load(usize),
    /// Puts `right` there.
    Store(usize),
    Jump(usize),
    JumpUnless(Test, usize),
    /// Ends a turn of a loop, and jumps back to its start if the test holds.
    Repeat(Test, usize),
}

/// A question about `left`, or about `left` and `right`.
#[derive(Clone, Copy)]
pub enum Test {
    Truthy,
    Less,
    AtMost,
    Equal,
    Unequal,
}

impl Test {
    fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Truthy => left != 0.0 && !left.is_nan(),
        }
    }
}

pub struct Machine<'s> {
    code: &'s [Instruction],
    registers: [f64; 256],
    next: usize,
}

impl<'s> Machine<'s> {
    pub fn new(shortcut: &'s Shortcut) -> Self {
        let mut registers = [0.0; 256];
        registers[..shortcut.registers.len()].copy_from_slice(&shortcut.registers);
        Self { code: &shortcut.code, registers, next: 0 }
    }

    pub fn has_ended(&self) -> bool {
        self.next >= self.code.len()
    }

    /// Runs to the end, or for `most` turns, and says how many it made.
    pub fn run(&mut self, most: u64, arrays: &[Elements], random: &mut fastrand::Rng) -> u64 {
        let (code, mut next, mut turns) = (self.code, self.next, 0);
        while let Some(&Instruction { operation, to, left, right }) = code.get(next) {
            let (left, right) = (self[left], self[right]);
            next += 1;
            match operation {
                Operation::Copy => self[to] = left,
                Operation::Add => self[to] = left + right,
                Operation::Subtract => self[to] = left - right,
                Operation::Multiply => self[to] = left * right,
                Operation::Divide => self[to] = left / right,
                Operation::Remainder => self[to] = remainder(left, right),
                Operation::Apply(function) => self[to] = function(left, right),
                Operation::Math(function) => self[to] = function(left),
                Operation::Random => self[to] = random.f64(),
                Operation::Load(array) => self[to] = arrays[array].load(left).unwrap_or(f64::NAN),
                Operation::Store(array) => arrays[array].store(left, right),
                Operation::Jump(target) => next = target,
                Operation::JumpUnless(test, _) if test.holds(left, right) => {}
                Operation::JumpUnless(_, target) => next = target,
                Operation::Repeat(test, start) => {
                    turns += 1;
                    if test.holds(left, right) {
                        next = start;
                        if turns >= most {
                            break;
                        }
                    }
                }
            }
        }
        self.next = next;
        turns
    }

    /// If the loop only counts, in whole numbers, this goes almost to its end at once and
    /// says how many turns that saved. An empty loop that never ends gives infinity.
    pub fn skip(&mut self) -> Option<f64> {
        let (last, body) = self.code.split_last()?;
        let Operation::Repeat(test, 0) = last.operation else { return None };
        if body.is_empty() {
            return test.holds(self[last.left], self[last.right]).then_some(f64::INFINITY);
        }
        let writes = |register| body.iter().filter(|it| it.to == register).count();
        let counts = |it: &Instruction| {
            matches!(it.operation, Operation::Add)
                && (it.to == it.left && writes(it.to) == 1 && writes(it.right) == 0)
        };
        let is_bounded = matches!(test, Test::Less | Test::AtMost);
        if !is_bounded || writes(last.right) > 0 || !body.iter().all(counts) {
            return None;
        }
        let step = self[body.iter().find(|it| it.to == last.left)?.right];
        // Stopping a turn or two short leaves the exact end to `run`.
        let turns = ((self[last.right] - self[last.left]) / step).floor() - 2.0;
        let is_exact = |it: &Instruction| {
            let (start, step) = (self[it.to], self[it.right]);
            start.fract() == 0.0 && step.fract() == 0.0 && start.abs() + step.abs() * turns < 9e15
        };
        (step > 0.0 && turns > 0.0 && body.iter().all(is_exact)).then(|| {
            body.iter().for_each(|it| self[it.to] += self[it.right] * turns);
            turns
        })
    }
}

impl Index<Register> for Machine<'_> {
    type Output = f64;

    fn index(&self, register: Register) -> &f64 {
        &self.registers[usize::from(register)]
    }
}

impl IndexMut<Register> for Machine<'_> {
    fn index_mut(&mut self, register: Register) -> &mut f64 {
        &mut self.registers[usize::from(register)]
    }
}
