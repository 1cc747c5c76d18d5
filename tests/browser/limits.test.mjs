// Programs that would not end by themselves.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onBoth } from "./harness.mjs";

await onBoth(({ open }) => {
  test("a runaway is stopped at its line, keeps its steps, and the next run works", async (t) => {
    const user = await open(t);
    for (const [source, message] of [
      ["(function f() { f(); })()", /RangeError: Maximum call stack/],
      ["(function f() { [1].forEach(f); })()", /RangeError/],
      ["JSON.parse('['.repeat(1e6))", /RangeError|SyntaxError/],
      ["(function f() { Promise.resolve().then(f); })()", /microtask|chain/],
      ["setInterval(() => {}, 10)", /interval/],
      ["for (const all = []; ; ) all.push(new ArrayBuffer(1e7))", /256 MiB of memory/],
      ["for (;;) console.log('x'.repeat(10000))", /1 MiB of output/],
      ["/(a+)+b/.test('a'.repeat(60))", /stopped the program/],
      // The engine never looks up from this one, so its worker has to be ended.
      ["'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b')", /limit of 3 s of real time/],
      ["while (true) {}", /stopped the program/],
    ]) {
      await user.run(`console.log("before");\n${source}`);
      const problem = await user.text(".problem");
      assert.match(problem, message, source);
      assert.match(problem, /^Line 2: /, source);
      assert.doesNotMatch(problem, /--max/);
      await user.stepUntil(".entry");
      assert.equal(await user.text(".entry"), "before");
    }
    await user.run("const depth = (n) => (n ? depth(n - 1) + 1 : 0);\nconsole.log(depth(400))");
    assert.deepEqual(await user.output(), ["400"]);
  });

  test("the page answers while a program runs away, and an edit ends the run", async (t) => {
    const user = await open(t);
    await user.editor.fill("/(a+)+b/.test('a'.repeat(60))");
    await user.press("Run");
    await user.tab("Fetch");
    assert.equal(await user.text(".words"), "Running…");
    await user.run("console.log('after')");
    assert.deepEqual(await user.output(), ["after"]);
  });
});
