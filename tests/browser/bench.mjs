// How quick is the playground, as a file and under the server? `--tiny` runs each measurement
// once, at a small size.
//
//   cargo xtask playground && cargo build --release -p jsloop-cli
//   JSLOOP_BIN=target/release/jsloop npm run bench

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { FILE, Visitor, fileUrl, launch, serve } from "./harness.mjs";

const tiny = process.argv.includes("--tiny");
const server = await serve();
const browser = await launch();
const rows = {};

function report(name, times) {
  times.sort((a, b) => a - b);
  const at = (share) => Number(times[Math.floor((times.length - 1) * share)].toFixed(1));
  rows[name] = { "median ms": at(0.5), "95th ms": at(0.95), samples: times.length };
}

/** In the page: gives `firstStep()` the time of the next frame that shows a run's first step. */
function watchSteps() {
  window.firstStep = () =>
    new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(".controls:enabled")) return;
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now()));
      });
      observer.observe(document, { subtree: true, attributeFilter: ["disabled"] });
    });
  window.opened = window.firstStep();
}

async function runToFirstStep() {
  const began = performance.now();
  document.querySelector(".source header .primary").click();
  return (await window.firstStep()) - began;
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

/** A visitor with nothing cached. */
async function arrive(url) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const user = new Visitor(page, new URL(url).origin);
  await page.addInitScript(watchSteps);
  await page.goto(url);
  return { user, ms: await page.evaluate(() => window.opened) };
}

async function measure(name, url) {
  const openings = [];
  for (let left = tiny ? 1 : 9; left; left--) {
    const { user, ms } = await arrive(url);
    openings.push(ms);
    await user.page.close();
  }
  report(`${name}: opening to first step`, openings);

  const { user } = await arrive(url);
  const { page } = user;
  const settled = () => page.locator("#hosts .races").waitFor({ state: "attached" });
  const options = page.locator("option", { hasText: /^\d+\. / });
  const lessons = await options.evaluateAll((all) => all.map(({ value }) => value));
  const times = [];
  for (const lesson of lessons.slice(0, tiny ? 1 : Infinity)) {
    await user.menu.selectOption(lesson);
    if (await page.locator(".twin").isVisible()) continue;
    await settled();
    times.push(await page.evaluate(runToFirstStep));
  }
  report(`${name}: Run to first step, lessons`, times);

  for (const turns of tiny ? [20] : [100, 1000, 10_000]) {
    await user.run(`for (let i = 0; i < ${turns}; i++) setImmediate(() => console.log(i))`);
    await settled();
    const steps = Number(await page.getByRole("slider").getAttribute("max")) + 1;
    report(`${name}: scrub, ${steps} steps`, await page.evaluate(scrub, tiny ? 3 : 100));
    report(`${name}: Run to first step, ${turns} tasks`, [await page.evaluate(runToFirstStep)]);
  }
  const links = tiny ? 20 : 10_000;
  await user.run(
    `let c = Promise.resolve(); for (let i = 0; i < ${links}; i++) c = c.then(() => i)`,
  );
  await settled();
  report(`${name}: scrub, ${links} promises alive`, await page.evaluate(scrub, tiny ? 3 : 100));
  assert.deepEqual(user.faults, []);
  await page.close();
}

try {
  await measure("file", fileUrl());
  await measure("server", server.url);
  console.table(rows);
  console.log(`playground.html is ${(statSync(FILE).size / 1e6).toFixed(2)} MB`);
} finally {
  await browser.close();
  server.child.kill();
}
