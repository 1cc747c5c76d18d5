// The server's guards and limits, without a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { JSLOOP, ROOT, serve } from "./harness.mjs";

const server = await serve();
const { port, hostname } = new URL(server.url);
after(() => server.child.kill());

function post(source, url = server.url, signal) {
  const program = {
    source,
    language: "js",
    host: "node",
    routes: [],
    clicks: [],
    seed: 1,
    epoch: 0,
  };
  return fetch(`${url}job`, { method: "POST", body: JSON.stringify({ run: { program } }), signal });
}

const run = async (source, url) =>
  JSON.parse((await (await post(source, url)).text()).split("\0").at(-1));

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
  const {
    ok: { trace },
  } = await run(`
    console.log(Object.keys(process.env).length);
    require("fs").readFile(${JSON.stringify(`${ROOT}/Cargo.toml`)}, (error) => console.log(!!error));
    fetch(${JSON.stringify(server.url)}).then(() => console.log(false), () => console.log(true));`);
  assert.deepEqual(
    trace.console.map(({ text }) => text),
    ["0", "true", "true"],
  );
});

test("--time-limit sets the real time that a run may take", async (t) => {
  const hasty = await serve("--time-limit", "1");
  t.after(() => hasty.child.kill());
  const { ok } = await run("/(a+)+b/.test('a'.repeat(60))", hasty.url);
  assert.match(ok.problem.message, /limit of 1 s/);
});

test("a program past the size limit is refused", async () => {
  assert.match((await run(" ".repeat(100 * 1024 + 1))).refused, /100 KiB/);
  assert.equal((await run(" ".repeat(100 * 1024))).ok.problem, null);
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
