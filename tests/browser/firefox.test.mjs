// The main path in Firefox, from the file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { firefox } from "playwright-core";
import { fileUrl, linesOf, onPath, visit } from "./harness.mjs";

test("a lesson, a guess, an edit, a runaway and a link work in Firefox", async (t) => {
  // This channel drives an ordinary Firefox, through WebDriver BiDi.
  const executablePath = onPath("firefox-esr", "firefox");
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  await t.test("the main path", async (path) => {
    const user = await visit(path, browser, `${fileUrl()}#promise_before_timeout`);
    assert.deepEqual(await user.output(), linesOf("promise_before_timeout.out"));
    await user.press("Guess first");
    for (const name of ["S", "T", "P", "Check"]) await user.press(name);
    assert.match(await user.text("#guess .rule"), /microtask/);
    await user.tab("Event loop");

    await user.run("console.log('before');\n(function f() { f(); })()");
    assert.match(await user.text(".problem"), /^Line 2: .*RangeError/);
    await user.editor.fill("");
    await user.editor.pressSequentially("{\nconsole.log('mine')\n}");
    await user.reload();
    assert.equal(await user.editor.inputValue(), "{\n  console.log('mine')\n}");
    const friend = await visit(path, browser, await user.share());
    assert.deepEqual(await friend.output(), ["mine"]);
  });
  await browser.close();
});
