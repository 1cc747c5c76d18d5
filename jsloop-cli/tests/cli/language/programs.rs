//! Random programs that use the whole language.
//!
//! They use only microtasks, so they never race. Each thing that one logs carries the number of ticks
//! so far, which shows a step too many or too few even when nothing else overtakes it.

use super::grammar::{Context, Grammar};

/// Runs `programs` one after another, and prints a line for each.
pub const RUNNER: &str = r#"
let lines, tick, a, b, later;
const show = (v) => v instanceof Promise ? 'promise' : v instanceof TypeError ? 'TypeError'
  : Array.isArray(v) ? `[${v.map(show)}]` : typeof v === 'function' ? 'function'
  : typeof v === 'object' && v ? `{${Object.keys(v).map((k) => `${k}:${show(v[k])}`)}}` : String(v);
const log = (v) => (lines.push(`${show(v)}@${tick}`), v);
const fail = (v) => { throw v; };
const watch = (p) => void Promise.resolve(p).then(log, (e) => log(['rejected', e]));
const thenable = (v) => ({ then(resolve) { log('then'); resolve(v); } });
const traced = (key, items, wrap, methods) => ({ [key]() {
  const iterator = { next: () => wrap(log({ done: !items.length, value: items.shift() })) };
  for (const name of methods) iterator[name] = (value) => wrap(log({ name, value, done: true }));
  return iterator;
} });
const plain = (items, ...methods) => traced(Symbol.iterator, items, (r) => r, methods);
const slow = (items, ...methods) => traced(Symbol.asyncIterator, items, async (r) => r, methods);
process.on('unhandledRejection', () => {});
(async () => {
  for (const program of programs) {
    [lines, tick, a, b, later] = [[], 0, 0, 1, []];
    (async () => { while (tick < 150) { await null; tick++; } })();
    watch(program());
    await new Promise(setImmediate);
    console.log(lines.join(' '), show(later.map((f) => f())), show([a, b]));
  }
})();
"#;

const SIMPLE: &[&str] = &["log(§);", "log($E);", "a = $E;", "b += §;", "watch($E);", "log($E)\n"];

const STATEMENTS: &[&str] = &[
    "if ($C) { $S } else { $S }",
    "if ($C) $JUMP",
    "if ($C) $JUMP",
    "label§: { $S }",
    "try { $S } catch (e) { log(['caught', e]); $S }",
    "try { $S } finally { $S }",
    "try { $S $JUMP } catch { $S } finally { $S }",
    "try { $S throw §; } catch (e) { $S throw e; } finally { $S }",
    "try { throw { x: §, y: [1] }; } catch ({ x, y: [z] }) { log(x + z); $S }",
    "loop§: for (let i = 0; i < 2; i++) { later.push(() => i); $S }",
    "loop§: for (let i = 0, f = () => i; i < 3; i++) { later.push(f, () => i); if (i == 1) continue; $S }",
    "loop§: for (var v§ = 0; v§ < 2; v§++) { later.push(() => v§); $S }",
    "{ let n = 0; loop§: while (n++ < 2) { const m = n; later.push(() => m); $S } }",
    "{ let n = 0; loop§: do { $S } while (++n < 2); }",
    "{ const items = $ITEMS; loop§: for (const x of items) { log(x); later.push(() => x); $S } }",
    "loop§: for (const key in { p: 1, q: 2 }) { log(key); $S }",
    "loop§: for (const [k, { x = 7 }] of [[1, {}], [2, { x: 3 }]]) { log([k, x]); $S }",
    "switch (b % 3) { case 0: { $S } case 1: { $S } break; default: { $S } }",
    "{ const [x, y = $E, ...rest] = $ITEMS; log([x, y, rest]); }",
    "{ let [x] = $ITEMS; log(x); }",
    "{ const { x = $E, y: { z, ...inner } = {}, ...rest } = { y: { z: $E, w: 1 }, q: § }; log([x, z, inner, rest]); }",
    "[a, b = §] = [$E];",
    "({ a = $E } = {});",
    "{ using r = { [Symbol.dispose]() { log(§); } }; $S }",
    "{ function f§(x = §, ...rest) { log([x, arguments.length]); $FUNCTION } log(f§(void 0, $E)); }",
    "{ const g = (function* () { $GENERATOR })(); log(g.next()); log(g.$RESUME); log(g.$RESUME); }",
    "{ const g = $ASYNCITEMS[Symbol.asyncIterator](); watch(g.next()); watch(g.next(§)); }",
    "{ const g = (async function* () { $ASYNCGENERATOR })(); watch(g.$RESUME); watch(g.$RESUME); watch(g.$RESUME); }",
    "{ const g = (async function* () { $ASYNCGENERATOR })(); g.next().then(() => { watch(g.$RESUME); watch(g.$RESUME); }, log); }",
    "{ class A { #p = §; f = log(this.#p); static s = §; get g() { return this.#p; } m(x) { $FUNCTION } }
       class B extends A { constructor() { super(); log(this.g); } static { log(super.s); }
         async m(x) { log(super.m(x)); $ASYNC }
         async *n(x) { var x; yield [super.g, x, arguments.length]; $ASYNCGENERATOR } }
       const it = new B(), g = it.n(§, 0); watch(it.m(1)); watch(g.next()); watch(g.next()); }",
];

