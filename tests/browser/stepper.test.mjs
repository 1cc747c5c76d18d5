// The saved page, opened from a file with no network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { JSLOOP, ROOT, launch, visit } from "./harness.mjs";

const folder = mkdtempSync(`${tmpdir()}/jsloop-`);
const file = `${folder}/run.html`;
const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function open(t, source, options) {
  execFileSync(JSLOOP, ["explain", "-", "--out", file], { input: source, stdio: "pipe" });
  return visit(t, browser, `file://${file}`, { offline: true, ...options });
}

const lesson = (name) => readFileSync(`${ROOT}/examples/${name}`, "utf8");
const step = async (user) => Number(await user.page.getByRole("slider").inputValue());

test("a Rust program's page shows its source, its polls and its wakes", async (t) => {
  const env = { ...process.env, JSLOOP_EXPLAIN: file };
  execFileSync("cargo", ["run", "-q", "--example", "wakers"], { cwd: ROOT, env, stdio: "pipe" });
  const user = await visit(t, browser, `file://${file}`, { offline: true });
  assert.match(await user.text(".source h2"), /wakers\.rs$/);
  await user.stepUntil(".badge:text-is('poll')");
  assert.equal(await user.page.locator(".line.lit").count(), 1);
  await user.stepUntil(".badge:text-is('wake')");
  assert.equal(`${(await user.output()).join("\n")}\n`, lesson("wakers.out"));
});

test("the keyboard steps, jumps, plays and sets the speed", async (t) => {
  const user = await open(t, lesson("await_null.js"));
  const { keyboard } = user.page;
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await keyboard.press(key);
  assert.equal(await step(user), 1);
  await keyboard.press("Shift+ArrowRight");
  assert.equal(await user.text(".badge"), "run");
  await keyboard.press("Home");
  assert.equal(await step(user), 0);

  for (const key of ["+", "+", "+", "+", "Space"]) await keyboard.press(key);
  assert.equal(await user.page.getByLabel("Speed").inputValue(), "256");
  await user.page.locator(".badge:text-is('end')").waitFor();
  assert.equal(`${(await user.texts(".entry")).join("\n")}\n`, lesson("await_null.out"));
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

test("a catch waits on its promise, and is skipped once that is fulfilled", async (t) => {
  const user = await open(t, "Promise.resolve().then(function first() {}).catch(() => {})");
  await user.stepUntil(".pending .chip");
  assert.match(await user.text(".pending .chip"), /^catch/);
  await user.stepUntil(".badge:text-is('cancel')");
  assert.equal(await user.page.locator(".pending .chip").count(), 0);
  assert.equal(await user.page.locator(".stack .chip").count(), 1, "`first` has returned");
});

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

test("a step of a 100,000-step run draws no more than a step of a short one", async (t) => {
  const user = await open(
    t,
    "for (let i = 0; i < 20000; i++) queueMicrotask(() => console.log(i))",
  );
  const scrubber = user.page.getByRole("slider");
  const last = Number(await scrubber.getAttribute("max"));
  assert.ok(last >= 100_000);
  await scrubber.fill(String(last - 20_000));
  assert.match(await user.text(".queue.tone-micro .more"), /^\d,\d{3} more$/);
  assert.ok((await user.page.locator("*").count()) < 600);
  assert.equal((await user.output()).at(-1), "19999");
});
