// The two real playgrounds and a real Chromium, for the tests and the benchmark.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, describe } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const JSLOOP = process.env.JSLOOP_BIN ?? path.join(ROOT, "target/debug/jsloop");
export const FILE = process.env.JSLOOP_PLAYGROUND ?? path.join(ROOT, "target/playground.html");

/** Generous, because a debug build on a loaded machine is slow. Nothing waits this long to pass. */
export const PATIENCE_MS = Number(process.env.JSLOOP_PATIENCE_MS ?? 120_000);

export async function serve(...flags) {
  assert.ok(existsSync(JSLOOP), `${JSLOOP} is missing: run cargo build -p jsloop-cli`);
  const args = ["play", "--port", "0", ...flags];
  const child = spawn(JSLOOP, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  return { child, url: /http:\S+/.exec(line)[0] };
}

export function fileUrl() {
  assert.ok(existsSync(FILE), `${FILE} is missing: run cargo xtask playground`);
  return pathToFileURL(FILE).href;
}

export function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const found = folders.flatMap((it) => names.map((name) => path.join(it, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

export function launch() {
  const executablePath = onPath("chromium", "chromium-browser");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
  ];
  return chromium.launch({ executablePath, args });
}

/** A page with its own storage, and the few things that a reader does with it. */
export class Visitor {
  /** What the page logged as an error, threw, or asked of another origin. */
  faults = [];

  static async open(browser, url, options = {}) {
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    return Visitor.#arrive(await context.newPage(), url);
  }

  /** Another tab, with the same storage. */
  async newTab(url) {
    const visitor = await Visitor.#arrive(await this.page.context().newPage(), url);
    visitor.page.on("pageerror", (error) => this.faults.push(error.message));
    return visitor;
  }

  static async #arrive(page, url) {
    const visitor = new Visitor(page, new URL(url).origin);
    await page.goto(url);
    await visitor.ready();
    return visitor;
  }

  constructor(page, origin) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (entry) => entry.type() === "error" && this.faults.push(entry.text()));
    page.on("request", (request) => {
      const { protocol, origin: asked } = new URL(request.url());
      if (protocol !== "blob:" && asked !== origin) this.faults.push(request.url());
    });
  }

  /** Waits until a run is on show, or its failure is. */
  ready() {
    return this.page
      .locator(".controls:enabled, .narration.tone-error")
      .first()
      .waitFor({ state: "attached" });
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  get editor() {
    return this.page.locator(".sheet textarea");
  }

  /** Runs `source` and stops at its first step. */
  async run(source) {
    await this.editor.fill(source);
    await this.editor.press("Control+Enter");
    await this.ready();
    if (await this.page.locator(".controls:enabled").count()) await this.press("First step");
  }

  get menu() {
    return this.page.getByLabel("Lesson or program");
  }

  /** Opens an entry of the menu: a lesson by its name, or anything by `{ label }`. */
  async choose(entry) {
    await this.menu.selectOption(entry);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Goes to a link in the same tab, and waits until the editor holds `text`. */
  async follow(link, text) {
    await this.page.goto(link);
    await this.holds(text);
  }

  async holds(text) {
    const holds = (wanted) => document.querySelector(".sheet textarea")?.value.includes(wanted);
    await this.page.waitForFunction(holds, text);
    await this.ready();
  }

  async share() {
    await this.press("Share");
    const link = await this.page.getByLabel("Link", { exact: true }).inputValue();
    await this.page.keyboard.press("Escape");
    return link;
  }

  /** Presses a button that saves a file, and gives the download. */
  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return download;
  }

  async host(name) {
    await this.press(name);
    await this.ready();
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  async output() {
    await this.press("Last step");
    return this.texts(".entry");
  }

  /** The step on show, counted from 0. */
  async step() {
    return Number(await this.page.getByRole("slider").inputValue());
  }

  /** Steps forward until `selector` matches. */
  async stepUntil(selector) {
    const scrubber = this.page.getByRole("slider");
    const last = await scrubber.getAttribute("max");
    while (!(await this.page.locator(selector).count())) {
      assert.notEqual(await scrubber.inputValue(), last, `no step shows ${selector}`);
      await scrubber.press("ArrowRight");
    }
  }
}

/** Opens `url` for one test, which then fails if the page had any fault. */
export async function visit(t, browser, url, options) {
  const visitor = await Visitor.open(browser, url, options);
  t.after(async () => {
    await visitor.page.context().close();
    assert.deepEqual(visitor.faults, []);
  });
  return visitor;
}

/**
 * Declares the same tests for the file and for the server. `declare` is given the playground's
 * address, and a function that opens it for a test.
 */
export async function onBoth(declare, ...flags) {
  const [browser, server] = await Promise.all([launch(), serve(...flags)]);
  after(async () => {
    await browser.close();
    server.child.kill();
  });
  for (const [name, url] of Object.entries({ file: fileUrl(), server: server.url })) {
    const open = (t, options, link = url) => visit(t, browser, link, options);
    describe(`the ${name}`, () => declare({ name, url, open, browser }));
  }
}

export const example = (file) => readFileSync(`${ROOT}/examples/${file}`, "utf8");
export const linesOf = (file) => example(file).trimEnd().split("\n");
