// Checks that the playground at this URL has its page and its lessons, and runs a program.
import assert from "node:assert/strict";

const url = new URL(process.argv[2]);

async function text(path, options) {
  const response = await fetch(new URL(path, url), options);
  assert.equal(response.status, 200, path);
  return response.text();
}

const files = [...(await text("/")).matchAll(/(?:src|href)="([^"#:]+)"/g)];
assert.notEqual(files.length, 0);
for (const [, path] of files) await text(path);
assert.match(await text("/api/lessons"), /await_null/);

const source = "setTimeout(() => console.log(6 * 7 + ' it is'))";
const body = JSON.stringify({ source, host: "node", routes: [], clicks: [], seed: 0, epoch: 0 });
const headers = { "content-type": "application/json", origin: url.origin };
assert.match(await text("/api/run", { method: "POST", headers, body }), /42 it is/);
