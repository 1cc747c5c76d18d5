// Nothing typed is ever lost: the list of programs, links, tabs and files.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { example, onBoth } from "./harness.mjs";

const fixture = (name) => readFileSync(`${import.meta.dirname}/${name}`, "utf8").trim();

await onBoth(({ open, url }) => {
  const linkTo = (source) => {
    const json = JSON.stringify({ source, host: "node", routes: [], clicks: [] });
    return `${url}#v1.${deflateSync(json).toString("base64url")}`;
  };
  const own = (user) => user.texts("optgroup[label='Your programs'] option[value^=own]");
  /** The text of each of the user's programs. */
  async function sources(user) {
    const all = [];
    for (const label of await own(user)) {
      await user.choose({ label });
      all.push(await user.editor.inputValue());
    }
    return all.sort();
  }

  test("editing a lesson makes a copy, and pasting over it drops the lesson's text", async (t) => {
    const user = await open(t, {}, `${url}#two_timers`);
    await user.host("Node ESM");
    assert.deepEqual(await own(user), []);
    await user.editor.fill(`${example("two_timers.js")}console.log('mine');`);
    assert.match(await user.text(".blurb"), /your own copy/);
    await user.press("Original");
    assert.equal(await user.editor.inputValue(), example("two_timers.js"));

    await user.editor.fill("// My puzzle\nconsole.log('pasted')");
    assert.equal(await user.page.locator(".blurb").isVisible(), false);
    await user.reload();
    assert.deepEqual(await user.output(), ["pasted"]);
    const [latest, copy] = await own(user);
    assert.equal(latest, "My puzzle");
    assert.match(copy, /\(edited\)$/);
  });

  test("work on one link outlasts another link, the same link and a reload", async (t) => {
    const user = await open(t, {}, linkTo("// first"));
    await user.editor.fill("// first, edited");
    await user.follow(linkTo("// second"), "second");
    await user.editor.fill("// second, edited");
    await user.follow(linkTo("// first"), "first");
    await user.editor.fill("// first, again");
    await user.follow(linkTo("// only opened"), "only opened");
    await user.choose("two_timers");
    await user.reload();
    assert.deepEqual(await sources(user), [
      "// first, again",
      "// first, edited",
      "// second, edited",
    ]);
    await user.choose({ label: "only opened" });
    assert.equal(await user.editor.inputValue(), "// only opened");
  });

  test("Share leaves the author in their program, and the link has its settings and seed", async (t) => {
    const user = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
    await user.host("Browser");
    await user.run("console.log('안녕 สวัสดี 🎧', typeof process, Math.random())");
    const [printed, key] = [await user.output(), await user.menu.inputValue()];
    assert.match(printed[0], /^안녕 สวัสดี 🎧 undefined 0\./);
    const link = await user.share();
    assert.equal(await user.page.evaluate(() => navigator.clipboard.readText()), link);
    await user.reload();
    assert.equal(await user.menu.inputValue(), key);

    const friend = await open(t, {}, link);
    assert.deepEqual(await friend.output(), printed);
    // A link to a playground on somebody else's disk.
    const stranger = await open(t);
    await stranger.press("Programs");
    await stranger.page
      .getByLabel("Paste a link")
      .fill(link.replace(url, "file:///C:/playground.html"));
    await stranger.press("Open link");
    await stranger.holds("안녕");
    assert.deepEqual(await stranger.output(), printed);
  });

  test("a program that is too large is kept, but neither run nor shared", async (t) => {
    const user = await open(t);
    await user.run(`// ${"x".repeat(100 * 1024)}`);
    assert.match(await user.text(".problem"), /too large.*100 KiB/);
    await user.press("Share");
    assert.match(await user.text(".notice span"), /too large/);
    await user.reload();
    assert.equal((await user.editor.inputValue()).length, 100 * 1024 + 3);
  });

  test("two tabs never overwrite each other, and each reloads into its own", async (t) => {
    const older = await open(t);
    await older.editor.fill("// start");
    const newer = await older.newTab(url);
    await newer.editor.fill("// start, newer");
    await older.page.locator("option", { hasText: "newer" }).waitFor({ state: "attached" });
    await older.editor.fill("// start, older");
    assert.match(await older.text(".notice"), /Another tab/);
    await newer.editor.fill("// start, newer still");
    await older.reload();
    assert.equal(await older.editor.inputValue(), "// start, older");
    assert.deepEqual(await sources(older), ["// start, newer still", "// start, older"]);
  });

  test("a program can be named, deleted and brought back, as can one that was pasted over", async (t) => {
    const user = await open(t);
    const first = "console.log('an hour of careful work');";
    await user.editor.fill(first);
    await user.editor.fill("// by accident");
    await user.press("Programs");
    await user.page.getByLabel("Name").fill("Slip");
    await user.press("Delete");
    await user.press("Close");
    await user.holds("script");
    await user.reload();
    assert.deepEqual(await own(user), []);
    await user.press("Programs");
    for (let left = 2; left; left--)
      await user.page.getByRole("button", { name: "Restore" }).first().click();
    await user.press("Close");
    assert.ok((await own(user)).includes("Slip"));
    assert.deepEqual(await sources(user), ["// by accident", first]);
  });

  test("with storage full, the text outlasts another lesson, and the page says so", async (t) => {
    const user = await open(t);
    await user.page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size;) {
        try {
          localStorage.setItem(`filler${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await user.editor.fill("// precious");
    assert.match(await user.page.locator(".warning").innerText(), /storage is full/);
    await user.choose("two_timers");
    assert.deepEqual(await sources(user), ["// precious"]);
    await user.page.evaluate(() => localStorage.clear());
    await user.editor.fill("// precious!");
    assert.equal(await user.page.locator(".warning").isVisible(), false);
    await user.reload();
    assert.equal(await user.editor.inputValue(), "// precious!");
  });

  test("a file can be opened, dropped and saved", async (t) => {
    const user = await open(t);
    const buffer = Buffer.from(
      "\uFEFF#!/usr/bin/env node\r\nawait 0;\r\nconsole.log('opened');\r\n",
    );
    await user.press("Programs");
    await user.page
      .locator("[type=file]")
      .setInputFiles({ name: "a.mjs", mimeType: "text/plain", buffer });
    await user.holds("opened");
    assert.deepEqual(await user.output(), ["opened"]);

    const drop = (name, text) =>
      user.editor.evaluate(
        (target, file) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([file.text], file.name));
          target.dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
          );
        },
        { name, text },
      );
    await drop("photo.png", "\x89PNG\0");
    assert.match(await user.text(".notice span"), /^photo.png was not opened/);
    await drop("b.ts", "console.log('dropped' as string)");
    await user.holds("dropped");
    assert.deepEqual(await user.output(), ["dropped"]);
    assert.deepEqual(await own(user), ["b.ts", "a.mjs"]);

    const [download] = await Promise.all([
      user.page.waitForEvent("download"),
      user.editor.press("Control+s"),
    ]);
    assert.equal(download.suggestedFilename(), "b.ts");
    assert.equal(readFileSync(await download.path(), "utf8"), "console.log('dropped' as string)");
  });

  // The fixtures were made by the page of release 0.1.0.
  test("version 1 drafts all open, whole", async (t) => {
    const stored = JSON.parse(fixture("drafts-v1.json"));
    const user = await open(t);
    await user.page.evaluate((items) => {
      sessionStorage.clear();
      localStorage.clear();
      Object.assign(localStorage, items);
    }, stored);
    const later = await user.newTab(url);
    assert.deepEqual(await later.output(), ["click 🎧", "edited body"]);
    assert.equal(await later.page.locator("html").getAttribute("data-theme"), "dark");
    await later.reload();
    const drafts = Object.keys(stored).filter((key) => key.startsWith("jsloop.draft."));
    assert.deepEqual(
      await sources(later),
      drafts.map((key) => JSON.parse(stored[key]).source).sort(),
    );
  });

  test("a version 1 link still opens", async (t) => {
    const user = await open(t, {}, url + fixture("share-v1.txt"));
    assert.deepEqual(await user.output(), ["click", "418 teapot"]);
  });

  test("a link that cannot be read says why", async (t) => {
    for (const [fragment, reason] of [
      ["#v1.eJyrVg", /damaged/],
      ["#v3.abc", /newer jsloop/],
      ["#puzzle-9-1", /names no/],
    ]) {
      const user = await open(t, {}, url + fragment);
      assert.match(await user.text(".notice"), reason);
    }
  });
});
