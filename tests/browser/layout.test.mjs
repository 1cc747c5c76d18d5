// What can be seen and reached: on small screens, in a frame, and by everyone.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import axe from "axe-core";
import { FILE, linesOf, onBoth } from "./harness.mjs";

const TABS = ["Guess", "Why", "Hosts", "Rust", "Fetch", "Event loop"];

/** In the page: the controls that are not wholly on the screen, or too small for a finger. */
function outOfReach() {
  const controls = document.querySelectorAll(
    ":is(.toolbar, .source > header, .tabs, .deck) :is(button, select)",
  );
  const isBad = (control) => {
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    return (
      left < 0 ||
      top < 0 ||
      right > innerWidth ||
      bottom > innerHeight ||
      Math.min(width, height) < 24
    );
  };
  const { scrollWidth, scrollHeight } = document.documentElement;
  const names = [...controls]
    .filter((it) => it.checkVisibility() && isBad(it))
    .map((it) => it.ariaLabel ?? it.textContent);
  return scrollWidth > innerWidth || scrollHeight > innerHeight
    ? ["the page scrolls", ...names]
    : names;
}

await onBoth(({ name, open, url }) => {
  test("nothing is cut off on a projector or a phone", async (t) => {
    const user = await open(t, {}, `${url}#tick_or_microtask`);
    await user.tab("Hosts differ");
    for (const [width, height] of [
      [1280, 720],
      [1024, 768],
      [700, 500],
      [390, 844],
      [320, 568],
    ]) {
      await user.page.setViewportSize({ width, height });
      for (const tab of TABS) {
        await user.tab(tab);
        assert.deepEqual(await user.page.evaluate(outOfReach), [], `${tab} at ${width}x${height}`);
      }
    }
  });

  test("a link in a frame is a compact stepper, with a way to the full page", async (t) => {
    // A static host, with the file under a path of its own.
    let blog = "";
    const host = createServer((request, response) => {
      response.setHeader("Content-Type", "text/html");
      response.end(
        request.url === "/a/b/play.html"
          ? readFileSync(FILE)
          : `<link rel=icon href=data:,>${blog}`,
      );
    }).listen(0, "127.0.0.1");
    t.after(() => host.close());
    await once(host, "listening");
    const site = `http://127.0.0.1:${host.address().port}/`;
    const author = await open(t, {}, `${name === "file" ? `${site}a/b/play.html` : url}#interview`);
    await author.press("Share");
    blog = await author.page.getByLabel("Embed code", { exact: true }).inputValue();

    const page = await author.page.context().newPage();
    await page.goto(site);
    const frame = page.frameLocator("body > iframe");
    await frame.getByRole("button", { name: "Last step" }).click();
    assert.deepEqual(await frame.locator(".entry").allTextContents(), linesOf("interview.out"));
    assert.equal(await frame.locator("textarea, .toolbar").count(), 0);
    assert.deepEqual(await page.frames()[1].evaluate(outOfReach), []);
    const [full] = await Promise.all([
      page.context().waitForEvent("page"),
      frame.getByText("Open in the playground").click(),
    ]);
    assert.match(await full.locator(".sheet textarea").inputValue(), /async/);
  });

  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing in the ${colorScheme} theme`, async (t) => {
      const user = await open(
        t,
        { colorScheme, reducedMotion: "reduce" },
        `${url}#timeout_or_immediate`,
      );
      await user.page.evaluate(axe.source);
      const check = async (where) => {
        const { violations } = await user.page.evaluate(() => window.axe.run({ iframes: false }));
        const found = violations.flatMap(({ id, nodes }) =>
          nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
        );
        assert.deepEqual(found, [], where);
      };
      await user.stepUntil(".queue .chip");
      await check("the loop");
      await user.tab("Why");
      await user.page.locator(".entry").first().click();
      await user.page.locator(".entry").last().click();
      await user.page.locator(".fork").waitFor();
      await check("Why");
      for (const tab of ["Guess", "Hosts race", "Rust", "Fetch"]) {
        await user.tab(tab);
        await check(tab);
      }
      await user.host("Browser");
      await user.run("console.log(1);\nprocess.exit()");
      await user.press("Share");
      await user.page.locator(".sharing").waitFor();
      await check("a browser's error, and Share");
      await user.press("Programs");
      await check("the programs");
    });
  }
});
