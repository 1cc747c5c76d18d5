// Checks that the playground at this URL has its page and its lessons, and runs a program.
import assert from "node:assert/strict";

const url = new URL(process.argv[2]);

async function text(path, options) {
  const response = await fetch(new URL(path, url), options);
  assert.equal(response.status, 200, path);
  return response.text();
}

const job = (body) => text("/job", { method: "POST", body: JSON.stringify(body) });

assert.match(await text("/"), /jsloop playground/);
assert.match(await job({ course: {} }), /await_null/);

const source = "setTimeout(() => console.log(6 * 7 + ' it is'))";
const program = { source, language: "js", host: "node", routes: [], clicks: [], seed: 0, epoch: 0 };
assert.match(await job({ run: { program } }), /42 it is/);
