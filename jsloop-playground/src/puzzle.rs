//! Writes a puzzle: a small program whose lines print the letters A, B, C and so on, from the top.

use std::sync::Arc;

use fastrand::Rng;
use jsloop::explain::Recorder;
use jsloop::{EventLoop, Host};
use jsloop_js::{Options, Program, System};

/// What each level adds, from level 1.
pub const LEVELS: [&str; 5] =
    ["timers and promises", "nesting", "async functions", "Node's own queues", "hidden ticks"];

/// The first of the seed's puzzles that has one order on Node, which is not the order of its source.
/// It runs them on this thread to find that out.
///
/// # Panics
///
/// If `level` is 0.
pub fn generate(level: u8, seed: u64, system: Arc<dyn System>) -> String {
    let options = Options { host: Some(Host::Node), sandbox: true, ..Options::new(system) };
    let mut random = Rng::with_seed(seed);
    loop {
        let program = Program::new("puzzle.js", &write(level, &mut random));
        let recorder = Recorder::new().source(&program.name, &program.source);
        recorder
            .record(|| jsloop_js::run(&program, &options, EventLoop::builder().output(|_, _| ())));
        let trace = recorder.trace();
        if trace.other_orders.is_empty() && !trace.console.is_sorted_by_key(|line| &line.text) {
            return program.source;
        }
    }
}

/// A way to put code off until later. `LOG` is a call that prints, and `BODY` is a block that
/// prints and may hold more shapes. `NAME` is a new name for a function.
struct Shape {
    level: u8,
    code: &'static str,
}

const fn shape(level: u8, code: &'static str) -> Shape {
    Shape { level, code }
}

const SHAPES: &[Shape] = &[
    shape(1, "setTimeout(() => BODY, 0);"),
    shape(1, "Promise.resolve().then(() => BODY);"),
    shape(1, "queueMicrotask(() => BODY);"),
    shape(2, "setTimeout(() => BODY, 50);"),
    shape(2, "Promise.resolve()\n  .then(() => LOG)\n  .then(() => LOG);"),
    shape(2, "new Promise((resolve) => {\n  LOG;\n  resolve();\n}).then(() => BODY);"),
    shape(3, "async function NAME() {\n  LOG;\n  await null;\n  LOG;\n}\nNAME();"),
    shape(3, "async function NAME() {\n  await null;\n  LOG;\n}\nNAME().then(() => BODY);"),
    shape(
        3,
        "async function NAME() {\n  await new Promise((resolve) => setTimeout(resolve, 0));\n  \
         LOG;\n}\nNAME();",
    ),
    shape(4, "process.nextTick(() => BODY);"),
    shape(4, "setImmediate(() => BODY);"),
    shape(5, "Promise.resolve()\n  .then(() => Promise.resolve())\n  .then(() => LOG);"),
    shape(5, "async function NAME() {\n  return Promise.resolve();\n}\nNAME().then(() => BODY);"),
    shape(5, "Promise.all([1, Promise.resolve(2)]).then(() => BODY);"),
    shape(5, "Promise.resolve()\n  .finally(() => LOG)\n  .then(() => LOG);"),
    shape(5, "Promise.reject(new Error())\n  .then(() => {})\n  .catch(() => LOG);"),
];

fn write(level: u8, random: &mut Rng) -> String {
    let mut writer = Writer { level, random, nested: 0, functions: 0 };
    let mut statements = vec!["LOG;".to_owned(), writer.statement(level, true)];
    let count = if level < 4 { 2 } else { 3 };
    statements.extend((0..count).map(|_| writer.statement(1, true)));
    // `Rng::shuffle` would make the same seed a different puzzle on a 32-bit machine.
    for last in 1..statements.len() {
        statements.swap(last, writer.random.u64(..=last as u64) as usize);
    }
    statements.push("LOG;\n".to_owned());

    let program = statements.join("\n");
    let mut pieces = program.split("LOG");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces
        .zip('A'..)
        .fold(first, |done, (piece, letter)| format!("{done}console.log('{letter}'){piece}"))
}

struct Writer<'a> {
    level: u8,
    random: &'a mut Rng,
    /// How many bodies hold a shape of their own.
    nested: u8,
    functions: u8,
}

impl Writer<'_> {
    fn statement(&mut self, easiest: u8, may_nest: bool) -> String {
        let shapes: Vec<_> =
            SHAPES.iter().filter(|shape| (easiest..=self.level).contains(&shape.level)).collect();
        // `usize` would make the same seed a different puzzle on a 32-bit machine.
        let mut code = shapes[self.random.u32(..shapes.len() as u32) as usize].code.to_owned();
        if code.contains("NAME") {
            self.functions += 1;
            code = code.replace("NAME", &format!("work{}", self.functions));
        }
        let nests = may_nest && code.contains("BODY") && self.level > 1 && self.nested < 2;
        if !(nests && (self.nested == 0 || self.random.bool())) {
            return code.replace("BODY", "LOG");
        }
        self.nested += 1;
        let inner = self.statement(1, false).replace('\n', "\n  ");
        code.replace("BODY", &format!("{{\n  {inner}\n  LOG;\n}}"))
    }
}
