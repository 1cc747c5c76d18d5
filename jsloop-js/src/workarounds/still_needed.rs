//! Each test shows the bare engine differing from V8. When one fails, the engine has caught up, and
//! the workaround of that name can go. `tests/corpus/language` shows that the workarounds work.

use rquickjs::{Context, Runtime};

/// `node` is what `source` logs there.
#[track_caller]
fn differs(source: &str, node: &str) {
    let runtime = Runtime::new().unwrap();
    let context = Context::full(&runtime).unwrap();
    let helpers = "var logged = [], tick = 0; const log = (value) => logged.push(value);
        (async () => { while (tick < 50) { await null; tick++; } })();";
    context.with(|ctx| ctx.eval::<(), _>(format!("{helpers}{source}")).unwrap());
    context.with(|ctx| ctx.drain_jobs().unwrap());
    let logged: String = context.with(|ctx| ctx.eval("logged.join(' ')").unwrap());
    assert_ne!(logged, node, "the engine now agrees with Node");
}

#[test]
fn async_generators() {
    differs(
        "const g = (async function* () { try { yield 1; } catch (error) { log(error); } })();
        g.next().then(() => g.return(Promise.reject('caught')));
        const h = (async function* () { await null; })();
        for (const n of [1, 2, 3]) h.next().then(() => log(n));",
        "1 2 3 caught",
    );
}

#[test]
fn for_await() {
    differs(
        "const close = async () => { await null; await null; log('closed'); return {}; };
        const items = { [Symbol.asyncIterator]: () => ({ next: () => ({}), return: close }) };
        (async () => { for await (const item of items) throw 1; })().catch(() => log('after'));",
        "closed after",
    );
}

#[test]
fn async_iterators() {
    differs(
        "function* items() { try { yield Promise.reject(); } finally { log('closed'); } }
        (async function* () { yield* items(); })().next().catch(() => log('caught'));",
        "closed caught",
    );
}

#[test]
fn from_async() {
    differs("Array.fromAsync([1, 2]).then(() => log(tick));", "7");
}

#[test]
fn continue_in_for() {
    differs(
        "const later = []; for (let i = 0; i < 2; i++) { later.push(() => i); continue; }
        later.forEach((get) => log(get()));",
        "0 1",
    );
}

#[test]
fn sort() {
    differs("[3, 1, 2].sort((a, b) => (log(`${a}${b}`), a - b));", "13 21 23 21");
}

#[test]
fn last_match() {
    differs("/(a)/.test('a'); log(RegExp.$1);", "a");
}

#[test]
fn promise_any() {
    differs("Promise.any([]).catch((error) => log(error.message));", "All promises were rejected");
}

#[test]
fn stacked_labels() {
    differs("try { eval('a: b: do continue a; while (false)'); log('ran'); } catch {}", "ran");
}

#[test]
fn math() {
    differs(
        "log(Math.log(3)); log(Math.hypot(1, 0.1, 7));",
        "1.0986122886681096 7.071774883294857",
    );
}

#[test]
fn weak_refs() {
    differs("const weak = new WeakRef({}); log(typeof weak.deref());", "object");
}

#[test]
fn radix() {
    differs("log((0.1234).toString(36));", "0.4fxcm49g2j9");
}

#[test]
fn big_int_order() {
    differs("log(-5n < Number.MIN_SAFE_INTEGER);", "false");
}

#[test]
fn newer_methods() {
    differs("log(typeof Math.sumPrecise); log(typeof isNaN.fileName);", "undefined undefined");
}

/// A text that is only added to shares its tree with its earlier versions, and one that is rebuilt
/// cannot. So the memory that those versions hold shows the rebuilding, with no clock.
#[test]
fn long_strings() {
    let [short, long] = [2000, 8000].map(|appends| {
        let runtime = Runtime::new().unwrap();
        let context = Context::full(&runtime).unwrap();
        let before = runtime.memory_usage().malloc_size;
        let source = format!(
            "var text = '', piece = 'x'.repeat(1000), versions = [];
            for (let i = 0; i < {appends}; i++) {{
                text += piece;
                if (i % 100 === 0) versions.push(text);
            }}"
        );
        context.with(|ctx| ctx.eval::<(), _>(source).unwrap());
        runtime.memory_usage().malloc_size - before
    });
    assert!(long > 8 * short, "four times the appends now take {long} bytes, against {short}");
}
