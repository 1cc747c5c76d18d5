//! Random programs of several files. Each has modules of both kinds that import one another, in
//! cycles too, and then a run of calls to `fs` and `crypto` in random styles.

use std::fmt::Write;

use fastrand::Rng;

/// Runs the programs in the folders that its arguments name, and prints one line for each. A line
/// has each event with the microtask in which it came and the store that it saw.
pub const RUNNER: &str = r#"
import { AsyncLocalStorage } from 'node:async_hooks';
import crypto from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

let line, step, folder;
globalThis.storage = new AsyncLocalStorage();
globalThis.log = (text) => void line.push(`${text}@${step}/${storage.getStore()}`);
globalThis.failed = (error) => log(error.code ?? error.name);
const styles = {
  sync: async (from, name, args) => from[`${name}Sync`](...args),
  callback: (from, name, args) => promisify(from[name])(...args),
  promise: (from, name, args) => from.promises[name](...args),
};
globalThis.at = (path) => join(folder, path);
globalThis.call = (style, name, ...args) =>
  styles[style](name in fs ? fs : crypto, name, args).then(
    (value) => log(`${name} ${JSON.stringify(value?.isFile?.() ?? value)?.replace(folder, '')}`),
    failed,
  );

const turn = () => new Promise((resolve) => setImmediate(resolve));
for (const seed of process.argv.slice(2)) {
  [line, step, folder] = [[], 0, fs.mkdtempSync(join(tmpdir(), 'jsloop-'))];
  await turn();
  const count = () => ++step < 100 && queueMicrotask(count);
  queueMicrotask(count);
  import(`./${seed}/0.mjs`).then(() => log('done'), failed);
  for (let turns = 0; turns < 40; turns++) await turn();
  await import(`./${seed}/calls.mjs`);
  fs.rmSync(folder, { recursive: true });
  console.log(line.join(' '));
}
"#;

/// The name and text of each file.
pub fn generate(seed: u64) -> Vec<(String, String)> {
    let rng = &mut Rng::with_seed(seed);
    let ending = |rng: &mut Rng, n| if n == 0 { "mjs" } else { pick(rng, &ENDINGS) };
    let names: Vec<_> = (0..rng.usize(2..7)).map(|n| format!("{n}.{}", ending(rng, n))).collect();
    let mut files: Vec<_> = names.iter().map(|it| (it.clone(), module(rng, it, &names))).collect();
    files.push(("calls.mjs".into(), (0..12).map(|_| call(rng)).collect()));
    files
}

const ENDINGS: [&str; 6] = ["mjs", "mjs", "mjs", "mts", "cjs", "cts"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn module(rng: &mut Rng, name: &str, all: &[String]) -> String {
    let is_module = name.contains(".m");
    let typed = if name.ends_with("ts") { " as string" } else { "" };
    let mut text = format!("log('{name}'{typed});\n");
    for n in 0..rng.usize(1..6) {
        let (other, tag) = (&all[rng.usize(..all.len())], format!("'{name}:{n}'"));
        let statement = match (rng.u8(..16), is_module) {
            (0..6, true) => format!("import './{other}';"),
            (6..9, true) => format!("await null; log({tag});"),
            (9, true) => format!("await new Promise((it) => setImmediate(it)); log({tag});"),
            (0..6, false) if other.contains(".c") => format!("require('./{other}'); log({tag});"),
            (10 | 11, _) => format!("import('./{other}').then(() => log({tag}), failed);"),
            (12, _) => format!("process.nextTick(log, {tag});"),
            (13, _) => format!("storage.run({tag}, async () => {{ await null; log({tag}); }});"),
            (14, true) if rng.u8(..3) == 0 => "throw new RangeError();".into(),
            _ => format!("queueMicrotask(() => log({tag}));"),
        };
        writeln!(text, "{statement}").unwrap();
    }
    text
}

fn call(rng: &mut Rng) -> String {
    let mut path = || format!("at('{}')", pick(rng, &["a", "a", "b", "d", "d", "d/a", "d/e/a"]));
    let (path, other, n) = (path(), path(), rng.u8(1..9));
    let style = pick(rng, &["sync", "callback", "promise"]);
    let (style, call) = match rng.u8(..14) {
        0 | 1 => (style, format!("'writeFile', {path}, '{n}'")),
        2 => (style, format!("'appendFile', {path}, '{n}'")),
        3 | 4 => (style, format!("'readFile', {path}, 'utf8'")),
        5 | 6 => (style, format!("'mkdir', {path}, {{ recursive: {} }}", rng.bool())),
        7 => (style, format!("'{}', {path}", pick(rng, &["unlink", "rmdir", "stat"]))),
        8 => (style, "'readdir', at('.')".into()),
        9 => (style, format!("'rename', {path}, {other}")),
        10 => (style, format!("'rm', at('d'), {{ recursive: true, force: {} }}", rng.bool())),
        11 => (style, format!("'access', {path}")),
        12 => ("callback", format!("'pbkdf2', 'a', 'b', {n}, 3, 'sha1'")),
        _ => ("callback", format!("'scrypt', 'a', 'b', {n}, {{ N: 2, r: 1 }}")),
    };
    format!("await storage.run({n}, call, '{style}', {call});\n")
}
