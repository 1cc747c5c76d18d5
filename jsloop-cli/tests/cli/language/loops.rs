//! Random loops of arithmetic, each long enough for the shortcut to take over.

use super::grammar::{Context, Grammar};

/// Where a twin of the loop has something that keeps the shortcut away.
pub const OBSTACLE: &str = "/* obstacle */";

/// Prints what each of `programs` leaves in its variables.
pub const RUNNER: &str = "
// A string that keeps doubling is too long to print.
const show = (v) => Object.is(v, -0) ? '-0' : v?.length > 9999 ? v.length : v;
for (const program of programs) {
  console.log(program().map((v) => `${typeof v} ${show(v)}`).join());
}";

const FUNCTION: &str = "() => {
  let a = $START, b = $START, i = 0; var c = $START; const k = $START;
  const memory = new ArrayBuffer(128), xs = new $WHOLE(memory), ys = new $WHOLE(memory, 16, 12), zs = new $CLASS(9);
  try { $LOOP } catch (error) { return [error.message, a, b, c, i, ...xs, ...zs]; }
  return [a, b, c, i, ...xs, ...zs, xs.undefined];
}";

const LOOPS: &[&str] = &[
    "for (let i = 0; i < 1200; i++) { $O $S $S }",
    "for (; i <= 1200.5; i += 1) { $O $S }",
    "for (i = 1300; i > 0; --i) { $O $S $S }",
    "while (i < 1200) { i++; $O $S $S }",
    "do { i += 2; $O $S } while (i != 2400);",
    "for (;;) { if (++i > 1200) break; $O $S }",
    "while (true) { i++; if (i > 1200) break; $O $S }",
    "for (i = $START; i < 3000 && i > -9; i++) { $O }",
    "for (; i < 3000; i += 3) { $O a++; b += k; }",
    "for (i = 0.5; i <= 3000; i++) { $O }",
];

const STATEMENTS: &[&str] = &[
    "$V = $E;",
    "$V $OPERATOR= $E;",
    "$V $OPERATOR= $E;",
    "$V += i;",
    "$V++;",
    "--$V, $V += $E;",
    "if ($C) { $S } else { $S }",
    "if ($C) { $S }",
    "$ELEMENT = $E;",
    "$ELEMENT $OPERATOR= $E;",
    "$ELEMENT++;",
    "{ const t = $ELEMENT; if (t === $ELEMENT) b++; }",
    "{ const t = $ELEMENT; $ELEMENT = t; $V += t; }",
    "if (i % 7 == 3) continue;",
    "if (i > 1100 && $C) break;",
    "{ const t = $E; let a = t + 1; b += a; $S }",
    "{ var d = $E; a -= d; }",
    "for (let j = 0; j < 3; j++) { $O $V += j; $S }",
    "{ let n = 3; while (n > 0) { n--; $O $S } }",
    // Each of these must throw, or leave the numbers, as it would in the engine.
    "if (i == 900) k++;",
    "{ const t = 1; if (i == 900) t += 1; }",
    "{ if (i == 900) a = t; let t = 1; }",
    "if (i == 900) a = b < c;",
    "if (i == 900) a = missing;",
];

const EXPRESSIONS: &[&str] = &[
    "($E $OPERATOR $E)",
    "($E $OPERATOR $E)",
    "($E + $E)",
    "($E * $E)",
    "(- $E)",
    "(~$E)",
    "($C ? $E : $E)",
    "Math.$MATH($E)",
    "Math.$PAIR($E, $E)",
    "Math.random()",
    "$ELEMENT",
    "ys.length",
];

/// The text of one function.
pub fn generate(seed: u64) -> String {
    Grammar::new(seed, hole).fill(FUNCTION, &Context { depth: 6, ..Context::default() })
}

fn hole(grammar: &mut Grammar, name: &str, context: &Context) -> String {
    let words = |text: &'static str| text.split(' ').collect::<Vec<_>>();
    let table = match name {
        "O" => return OBSTACLE.to_owned(),
        "LOOP" => LOOPS.to_vec(),
        "S" if context.depth > 2 => STATEMENTS.to_vec(),
        "S" => STATEMENTS[..5].to_vec(),
        "E" if context.depth > 0 && grammar.random.bool() => EXPRESSIONS.to_vec(),
        "E" => words("i i i a b c k 0 1 2 3 0.5 7 31 1e9 2147483647 4294967296 1e308 Infinity"),
        "C" if context.depth > 0 && grammar.random.u8(..4) == 0 => {
            vec!["($C && $C)", "($C || $C)", "!($C)", "$E"]
        }
        "C" => vec!["$E < $E", "$E <= $E", "$E > $E", "$E >= $E", "$E === $E", "$E != $E"],
        "ELEMENT" => vec!["xs[i % 20]", "ys[i & 15]", "zs[i % 10]", "xs[$E]", "zs[$E]"],
        // The bits of a NaN are the engine's choice, so only whole numbers share their memory.
        "WHOLE" => {
            words("Int8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array")
        }
        "CLASS" => words("Uint8Array Float32Array Float64Array"),
        "V" => words("a b c"),
        "START" => words("0 0 0 0 1 1 1 2 3 -5 -0 0.1 NaN 9007199254740000 '1' null"),
        "OPERATOR" => words("+ + - * / % ** & | ^ << >> >>>"),
        "MATH" => words("abs ceil floor round trunc sqrt sin cos tan atan exp log cbrt"),
        "PAIR" => words("pow imul min max"),
        _ => panic!("no hole is called {name}"),
    };
    grammar.one_of(&[&table], context)
}
