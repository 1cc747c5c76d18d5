// The saved page, opened from a file with no network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { JSLOOP, ROOT, example, launch, visit } from "./harness.mjs";
import { PUZZLES, SIZES, cutOff } from "./stepper-layout.mjs";

const folder = mkdtempSync(`${tmpdir()}/jsloop-`);
const file = `${folder}/run.html`;
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function open(t, source, options, flags = []) {
  execFileSync(JSLOOP, ["explain", "-", "--out", file, ...flags], { input: source, stdio: "pipe" });
  return visit(t, browser, `file://${file}`, { offline: true, ...options });
}

test("a Rust program's page shows its source, its polls and its wakes", async (t) => {
  const env = { ...process.env, JSLOOP_EXPLAIN: file };
  execFileSync("cargo", ["run", "-q", "--example", "wakers"], { cwd: ROOT, env, stdio: "pipe" });
  const user = await visit(t, browser, `file://${file}`, { offline: true });
  assert.match(await user.text(".source h2"), /wakers\.rs$/);
  await user.stepUntil(".badge:text-is('poll')");
  assert.equal(await user.page.locator(".line.lit").count(), 1);
  await user.stepUntil(".wakers .chip");
  await user.stepUntil(".badge:text-is('wake')");
  assert.equal(`${(await user.output()).join("\n")}\n`, example("wakers.out"));
});

test("the keyboard steps, jumps, plays and sets the speed", async (t) => {
  const user = await open(t, example("await_null.js"));
  const { keyboard } = user.page;
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await keyboard.press(key);
  assert.equal(await user.step(), 1);
  await keyboard.press("Shift+ArrowRight");
  assert.equal(await user.text(".badge"), "run");
  await keyboard.press("Home");
  assert.equal(await user.step(), 0);

  for (const key of ["+", "+", "+", "+", "Space"]) await keyboard.press(key);
  assert.equal(await user.page.getByLabel("Speed").inputValue(), "256");
  await user.page.locator(".badge:text-is('end')").waitFor();
  assert.equal(`${(await user.texts(".entry")).join("\n")}\n`, example("await_null.out"));
  assert.equal(await user.text(".play"), "Play");
});

test("a timer counts down with the host, then waits in the task queue", async (t) => {
  const user = await open(t, "setTimeout(() => {}, 100); setTimeout(() => {}, 250);");
  await user.stepUntil(".host .chip:nth-child(2)");
  assert.deepEqual(await user.texts(".host .status"), ["100 ms left", "250 ms left"]);
  await user.stepUntil(".queue.tone-task .chip");
  assert.deepEqual(await user.texts(".host .status"), ["150 ms left"]);
  await user.stepUntil(".stack .tone-task");
  assert.equal(await user.text(".station.lit"), "timers");
});

test("a rejection is seen to travel, to skip a handler and to be caught", async (t) => {
  const user = await open(
    t,
    `const p = new Promise((_, reject) => setTimeout(reject, 5, "no"));
    p.then(function skipped() {})
      .catch(function rescue() { return 7; });`,
  );
  await user.stepUntil(".promise .chip:has-text('rescue')");
  assert.deepEqual(await user.texts(".promise .state"), ["pending", "pending", "pending"]);
  assert.equal(await user.text(".promise .name b"), "p");
  await user.stepUntil(".queue.tone-micro .chip:has-text('skipped')");
  assert.deepEqual(await user.texts(".promise.rejected code"), ["'no'"]);
  await user.stepUntil(".queue.tone-micro .chip:has-text('rescue')");
  assert.equal(await user.page.locator(".promise.rejected.named").count(), 1);
  await user.stepUntil(".promise.fulfilled");
  assert.equal(await user.text(".promise.fulfilled code"), "7");
});

test("an update that is lost across an await can be watched", async (t) => {
  const user = await open(t, PUZZLES.lostUpdate);
  await user.stepUntil(".variable mark:text-is('90')");
  await user.stepUntil(".variable:has-text('amount = 20')");
  const seen = await user.texts(".variable");
  assert.ok(seen.includes("seen = 100") && seen.includes("balance = 90"), `${seen}`);
});

test("a run gets the boxes that it uses, and no others", async (t) => {
  const boxes = (user) => user.page.locator(".machine h2:visible").allTextContents();
  assert.deepEqual(await boxes(await open(t, example("call_stack.js"))), [
    "Call stack",
    "Event loop",
  ]);
  const user = await open(t, "setTimeout(() => {})");
  assert.deepEqual(await boxes(user), ["Call stack", "Event loop", "Host APIs", "Task queue"]);
});

