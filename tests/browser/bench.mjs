// How quick is the playground? `--tiny` runs each measurement once, at a small size.
//
//   cargo build --release -p jsloop-cli && JSLOOP_BIN=target/release/jsloop npm run bench

import assert from "node:assert/strict";
import { Visitor, launch, serve } from "./harness.mjs";

const tiny = process.argv.includes("--tiny");
const server = await serve("--time-limit", "100");
const browser = await launch();
const rows = {};

function report(name, times) {
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.floor((times.length - 1) * share)].toFixed(1));
  rows[name] = { "median ms": at(0.5), "95th ms": at(0.95), samples: times.length };
}

/** In the page: from the click on Run to the frame that shows the first step. */
async function runToFirstStep() {
  const controls = document.querySelector(".controls");
  const began = performance.now();
  document.querySelector(".source .primary").click();
  await new Promise((done) => new MutationObserver(done).observe(controls, { attributes: true }));
  while (controls.disabled) await new Promise((done) => setTimeout(done));
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

/** In the page: the time to draw and lay out steps spread over the whole run. */
async function scrub(count) {
  const scrubber = document.querySelector("[type=range]");
  const times = [];
  for (let index = 0; index < count; index++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    scrubber.value = Math.round(((index * 0.618) % 1) * scrubber.max);
    scrubber.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - began);
  }
  return times;
}

try {
  const user = await Visitor.open(browser, server.url);
  const { page } = user;
  const settled = () =>
    page
      .locator("#hosts .races")
      .getByText(/No race|Race|too long/)
      .first();

  const times = [];
  const lessons = await (await fetch(`${server.url}api/lessons`)).json();
  for (const { name } of lessons.filter(({ playable }) => playable).slice(0, tiny ? 1 : Infinity)) {
    await page.getByLabel("Lesson", { exact: true }).selectOption(name);
    await settled().waitFor({ state: "attached" });
    times.push(await page.evaluate(runToFirstStep));
  }
  report("Run to first step, over the lessons", times);

  // Each turn of this loop makes eight steps.
  for (const turns of tiny ? [20] : [1250, 12_500]) {
    await user.run(`for (let i = 0; i < ${turns}; i++) queueMicrotask(() => console.log(i))`);
    await settled().waitFor({ state: "attached" });
    const steps = Number(await page.getByRole("slider").getAttribute("max")) + 1;
    report(`Scrub, ${steps} steps`, await page.evaluate(scrub, tiny ? 3 : 200));
    report(`Run to first step, ${steps} steps`, [await page.evaluate(runToFirstStep)]);
  }
  assert.deepEqual(user.faults, []);
  console.table(rows);
} finally {
  await browser.close();
  server.child.kill();
}