const ASYNC_STATEMENTS: &[&str] = &[
    "await $E;",
    "log(await $E);",
    "{ const items = $ASYNCITEMS; loop§: for await (const x of items) { log(x); later.push(() => x); $S } }",
    "{ const items = $ASYNCITEMS; loop§: for await (a of items) { $S $JUMP } }",
    "{ const items = $ITEMS; loop§: for await (const x of items) { log(x); $S } }",
    "try { $S } finally { await $E; $S }",
];

const LEAVES: &[&str] = &["§", "a", "b", "Promise.resolve(§)", "thenable(§)", "undefined", "'s§'"];

const EXPRESSIONS: &[&str] = &[
    "log($E)",
    "Promise.reject(§)",
    "($C ? $E : $E)",
    "($C ? fail(§) : §)",
    "($E, $E)",
    "($E ?? $E)",
    "($E && $E)",
    "(a ||= $E)",
    "[$E, ...$ITEMS]",
    "({ [log('k')]: $E, ...{ z: $E } })",
    "`${log(§)}-${show($E)}`",
    "((s, ...v) => [s.length, v])`${$E}x${$E}`",
    "a?.x?.[$E]",
    "(() => { $FUNCTION })()",
    "(async () => { $ASYNC })()",
    "(async function () { $ASYNC })()",
    "(async (x) => await x)($E)",
    "Promise.resolve($E).then((v) => { log(v); $FUNCTION }, log)",
    "Promise.resolve($E).finally(async () => { $ASYNC })",
    "((v) => new Promise((resolve) => resolve(v)))($E)",
    "Promise.all([$E, $E])",
    "Promise.race([$E, $E])",
    "Promise.allSettled($ITEMS)",
    "Array.fromAsync($ASYNCITEMS)",
    "Array.fromAsync($ITEMS, (x) => { log(x); $FUNCTION })",
    "Array.fromAsync({ length: 2, 0: $E, 1: $E })",
    "eval('for (let i = 0; i < 2; i++) { later.push(() => i); continue; } b + §')",
];

const ITEMS: &[&str] = &[
    "[$E, $E]",
    "plain([$E, $E], 'return')",
    "plain([$E, $E], 'return', 'throw')",
    "plain([$E])",
    "(function* () { $GENERATOR })()",
];

const ASYNC_ITEMS: &[&str] = &[
    "(async function* () { $ASYNCGENERATOR })()",
    "(async function* () { try { yield $LEAF; $ASYNCGENERATOR } finally { $ASYNCGENERATOR } })()",
    "slow([$E, $E], 'return')",
    "slow([$E, $E], 'return', 'throw')",
    "slow([$E])",
];

const RESUMPTIONS: &[&str] =
    &["next(§)", "next(§)", "next()", "return($LEAF)", "return(Promise.reject(§))", "throw(§)"];

/// The text of one async function.
pub fn generate(seed: u64) -> String {
    let context = Context { depth: 5, ..Context::default() };
    Grammar::new(seed, hole).fill("async () => { $ASYNC }", &context)
}

fn hole(grammar: &mut Grammar, name: &str, context: &Context) -> String {
    let only = |holds, table: &'static [&'static str]| if holds { table } else { &[] };
    let Context { is_async, is_generator, depth, .. } = *context;
    let mut body = |is_async, is_generator| {
        grammar.fill("$S $S", &Context { is_async, is_generator, labels: vec![], depth: depth + 1 })
    };
    let tables: &[&[&str]] = match name {
        "FUNCTION" => return body(false, false),
        "ASYNC" => return body(true, false),
        "GENERATOR" => return body(false, true),
        "ASYNCGENERATOR" => return body(true, true),
        "JUMP" => return jump(grammar, context),
        "S" if depth == 0 => {
            &[&["log(§);"], only(is_async, &["await §;"]), only(is_generator, &["yield §;"])]
        }
        "S" => &[
            SIMPLE,
            STATEMENTS,
            &["$S $S"; 6],
            only(is_async, ASYNC_STATEMENTS),
            only(is_async, ASYNC_STATEMENTS),
            only(is_generator, &["log(yield $E);"; 12]),
            only(
                is_generator,
                &["log(yield* $ITEMS);", "yield\n", "try { yield $E; } catch (e) { log(e); }"],
            ),
            only(is_async && is_generator, &["log(yield* $ASYNCITEMS);"; 5]),
        ],
        "E" if depth > 1 => &[
            LEAVES,
            LEAVES,
            EXPRESSIONS,
            only(is_async, &["(await $E)"; 4]),
            only(is_generator, &["(yield $E)"; 2]),
        ],
        "E" | "LEAF" => &[LEAVES],
        "C" => &[&["true", "false", "b++ % 2", "tick % 2"]],
        "ITEMS" => &[ITEMS],
        "ASYNCITEMS" => &[ASYNC_ITEMS],
        "RESUME" => &[RESUMPTIONS],
        _ => panic!("no hole is called {name}"),
    };
    grammar.one_of(tables, context)
}

fn jump(grammar: &mut Grammar, context: &Context) -> String {
    let mut jumps = ["return $E;", "return;", "throw §;"].map(String::from).to_vec();
    for (label, is_loop) in &context.labels {
        jumps.push(format!("break {label};"));
        if *is_loop {
            jumps.extend([format!("continue {label};"), "continue;".into(), "break;".into()]);
        }
    }
    grammar.one_of(&[&jumps.iter().map(String::as_str).collect::<Vec<_>>()], context)
}
