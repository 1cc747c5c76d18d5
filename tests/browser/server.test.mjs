// The server's guards and limits, without a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:http";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { JSLOOP, ROOT, serve } from "./harness.mjs";

// With this much time, each program meets the limit that its test is about.
const server = await serve("--time-limit", "200");
const { port, hostname } = new URL(server.url);
after(() => server.child.kill());

function post(source, url = server.url, signal) {
  const body = JSON.stringify({ source, host: "node", routes: [], clicks: [], seed: 1, epoch: 0 });
  const headers = { "Content-Type": "application/json" };
  return fetch(`${url}api/run`, { method: "POST", headers, body, signal });
}

const run = async (source, url) => (await post(source, url)).json();

async function status(headers) {
  const [response] = await once(get(server.url, { headers }), "response");
  return response.resume().statusCode;
}

test("it answers only its own page, on loopback", async () => {
  assert.equal(hostname, "127.0.0.1");
  assert.equal(await status({ Origin: `http://127.0.0.1:${port}` }), 200);
  assert.equal(await status({ Host: `localhost:${port}` }), 200);
  for (const name of ["site.example", `127.0.0.1.site.example:${port}`]) {
    assert.equal(await status({ Host: name }), 403);
    assert.equal(await status({ Origin: `http://${name}` }), 403);
  }
  assert.equal(await status({ Origin: "null" }), 403);
  assert.equal(await status({ Origin: "http://127.0.0.1:1" }), 403);
});

test("a busy port is a clear error", () => {
  const second = spawnSync(JSLOOP, ["play", "--port", port], { encoding: "utf8" });
  assert.equal(second.status, 1);
  assert.match(second.stderr, new RegExp(`port ${port} is already in use.*--port 0`));
});

test("a program has no disk, no network and no environment", async () => {
  const { trace } = await run(`
    console.log(Object.keys(process.env).length);
    require("fs").readFile(${JSON.stringify(`${ROOT}/Cargo.toml`)}, (error) => console.log(!!error));
    fetch(${JSON.stringify(server.url)}).then(() => console.log(false), () => console.log(true));`);
  assert.deepEqual(
    trace.console.map(({ text }) => text),
    ["0", "true", "true"],
  );
});

test("a downloaded page holds the same run as the playground shows", async () => {
  const { id, trace } = await run(`
    setImmediate(function outer() { [1, 2].forEach(async (n) => console.log(await n)); });
    setTimeout(() => { while (performance.now() < 30); }, 0);
    new Promise((resolve) => setTimeout(resolve, 50)).then(() => console.log("late"));`);
  const page = await (await fetch(`${server.url}api/runs/${id}/page`)).text();
  // Imported as data, since Node would first try a plain `.js` file as CommonJS, and warn.
  const script = readFileSync(`${ROOT}/jsloop/src/explain/page/unpack.js`, "base64");
  const { unpack } = await import(`data:text/javascript;base64,${script}`);
  const saved = unpack(/id="trace">(.*?)<\/script>/.exec(page)[1]);
  // A page keeps times to the microsecond, and only the fields that it draws.
  const tidy = (key, value) =>
    typeof value === "number" ? +value.toFixed(3) : value?.length === 0 ? undefined : value;
  const plain = (value) => JSON.parse(JSON.stringify(value, tidy));
  const drawn = ({ kind, label, at, queued, ran, due }) => ({ kind, label, at, queued, ran, due });
  assert.ok(trace.steps.some((step) => step.race));
  assert.deepEqual(plain(saved.steps), plain(trace.steps));
  assert.deepEqual(plain(saved.frames), trace.frames);
  assert.deepEqual(plain(saved.works), plain(trace.works.map(drawn)));
});

for (const [name, source, message] of [
  ["endless recursion", "(function f() { f(); })()", /RangeError: Maximum call stack/],
  ["an endless chain", "(function f() { Promise.resolve().then(f); })()", /120,?000 microtasks/],
  ["an endless interval", "setInterval(() => {}, 10)", /20,?000 timers/],
  [
    "a growing heap",
    "for (const all = []; ; ) all.push('x'.repeat(1e4).repeat(1e3))",
    /512 MiB of memory/,
  ],
  ["endless output", "for (;;) console.log('x'.repeat(10000))", /1 MiB of output/],
]) {
  test(`${name} is stopped at its line, with the steps so far`, async () => {
    const { trace, problem } = await run(`console.log("before");\n${source}`);
    assert.match(problem.message, message);
    assert.doesNotMatch(problem.message, /--max/);
    assert.equal(problem.line, 2);
    assert.equal(trace.console[0].text, "before");
    assert.equal((await run("1")).problem, null);
  });
}

test("code that never calls anything is stopped by the clock", async (t) => {
  const hasty = await serve("--time-limit", "1");
  t.after(() => hasty.child.kill());
  const { problem } = await run("/(a+)+b/.test('a'.repeat(60))", hasty.url);
  assert.match(problem.message, /1 s of real time/);
});

test("a program past the size limit is refused", async () => {
  const response = await post(" ".repeat(100 * 1024 + 1));
  assert.equal(response.status, 413);
  assert.match(await response.text(), /100 KiB/);
  assert.equal((await run(" ".repeat(100 * 1024))).problem, null);
});

const ps = (...args) => spawnSync("ps", args, { encoding: "utf8" }).stdout.trim();

for (const ending of ["its server is killed", "the page stops waiting"]) {
  test(`a worker ends when ${ending}`, { timeout: 120_000 }, async (t) => {
    const own = await serve("--time-limit", "1000");
    t.after(() => own.child.kill());
    const waiting = new AbortController();
    const refused = assert.rejects(post("/(a+)+b/.test('a'.repeat(60))", own.url, waiting.signal));
    const child = new RegExp(`^ *(\\d+) +${own.child.pid}$`, "m");
    let worker;
    while (!(worker = child.exec(ps("-A", "-o", "pid=,ppid="))?.[1])) await sleep(50);

    if (ending === "its server is killed") own.child.kill("SIGKILL");
    else waiting.abort();
    await refused;
    while (/^[^Z]/.test(ps("-o", "stat=", "-p", worker))) await sleep(50);
  });
}
