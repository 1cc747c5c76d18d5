// The editor, on a desktop and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { example, onBoth } from "./harness.mjs";

await onBoth(({ open, url }) => {
  test("it colours, and indents in and out", async (t) => {
    const user = await open(t);
    await user.editor.fill("");
    await user.editor.pressSequentially("if (true) {\nf('{', [\n1,\n]); // (\n}");
    assert.equal(await user.editor.inputValue(), "if (true) {\n  f('{', [\n    1,\n  ]); // (\n}");
    assert.deepEqual(await user.texts(".source .token-keyword"), ["if", "true"]);

    await user.editor.fill("f({})");
    for (const key of ["ArrowLeft", "ArrowLeft", "Enter", "x"]) await user.editor.press(key);
    assert.deepEqual(await user.texts(".source .line"), ["f({", "  x", "})"]);
    for (const key of ["Home", "Shift+Tab"]) await user.editor.press(key);
    assert.equal(await user.editor.inputValue(), "f({\nx\n})");

    await user.editor.fill("f();\n".repeat(2000));
    for (const key of ["Control+a", "Tab"]) await user.editor.press(key);
    assert.equal(await user.editor.inputValue(), "  f();\n".repeat(2000));
    for (const key of ["Escape", "Tab"]) await user.editor.press(key);
    assert.equal(await user.page.locator("textarea:focus").count(), 0);
  });

  test("undo goes by words, and stays in its program", async (t) => {
    const user = await open(t, {}, `${url}#two_timers`);
    const after = async (key) => {
      await user.editor.press(key);
      return (await user.editor.inputValue()).replace(example("two_timers.js"), "");
    };
    await user.editor.press("Control+End");
    await user.editor.pressSequentially("let total = 12");
    const key = await user.menu.inputValue();
    await user.choose("await_null");
    assert.equal(await after("Control+z"), example("await_null.js"));
    await user.choose(key);
    assert.equal(await after("Control+z"), "let total");
    assert.equal(await after("Control+z"), "let");
    assert.equal(await after("Control+Shift+z"), "let total");
    await user.press("Undo");
    assert.equal(await after("Control+z"), "");
  });

  test("the text that is typed wraps where the text that is painted does", async (t) => {
    const user = await open(t);
    const line = `\tf("${"안녕하세요 สวัสดี ".repeat(9)}", ${"x".repeat(150)}); // ${"word ".repeat(30)}\n`;
    await user.editor.fill(line.repeat(30));
    const [typed, painted] = await user.editor.evaluate((input) => {
      input.style.height = "0";
      return [input.scrollHeight, input.parentElement.offsetHeight];
    });
    assert.ok(Math.abs(typed - painted) <= 2, `${typed} against ${painted}`);
  });

  test("on a phone, the line being typed stays in sight above the keyboard", async (t) => {
    const user = await open(t, {
      viewport: { width: 360, height: 740 },
      isMobile: true,
      hasTouch: true,
    });
    await user.page.locator(".source .code").tap();
    await user.editor.fill("f();\n".repeat(30));
    await user.page.setViewportSize({ width: 360, height: 380 });
    await user.editor.pressSequentially("a\nb\nc");
    const isInSight = await user.page
      .locator(".source .line")
      .last()
      .evaluate((line) => {
        const { left, bottom } = line.getBoundingClientRect();
        return document.elementFromPoint(left + 60, bottom - 2)?.matches("textarea");
      });
    assert.ok(isInSight);
    await user.page.getByRole("button", { name: "Run", exact: true }).tap();
    await user.page.locator(".machine").waitFor();
  });
});