test("five hashes are four lanes and a queue of one", async (t) => {
  const user = await open(t, PUZZLES.pool);
  await user.stepUntil(".pool > .chips .chip");
  assert.equal(await user.page.locator(".lane .chip").count(), 4);
});

test("the page is drawn as it was last painted, and is inert", async (t) => {
  const user = await open(t, PUZZLES.page, {}, ["--host", "browser"]);
  const painted = user.page.frameLocator(".picture iframe.loaded").locator("body");
  await user.stepUntil(".stale.is-so");
  assert.doesNotMatch(await painted.textContent(), /done/);
  await user.press("Last step");
  await painted.getByText("done 3").waitFor();
  assert.equal(await user.page.locator(".stale.is-so").count(), 0);
  assert.doesNotMatch(await user.page.title(), /ran/);
});

test("a remote and the space bar still drive it after a click on a control", async (t) => {
  const user = await open(t, example("await_null.js"));
  await user.page.getByLabel("Speed").focus();
  await user.page.keyboard.press("PageDown");
  assert.equal(await user.step(), 1);
  assert.equal(await user.page.getByLabel("Speed").inputValue(), "1");
  await user.press("First step");
  await user.page.keyboard.press("Space");
  assert.equal(await user.text(".play"), "Pause");
});

for (const [name, source] of Object.entries(PUZZLES)) {
  test(`at every step and size, nothing that matters is cut off: ${name}`, async (t) => {
    const flags = name === "page" ? ["--host", "browser"] : [];
    const user = await open(t, source, { reducedMotion: "reduce" }, flags);
    for (const [width, height] of SIZES) {
      await user.page.setViewportSize({ width, height });
      assert.deepEqual(await user.page.evaluate(cutOff), [], `${width} by ${height}`);
    }
  });
}

test("work travels, unless the reader asked for less motion", async (t) => {
  for (const [reducedMotion, travels] of [
    ["no-preference", true],
    ["reduce", false],
  ]) {
    const user = await open(t, "queueMicrotask(() => {})", { reducedMotion });
    await user.stepUntil(".stack .tone-micro");
    const moving = await user.page.evaluate(() => {
      document.querySelector("[aria-label='Step back']").click();
      return document.querySelector(".queue .chip").getAnimations().length > 0;
    });
    assert.equal(moving, travels);
  }
});

test("a screen reader gets the sentence, and the boxes by name", async (t) => {
  const user = await open(t, "process.nextTick(() => {})");
  await user.stepUntil(".queue .chip");
  assert.match(await user.page.getByRole("status").ariaSnapshot(), /nextTick/);
  const queue = user.page.getByRole("region", { name: "nextTick queue" });
  assert.equal(await queue.getByRole("listitem").count(), 1);
  assert.match(await user.page.getByRole("slider").getAttribute("aria-valuetext"), /^\d+ of \d+$/);
});

test("on a phone, the newest line of the console is in sight", async (t) => {
  const source = "for (let i = 0; i < 30; i++) console.log('line', i)";
  const user = await open(t, source, { viewport: { width: 375, height: 667 } });
  await user.press("Last step");
  const isOnTop = await user.page.getByRole("button", { name: "line 29" }).evaluate((entry) => {
    const { x, y, width, height } = entry.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === entry;
  });
  assert.ok(isOnTop);
});

test("a step among 10,000 promises draws no more than a step among a few", async (t) => {
  const user = await open(
    t,
    `let chain = Promise.resolve();
    for (let i = 0; i < 10_000; i++) chain = chain.then(() => i);
    chain.then(() => console.log("done"));`,
  );
  const scrubber = user.page.getByRole("slider");
  await scrubber.fill(String(Math.round((await scrubber.getAttribute("max")) / 2)));
  assert.match((await user.texts(".promises .more")).join(), /\d,\d{3} more/);
  assert.ok((await user.page.locator("*").count()) < 600);
  assert.equal((await user.output()).at(-1), "done");
});

test("a flood is folded, and the steps after it are still there", async (t) => {
  const user = await open(
    t,
    `setTimeout(() => console.log("timer"));
    let left = 200_000;
    queueMicrotask(function again() { if (--left) queueMicrotask(again); });`,
  );
  assert.deepEqual(await user.output(), ["timer"]);
  await user.page.keyboard.press("Shift+ArrowLeft");
  assert.match(await user.text(".stack .chip"), /^timeout/);
});
