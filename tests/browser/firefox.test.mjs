// The main path in Firefox, from the file. Playwright needs a Firefox of its own making, so this
// one test uses Puppeteer, which drives an ordinary one.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { PATIENCE_MS, fileUrl, linesOf, onPath } from "./harness.mjs";

test("a lesson, a guess, a runaway, an edit and a link work in Firefox", async (t) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: onPath("firefox-esr", "firefox"),
    defaultViewport: { width: 1366, height: 768 },
    timeout: PATIENCE_MS,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));

  const press = (name) =>
    page
      .locator(
        `::-p-xpath(//button[(.="${name}" or @aria-label="${name}") and not(ancestor::*[@hidden])])`,
      )
      .click();
  const read = async (selector, property = "textContent") =>
    (await page.waitForSelector(selector)).evaluate((it, key) => it[key], property);
  const output = async () => {
    await page.waitForSelector(".controls:enabled");
    await press("Last step");
    return page.$$eval(".entry", (all) => all.map((it) => it.textContent));
  };
  const type = async (source) => {
    await page.$eval(".sheet textarea", (it) => (it.focus(), it.select()));
    await page.keyboard.type(source);
  };

  await page.goto(`${fileUrl()}#promise_before_timeout`);
  assert.deepEqual(await output(), linesOf("promise_before_timeout.out"));
  await press("Guess first");
  for (const name of ["S", "T", "P", "Check"]) await press(name);
  assert.match(await read("#guess .rule"), /microtask/);
  await press("Event loop");

  await type("(function f() { f(); })()");
  await press("Run");
  assert.match(await read(".problem:not([hidden])"), /^Line 1: Uncaught RangeError/);

  await type("{\nconsole.log('mine')\n}");
  await page.reload();
  assert.equal(await read(".sheet textarea", "value"), "{\n  console.log('mine')\n}");
  await press("Share");
  const link = await read(".sharing input", "value");
  await page.goto("about:blank");
  await page.goto(link);
  assert.deepEqual(await output(), ["mine"]);
  assert.deepEqual(faults, []);
});
