// A real `jsloop play` and a real Chromium, for the tests and the benchmark.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const JSLOOP = process.env.JSLOOP_BIN ?? path.join(ROOT, "target/debug/jsloop");

/** Generous, because a debug build on a loaded machine is slow. Nothing waits this long to pass. */
const PATIENCE_MS = 120_000;

export async function serve(...flags) {
  assert.ok(existsSync(JSLOOP), `${JSLOOP} is missing: run cargo build -p jsloop-cli`);
  const args = ["play", "--port", "0", ...flags];
  const child = spawn(JSLOOP, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(child.stdout), "line");
  return { child, url: /http:\S+/.exec(line)[0] };
}

export function launch() {
  const executablePath = process.env.PATH.split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"))
    .find(existsSync);
  assert.ok(executablePath, "chromium is not on PATH");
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
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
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
      if (new URL(request.url()).origin !== origin) this.faults.push(request.url());
    });
  }

  /** Waits until a run is on show, or its failure is. */
  ready() {
    return this.page.locator(".controls:enabled, .narration.tone-error").first().waitFor();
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
    await visitor.page.close();
    assert.deepEqual(visitor.faults, []);
  });
  return visitor;
}
