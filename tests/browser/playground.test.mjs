// Running and explaining, as a reader does it. Expected outputs are the lessons' own, from real hosts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { JSLOOP, ROOT, example, linesOf, onBoth } from "./harness.mjs";

// The server, and the program that it is compared with, take their zone from here.
process.env.TZ = "America/New_York";

await onBoth(({ open, url }) => {
  const guess = async (user, order) => {
    for (const line of order) await user.press(line);
    await user.press("Check");
    await user.page.locator("#guess :is(.right, .wrong)").first().waitFor();
  };

  test("every lesson that the sandbox can run prints what a real host printed", async (t) => {
    const user = await open(t);
    const options = user.page.locator("option", { hasText: /^\d+\. / });
    let ran = 0;
    for (const name of await options.evaluateAll((all) => all.map(({ value }) => value))) {
      await user.menu.selectOption(name);
      if ((await user.text(".tabs [aria-selected=true]")) === "Rust") {
        assert.match(await user.text(".words"), /cargo run --example/);
        continue;
      }
      await user.ready();
      assert.ok(existsSync(`${ROOT}/examples/${name}.out`), name);
      assert.equal((await user.output()).join("\n"), linesOf(`${name}.out`).join("\n"), name);
      ran++;
    }
    assert.ok(ran >= 30, `only ${ran} lessons ran`);
  });

  test("a lesson has its explanation and its Rust twin, and the next opens on the loop", async (t) => {
    const user = await open(t, {}, `${url}#await_null`);
    assert.match(await user.text(".blurb"), /await/);
    await user.tab("Rust");
    assert.match(await user.page.locator(".twin").innerText(), /null\(\)\.await/);
    await user.press("Next lesson");
    await user.page.locator(".machine").waitFor();
  });

  test("after Run, the keys and a remote drive the stepper", async (t) => {
    const user = await open(t);
    const source = example("promise_before_timeout.js");
    await user.editor.fill(source);
    await user.editor.press("Control+Enter");
    await user.page.getByRole("button", { name: "Pause" }).waitFor();
    for (const key of ["Space", "Home", "PageDown", "ArrowRight"])
      await user.page.keyboard.press(key);
    assert.equal(await user.step(), 2);
    assert.equal(await user.editor.inputValue(), source);

    await user.menu.focus();
    await user.choose("two_timers");
    await user.page.keyboard.press("ArrowRight");
    assert.equal(await user.step(), 1);
    assert.equal(await user.menu.inputValue(), "two_timers");
  });

  test("an error is shown at its line, on every host", async (t) => {
    const user = await open(t);
    await user.run("let fine;\nlet = = 1;");
    assert.match(await user.text(".problem"), /^Line 2: SyntaxError/);
    assert.equal(await user.text(".faulty"), "let = = 1;");
    assert.match(await user.text("#guess"), /could not start. Line 2: SyntaxError/);

    await user.run("console.log(1);\nsetTimeout(() => {\n  missing();\n});");
    for (const host of ["Node ESM", "Browser", "Node"]) {
      await user.host(host);
      assert.equal(
        await user.text(".problem"),
        "Line 3: Uncaught ReferenceError: missing is not defined",
        host,
      );
    }
    await user.run("throw Object.assign(new Error('no'), { code: 'E_NO' })");
    assert.equal(await user.text(".problem"), "Line 1: Uncaught Error: no");
  });

  test("a host that has what the program lacks is offered", async (t) => {
    const user = await open(t);
    for (const [source, host] of [
      ["await null; console.log('ran')", "Node ESM"],
      ["requestAnimationFrame(() => console.log('ran'))", "Browser"],
      ["process.nextTick(() => console.log('ran'))", "Node"],
    ]) {
      await user.run(source);
      await user.press(`Run it on ${host}`);
      await user.ready();
      assert.deepEqual(await user.output(), ["ran"], source);
    }
  });

  test("TypeScript and HTML run as they are pasted", async (t) => {
    const user = await open(t);
    const language = user.page.getByLabel("Language");
    await user.run("const n: number = 2;\nconsole.log(n as number);");
    assert.deepEqual([await language.inputValue(), await user.output()], ["ts", ["2"]]);
    await user.run("<p id=a>hi</p>\n<script>console.log(a.textContent)</script>");
    assert.deepEqual([await language.inputValue(), await user.output()], ["html", ["hi"]]);
    await user.run("console.log('plain')");
    assert.deepEqual([await language.inputValue(), await user.output()], ["js", ["plain"]]);
  });

  test("each mistake in a guess is marked, with its rule and its step", async (t) => {
    const user = await open(t, {}, `${url}#promise_before_timeout`);
    await user.press("Guess first");
    assert.equal(await user.page.locator(".entry:visible, .blurb p:visible").count(), 0);
    await guess(user, ["S", "T", "P"]);
    assert.equal(await user.text("#guess .pair"), "P prints before T.");
    assert.match(await user.text("#guess .rule"), /microtask/);
    await user.press("Show me the step");
    assert.match(await user.text(".words"), /microtask/);

    await user.press("Guess first");
    await user.press("Try again");
    await user.page.getByRole("button", { name: "S", exact: true }).dblclick();
    assert.deepEqual(await user.texts("#guess ol .card"), ["S"]);
    await guess(user, ["P", "T"]);
    assert.match(await user.text("#guess h2"), /^Right/);
  });

  test("Guess, Why and Hosts agree about a race, and each outcome opens", async (t) => {
    const user = await open(t);
    await user.run(`setTimeout(() => console.log("timer"), 0);
      setImmediate(() => console.log("immediate"));
      process.nextTick(() => console.log("tick"));
      Promise.resolve().then(() => console.log("then"));`);
    const usual = await user.output();
    const other = [...usual.slice(0, 2), usual[3], usual[2]];
    assert.deepEqual(usual.slice(0, 2), ["tick", "then"]);

    await user.press("Guess first");
    await guess(user, other);
    assert.equal(await user.text("#guess h2"), "Right: that is one of its orders.");
    await user.tab("Why");
    await user.press("timer");
    await user.press("immediate");
    await user.page.getByRole("heading", { name: "Timing decides" }).waitFor();
    await user.tab("Hosts race");
    assert.deepEqual(await user.texts(".orders > :nth-child(2) li"), other);
    await user.press("Step through it");
    await user.page.locator(".machine").waitFor();
    assert.deepEqual(await user.output(), other);
  });

  test("Why takes any two lines at any step, and its links go to their steps", async (t) => {
    const user = await open(t, {}, `${url}#promise_before_timeout`);
    await user.tab("Why");
    await user.press("T");
    await user.press("P");
    assert.match(await user.text("#why .rule"), /microtask/);
    assert.deepEqual(await user.texts("#why h3 code"), ["P", "T"]);
    await user.page.locator(".chain .cause").last().click();
    assert.equal(await user.text(".entry.fresh"), "T");
  });

  test("hosts that differ are shown side by side, stderr too", async (t) => {
    const user = await open(t, {}, `${url}#tick_or_microtask`);
    await user.tab("Hosts differ");
    const column = (n) => user.texts(`#hosts .body > .columns > :nth-child(${n}) li`);
    assert.deepEqual(await column(1), linesOf("tick_or_microtask.out"));
    assert.deepEqual(await column(2), linesOf("tick_or_microtask.esm.out"));
    assert.match(await user.text("#hosts .columns > :nth-child(3)"), /process is not defined/);
    await user.run("console.error(typeof window)");
    await user.tab("Hosts differ");
    assert.deepEqual([await column(1), await column(3)], [["undefined"], ["object"]]);
  });

  test("a click on the drawn page is a click at that time", async (t) => {
    const user = await open(t);
    await user.run(`<button>one</button> <button id="two">two</button>
      <script>
        onclick = (event) => console.log(event.target.textContent, performance.now() >= 500);
        setTimeout(() => console.log("timer"), 500);
      </script>`);
    await user.press("Last step");
    const box = await user.page.frameLocator(".picture iframe").locator("#two").boundingBox();
    await user.page.mouse.click(box.x + 4, box.y + 4);
    await user.page.locator(".times button").waitFor();
    await user.ready();
    await user.page.locator(".clicks input").fill("20");
    await user.press("Click");
    await user.ready();
    assert.deepEqual(await user.output(), ["one false", "timer", "two true"]);
  });

  test("the routes answer fetch, and a number out of range is not taken", async (t) => {
    const user = await open(t);
    const output = async () => {
      await user.press("Run");
      await user.ready();
      return user.output();
    };
    await user.run(`for (const url of ["/fast", "/slow"])
      fetch(url).then(async (it) => console.log(it.status, it.headers.get("content-type"), await it.text()));`);
    assert.equal((await user.output())[0], '200 application/json { "name": "fast" }');
    await user.tab("Fetch");
    await user.page.getByLabel("Delay").first().fill("900");
    await user.page.getByLabel("Status").first().fill("204");
    const status = user.page.getByLabel("Status").nth(1);
    await status.clear();
    await status.pressSequentially("4040");
    assert.match(
      await user.page.locator("#fetch").innerText(),
      /from 200 to 599, so it is still 200/,
    );
    const [slow, fast] = await output();
    assert.match(slow, /^200 .*slow/);
    assert.match(fast, /^204 \S+ $/);

    await user.run("fetch('https://example.com/nowhere')");
    assert.match(await user.text(".problem"), /Fetch tab/);
  });

  test("a route's range of delays is searched, and can be edited", async (t) => {
    const user = await open(t, {}, `${url}#latest_answer`);
    const hosts = async (words) => {
      await user.ready();
      await user.tab("Hosts");
      await user.page.getByText(words).waitFor();
    };
    await hosts(/takes 311 ms/);
    await user.tab("Fetch");
    const longest = user.page.getByLabel("Longest");
    assert.equal(await longest.inputValue(), "500");
    await longest.fill("5");
    assert.match(await user.page.locator("#fetch").innerText(), /so it is ignored/);
    await longest.fill("200");
    await user.press("Run");
    await hosts(/No race found/);
  });

  test("a puzzle is the quiz's own, and has a link", async (t) => {
    const user = await open(t, {}, `${url}#puzzle-3-7`);
    const args = ["quiz", "--level", "3", "--seed", "7"];
    const asked = await Promise.try(execFileSync, JSLOOP, args, { input: "", stdio: "pipe" }).catch(
      (unanswered) => String(unanswered.stdout),
    );
    const source = await user.editor.inputValue();
    assert.equal(
      [...asked.matchAll(/^ *\d+ │ ?(.*\n)/gm)].map(([, line]) => line).join(""),
      source,
    );
    await guess(
      user,
      execFileSync(process.execPath, { input: source, encoding: "utf8" }).trim().split("\n"),
    );
    assert.match(await user.text("#guess h2"), /^Right/);
    assert.equal(await user.share(), `${url}#puzzle-3-7`);

    await user.menu.selectOption("puzzle-5");
    await user.page.waitForURL(/#puzzle-5-\d+$/);
  });

  test("dates are in the reader's time zone", async (t) => {
    const timezoneId = process.env.TZ;
    const user = await open(t, { timezoneId });
    const source = `for (const month of [0, 6]) {
      const date = new Date(2024, month, 15, 12);
      console.log(date.toISOString(), date.getTimezoneOffset(), date.toLocaleString(), String(date));
    }`;
    await user.run(source);
    const native = execFileSync(JSLOOP, ["run", "-"], { input: source, encoding: "utf8" });
    assert.match(native, /^2024-01-15T17:00:00.000Z 300 .*\n2024-07-15T16:00:00.000Z 240 /);
    assert.deepEqual(await user.output(), native.trimEnd().split("\n"));
  });

  test("markup stays text, in the playground and in a download", async (t) => {
    const markup = "</script><img src=x onerror=alert(1)><!--";
    const user = await open(t);
    await user.run(
      `console.log(${JSON.stringify(markup)}); // <b>\nthrow new Error("<img src=y>")`,
    );
    assert.deepEqual(await user.output(), [markup]);
    assert.equal(await user.page.locator("main img").count(), 0);

    const download = await user.save("Download");
    const file = `${await download.path()}.html`;
    await download.saveAs(file);
    const reader = await open(t, { offline: true }, `file://${file}`);
    assert.deepEqual(await reader.output(), [markup]);
    assert.equal(await reader.page.locator("img").count(), 0);
  });
});
