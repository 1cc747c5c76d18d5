// The playground as a reader uses it. Expected outputs are the lessons' own, from real hosts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { ROOT, Visitor, launch, serve, visit } from "./harness.mjs";

const server = await serve("--time-limit", "100");
const browser = await launch();
after(async () => {
  await browser.close();
  server.child.kill();
});

const open = (t, options) => visit(t, browser, server.url, options);
const source = (name) => readFileSync(`${ROOT}/examples/${name}.js`, "utf8");
const lines = (file) => readFileSync(`${ROOT}/examples/${file}`, "utf8").trimEnd().split("\n");

async function lesson(user, name) {
  await user.page.getByLabel("Lesson", { exact: true }).selectOption(name);
  await user.ready();
}

test("every lesson that the sandbox can run prints what a real host printed", async (t) => {
  const user = await open(t);
  const lessons = await (await fetch(`${server.url}api/lessons`)).json();
  const menu = await user.texts("optgroup option");
  assert.deepEqual(
    menu,
    lessons.map(({ title }, index) => `${index + 1}. ${title}`),
  );
  for (const { name } of lessons.filter(({ playable }) => playable)) {
    await lesson(user, name);
    assert.equal((await user.output()).join("\n"), lines(`${name}.out`).join("\n"), name);
  }
});

test("a lesson has its explanation and its Rust twin", async (t) => {
  const user = await open(t);
  await lesson(user, "await_null");
  assert.match(await user.text(".blurb"), /await/);
  await user.tab("Rust");
  assert.match(await user.page.locator(".twin").innerText(), /null\(\)\.await/);
  assert.ok(await user.editor.isVisible());
});

test("an edited program runs, steps forward and steps back", async (t) => {
  const user = await open(t);
  await user.run(source("promise_before_timeout"));
  await user.stepUntil(".queue.tone-micro .chip");
  const queued = await user.text(".machine");
  assert.match(await user.text(".line.lit"), /then/);
  assert.match(await user.text(".host .chip"), /timeout/);

  await user.press("Step forward");
  await user.press("Step back");
  assert.equal(await user.text(".machine"), queued);
  assert.deepEqual(await user.output(), lines("promise_before_timeout.out"));
  await user.press("First step");
  assert.deepEqual(await user.texts(".entry"), []);
});

