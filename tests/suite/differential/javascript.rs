//! Writes a program out as JavaScript. `rust.rs` mirrors it arm for arm.

use jsloop::Host;

use super::program::Construct::*;
use super::program::{Ending, INTERVAL_RUNS, Node, OVERDUE_MS, Program, RULER_STEPS, SHARED};

/// The status of a run that saw its timers moved by the scheduler or the clock, and so proves nothing.
pub const DISTURBED: i32 = 99;

const HELPERS: &str = r"
const log = console.log;
const timers = [], immediates = [];
const shared = Array.from({ length: SHARED }, () => Promise.withResolvers());
const promises = shared.map(({ promise }) => promise);
const recent = (list, back) => list.at(-1 - back % list.length);
const keep = (list, handle, unref) => (list.push(unref ? handle.unref() : handle), handle);
const show = (result) => result.value ?? result.reason.message;
function block() {
  const end = performance.now() + OVERDUE_MS;
  while (performance.now() < end);
}
function together(...set) {
  if (set.at(-1)._idleStart - set[0]._idleStart > 1) process.exit(DISTURBED);
  block();
}
function inALaterTurn(set) {
  const turns = () => performance.nodeTiming.uvMetricsInfo.loopCount;
  const setIn = turns(), timer = set(), callback = timer._onTimeout;
  timer._onTimeout = () => (turns() === setIn ? process.exit(DISTURBED) : callback.call(timer));
}
function refresh(timer) {
  if (timer && !timer.fired) timer.refresh();
  block();
}
function sleep(ms, value) {
  const promise = new Promise((resolve) => setTimeout(resolve, ms));
  block();
  return promise.then(() => value);
}
function watch(id, promise) {
  promise.then((v) => log(id, 'is', v), (e) => log(id, 'failed', e.message));
  return promise;
}
async function ruler(id) {
  for (let step = 0; step < RULER_STEPS; step++) log(id, 'step', await step);
}
function clearAll() {
  timers.forEach(clearTimeout);
  immediates.forEach(clearImmediate);
}
";

const PAGE_HOOKS: &str = r"
addEventListener('rejectionhandled', () => log('handled late'));
addEventListener('error', (event) => log('uncaught', event.error.message));
addEventListener('unhandledrejection', (event) => log('unhandled', event.reason.message));
";

pub fn source(program: &Program) -> String {
    let mut source = format!("// hosts: {}\n", program.host);
    source += &format!("const SHARED = {SHARED}, OVERDUE_MS = {OVERDUE_MS};\n");
    source += &format!("const RULER_STEPS = {RULER_STEPS}, DISTURBED = {DISTURBED};{HELPERS}");
    source += &if program.host == Host::Browser { PAGE_HOOKS.into() } else { node_hooks(program) };
    source + &expression(&program.script)
}

fn node_hooks(program: &Program) -> String {
    let mut hooks = "process.on('rejectionHandled', () => log('handled late'));\n".to_string();
    hooks += "process.on('exit', (code) => log('exit', code));\n";
    if program.handles_exceptions {
        hooks += "process.on('uncaughtException', (e) => log('uncaught', e.message));\n";
    }
    if program.handles_rejections {
        hooks += "process.on('unhandledRejection', (e) => log('unhandled', e.message));\n";
    }
    let encore = expression(&program.encore);
    // Nothing blocks after this timer. If the clock ticks at once, the pass before the first turn
    // runs it, and the turn that follows can then run unref'd work.
    hooks
        + &format!(
            "process.once('beforeExit', () => (clearAll(), inALaterTurn(() => {encore})));\n"
        )
}

fn expression(node: &Node) -> String {
    let Node { id, delay, target, unref, .. } = node;
    let inputs = node.inputs.iter().map(expression).collect::<Vec<_>>().join(", ");
    let returns = || ending(node, "return ", "throw ");
    let block = |before: &str, argument: &str, end: String| {
        let lines = format!("{before}log('in {id}'{argument});\n{}{end}", statements(node));
        format!("{{\n  {}\n}}", lines.replace('\n', "\n  "))
    };
    let plain = || block("", "", returns());
    let code = match node.construct {
        Script => {
            format!("log('in {id}');\n{}{}", statements(node), ending(node, "void", "throw "))
        }
        Tick => format!("process.nextTick(() => {})", plain()),
        Microtask => format!("queueMicrotask(() => {})", plain()),
        Immediate => format!("keep(immediates, setImmediate(() => {}), {unref})", plain()),
        Timers => format!("together({inputs})"),
        Timeout => {
            let body = block("this.fired = true; ", "", returns());
            format!("keep(timers, setTimeout(function () {body}, {delay}), {unref})")
        }
        Interval => {
            let count = format!("(this.runs = (this.runs ?? 0) + 1) === {INTERVAL_RUNS}");
            let body =
                block(&format!("block(); if ({count}) clearInterval(this); "), "", returns());
            format!("together(keep(timers, setInterval(function () {body}, {delay}), {unref}))")
        }
        ClearTimer => format!("clearTimeout(recent(timers, {target}))"),
        ClearImmediate => format!("clearImmediate(recent(immediates, {target}))"),
        Refresh => format!("refresh(recent(timers, {target}))"),
        Settle => format!("recent(shared, {target}).{}", ending(node, "resolve", "reject")),
        Ruler => format!("ruler({id})"),

        Resolved => format!("Promise.resolve('v{id}')"),
        Rejected => format!("Promise.reject(new Error('e{id}'))"),
        Earlier => format!("recent(promises, {target})"),
        Sleep => format!("sleep({delay}, 'v{id}')"),
        Executor => {
            format!(
                "new Promise((resolve) => {})",
                block("", "", ending(node, "resolve", "throw "))
            )
        }
        Async => format!("(async () => {})()", plain()),
        Then => format!("{inputs}.then((v) => {})", block("", ", v", returns())),
        Catch => format!("{inputs}.catch((e) => {})", block("", ", e.message", returns())),
        Finally => format!("{inputs}.finally(() => {})", plain()),
        All => format!("Promise.all([{inputs}]).then((all) => `[${{all}}]`)"),
        AllSettled => {
            format!("Promise.allSettled([{inputs}]).then((all) => `[${{all.map(show)}}]`)")
        }
        Race => format!("Promise.race([{inputs}])"),
        Any => format!("Promise.any([{inputs}])"),

        AwaitNull => format!("await null; log('after {id}')"),
        AwaitImmediate => format!("await new Promise((r) => setImmediate(r)); log('after {id}')"),
        Await => format!("log('after {id}', await {inputs})"),
        TryAwait => format!(
            "try {{ log('after {id}', await {inputs}) }} catch (e) {{ log('caught {id}', e.message) }}"
        ),
    };
    if node.watched && node.construct.is_promise() { format!("watch({id}, {code})") } else { code }
}

fn statements(node: &Node) -> String {
    let statement = |inner: &Node| match inner.construct.is_promise() {
        true => format!("promises.push({});\n", expression(inner)),
        false => format!("{};\n", expression(inner)),
    };
    node.body.iter().map(statement).collect()
}

fn ending(node: &Node, succeed: &str, fail: &str) -> String {
    match &node.ending {
        Ending::Value => format!("{succeed}('v{}')", node.id),
        Ending::Throw => format!("{fail}(new Error('e{}'))", node.id),
        Ending::Promise(promise) => format!("{succeed}({})", expression(promise)),
    }
}