test("the editor colours, indents and undoes", async (t) => {
  const user = await open(t);
  await user.editor.fill("");
  await user.editor.pressSequentially("if (true) {\nf()");
  assert.equal(await user.editor.inputValue(), "if (true) {\n  f()");
  assert.deepEqual(await user.texts(".source .token-keyword"), ["if", "true"]);
  await user.editor.press("Shift+Tab");
  assert.deepEqual(await user.texts(".source .line"), ["if (true) {", "f()"]);
  await user.editor.press("Control+z");
  assert.deepEqual(await user.texts(".source .line"), ["if (true) {", "  f()"]);
  await user.editor.press("Escape");
  await user.editor.press("Tab");
  assert.equal(await user.page.locator("textarea:focus").count(), 0);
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

test("an error is shown at its line, on every host", async (t) => {
  const user = await open(t);
  await user.run("let fine;\nlet = = 1;");
  assert.match(await user.text(".problem"), /^Line 2: SyntaxError/);
  assert.equal(await user.text(".faulty"), "let = = 1;");

  await user.run("await null;");
  assert.match(await user.text(".problem"), /Choose the host Node ESM/);

  await user.run("console.log(1);\nsetTimeout(() => {\n  missing();\n});");
  for (const host of ["Node ESM", "Browser", "Node"]) {
    await user.host(host);
    assert.match(await user.text(".problem"), /^Line 3: .*missing is not defined/, host);
  }
  assert.deepEqual(await user.output(), ["1"]);
});

test("a draft survives another lesson and a reload", async (t) => {
  const user = await open(t);
  await lesson(user, "two_timers");
  await user.editor.fill("console.log('mine')");
  await user.press("Next lesson");
  await user.press("Previous lesson");
  await user.page.reload();
  await user.ready();
  assert.deepEqual(await user.output(), ["mine"]);

  user.page.once("dialog", (dialog) => dialog.accept());
  await user.press("Reset");
  assert.equal(await user.editor.inputValue(), source("two_timers"));
});

test("a wrong guess is shown its first mistake, and the step that explains it", async (t) => {
  const user = await open(t);
  const guess = async (order) => {
    for (const line of order) await user.press(line);
    await user.press("Check");
  };
  await lesson(user, "promise_before_timeout");
  await user.press("Guess first");
  assert.deepEqual(await user.texts(".entry"), []);
  assert.equal(await user.page.locator(".blurb").isVisible(), false);

  await guess(["S", "T", "P"]);
  assert.match(await user.text("#guess .rule"), /microtask/);
  assert.equal(await user.text("#guess h2"), "The first mistake is line 2.");
  await user.press("Show me the step");
  assert.match(await user.text(".words"), /microtask/);
  assert.equal(await user.page.locator(".stack .tone-micro").isVisible(), true);

  await user.press("Guess first");
  await user.press("Try again");
  await guess(lines("promise_before_timeout.out"));
  assert.match(await user.text("#guess h2"), /^Right/);
});

test("two console lines get the reason for their order", async (t) => {
  const user = await open(t);
  await lesson(user, "promise_before_timeout");
  await user.tab("Why");
  await user.press("T");
  await user.press("P");
  assert.match(await user.text("#why .rule"), /microtask/);
  assert.deepEqual(await user.texts("#why h3 code"), ["P", "T"]);
  await user.page.locator(".chain .cause").last().click();
  assert.equal(await user.text(".entry.fresh"), "T");
});

test("hosts that differ are shown side by side", async (t) => {
  const user = await open(t);
  await lesson(user, "tick_or_microtask");
  await user.tab("Hosts differ");
  const column = (n) => user.texts(`#hosts .columns > :nth-child(${n}) li`);
  assert.deepEqual(await column(1), lines("tick_or_microtask.out"));
  assert.deepEqual(await column(2), lines("tick_or_microtask.esm.out"));
  assert.match(await user.text("#hosts .failure"), /process is not defined/);
  await user.host("Node ESM");
  assert.deepEqual(await user.output(), lines("tick_or_microtask.esm.out"));
});

test("a race is flagged, with its other order", async (t) => {
  const user = await open(t);
  await lesson(user, "timeout_or_immediate");
  await user.stepUntil(".words .race");
  await user.tab("Hosts race");
  const other = await user.texts(".orders > :nth-child(2) li");
  assert.deepEqual(other, lines("timeout_or_immediate.race.out"));
});

test("a flood of microtasks freezes the page, and a click waits for it", async (t) => {
  const user = await open(t);
  await user.host("Browser");
  await user.run(`button.addEventListener("click", () => console.log("click", Math.round(performance.now())));
    let left = 15;
    (function flood() { if (left--) queueMicrotask(flood); })();`);
  await user.page.locator(".clicks input").fill("250");
  await user.press("Click");
  await user.ready();
  const wheel = () => user.page.locator(".wheel").evaluate((it) => it.getAnimations()[0].playState);
  await user.stepUntil("[data-state=frozen]");
  assert.equal(await wheel(), "paused");
  assert.deepEqual(await user.output(), ["click 250"]);
  assert.equal(await wheel(), "running");
});

test("the delay of a route decides which fetch wins", async (t) => {
  const user = await open(t);
  await user.run(`for (const url of ["/fast", "/slow"])
    fetch(url).then((it) => it.json()).then((it) => console.log(it.name));`);
  assert.deepEqual(await user.output(), ["fast", "slow"]);
  await user.tab("Fetch");
  await user.page.getByLabel("Delay").first().fill("900");
  await user.press("Run");
  await user.ready();
  assert.deepEqual(await user.output(), ["slow", "fast"]);
});

test("a share link carries the program and its settings", async (t) => {
  const user = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await user.host("Browser");
  await user.run("console.log('안녕 สวัสดี 🎧', typeof process)");
  await user.press("Share");
  await user.page.getByText("Link copied").waitFor();
  const link = await user.page.evaluate(() => navigator.clipboard.readText());
  assert.match(link, /#v1\./);
  const friend = await visit(t, browser, link);
  await lesson(friend, "two_timers");
  await lesson(friend, "shared link");
  assert.deepEqual(await friend.output(), ["안녕 สวัสดี 🎧 undefined"]);
});

test("a version 1 link still opens", async (t) => {
  const fragment = readFileSync(`${import.meta.dirname}/share-v1.txt`, "utf8").trim();
  const user = await visit(t, browser, server.url + fragment);
  assert.deepEqual(await user.output(), ["click", "418 teapot"]);
});

test("a link that cannot be read says why", async (t) => {
  for (const [fragment, reason] of [
    ["#v1.eJyrVg", /damaged/],
    ["#v2.abc", /newer jsloop/],
  ]) {
    const user = await visit(t, browser, server.url + fragment);
    assert.match(await user.text(".notice"), reason);
  }
});

test("markup stays text, in the playground and in a download", async (t) => {
  const markup = "</script><img src=x onerror=alert(1)><!--";
  const user = await open(t);
  await user.run(`console.log(${JSON.stringify(markup)}); // <b>\nthrow new Error("<img src=y>")`);
  assert.deepEqual(await user.output(), [markup]);
  assert.equal(await user.page.locator("main img").count(), 0);

  const [download] = await Promise.all([
    user.page.waitForEvent("download"),
    user.press("Download"),
  ]);
  const file = `${await download.path()}.html`;
  await download.saveAs(file);
  const reader = await visit(t, browser, `file://${file}`, { offline: true });
  assert.deepEqual(await reader.output(), [markup]);
  assert.equal(await reader.page.locator("img").count(), 0);
});

test("nothing is wider than a phone", async (t) => {
  const user = await open(t, { viewport: { width: 360, height: 740 } });
  await lesson(user, "click_or_dispatch");
  for (const tab of ["Guess", "Why", "Hosts", "Rust", "Fetch", "Event loop"]) {
    await user.tab(tab);
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
  }
});

test("a runaway program is stopped, keeps its steps, and the next run works", async (t) => {
  const hasty = await serve();
  t.after(() => hasty.child.kill());
  const user = await Visitor.open(browser, hasty.url);
  await user.run("console.log('before');\nwhile (true) {}");
  assert.match(await user.text(".problem"), /^Line 2: jsloop stopped the program at the limit/);
  assert.deepEqual(await user.output(), ["before"]);
  await user.run("console.log('after')");
  assert.deepEqual(await user.output(), ["after"]);
  assert.deepEqual(user.faults, []);
});
