// The corpus, recorded on real hosts, through the WebAssembly in playground.html, in Chromium.
// `tests/corpus/record.mjs` says what a case is.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, globSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { FILE, JSLOOP, ROOT, Visitor, fileUrl, launch } from "./harness.mjs";

/** The playground runs one file, so a case that is a folder is left out. */
const LANGUAGES = { js: "js", cjs: "js", mjs: "js", ts: "ts", cts: "ts", mts: "ts", html: "html" };

const browser = await launch();
const scratch = mkdtempSync(path.join(tmpdir(), "jsloop-"));
after(() => {
  rmSync(scratch, { recursive: true });
  return browser.close();
});
const { page, faults } = await Visitor.open(browser, fileUrl(), { offline: true });

// The page keeps its functions to itself, so this is a second copy of those that reach the module.
const modules = ["program", "links", "server", "workers", "api"]
  .map((name) => readFileSync(`${ROOT}/jsloop-playground/page/${name}.js`, "utf8"))
  .join("")
  .replace(/^import .*|^export /gm, "");
await page.evaluate(`{${modules}; Object.assign(window, { askRun, seeded }) }`);

/** In the page. */
async function run(program) {
  let { trace, problem } = await window.askRun(window.seeded(program));
  // Node tells by itself that a file of TypeScript is a module. The playground offers that host.
  if (program.language === "ts" && problem?.offer && !trace) {
    ({ trace, problem } = await window.askRun(window.seeded({ ...program, ...problem.offer })));
  }
  const lines = trace?.console.filter(({ stderr }) => !stderr) ?? [];
  const stdout = lines.map(({ text, open }) => (open ? text : `${text}\n`)).join("");
  const isUnsettled = /unsettled top-level await/.test(problem?.message);
  return { stdout, exit: isUnsettled ? 13 : (trace?.end.code ?? 1), problem };
}

function* casesIn(folder) {
  const recorded = JSON.parse(readFileSync(`${folder}/expected.json`, "utf8"));
  for (const file of globSync(`${folder}/*.{${Object.keys(LANGUAGES)}}`).sort()) {
    const { name, ext } = path.parse(file);
    const source = readFileSync(file, "utf8");
    const head = source.split("\n", 3).join("\n");
    const args =
      / args: (.*?)(-->)?$/m
        .exec(head)?.[1]
        .trim()
        .split(/[\s=]+/) ?? [];
    const valuesOf = (flag) => args.filter((_, index) => args[index - 1] === flag);
    const clicks = valuesOf("--click").map((click) => {
      const [ms, selector] = click.split(/:(.*)/);
      return { ms: Number(ms), selector };
    });
    // The playground has no other flag.
    if (args.length > 2 * clicks.length) continue;
    for (const [given, recording] of Object.entries(recorded[name])) {
      const host = ext.startsWith(".m") && given === "node" ? "esm" : given;
      const program = { source, language: LANGUAGES[ext.slice(1)], host, routes: [], clicks };
      yield { file, args, program, recording };
    }
  }
}

test("the file is at most 3 MB, and opens with no network", () => {
  assert.ok(statSync(FILE).size <= 3e6, `it has ${statSync(FILE).size} bytes`);
  assert.deepEqual(faults, []);
});

for (const expected of globSync(`${ROOT}/tests/corpus/*/expected.json`).sort()) {
  const folder = path.dirname(expected);
  test(`corpus/${path.basename(folder)}`, async (t) => {
    const [wrong, beyond] = [[], []];
    let right = 0;
    for (const { file, args, program, recording } of casesIn(folder)) {
      const isRight = (stdout, exit) =>
        recording.outputs.includes(stdout) && exit === recording.exit;
      const ran = await page.evaluate(run, program);
      const name = `${path.basename(file)} on ${program.host}`;
      if (isRight(ran.stdout, ran.exit)) {
        right++;
        continue;
      }
      // A case may need more than the playground's limits, a disk, or its own file's name.
      const isAtLimit = /stopped the program (at the limit|with a RangeError)|Maximum call stack/;
      const copy = path.join(scratch, `main${path.extname(file)}`);
      copyFileSync(file, copy);
      const flags = ["run", "--sandbox", "--host", program.host, ...args, copy];
      const native = spawnSync(JSLOOP, flags, { encoding: "utf8" });
      if (isAtLimit.test(ran.problem?.message) || !isRight(native.stdout, native.status)) {
        beyond.push(name);
      } else {
        wrong.push({ name, expected: recording, ran });
      }
    }
    t.diagnostic(
      `${right} right; beyond the sandbox or its limits: ${beyond.join(", ") || "none"}`,
    );
    assert.deepEqual(wrong, []);
    assert.ok(right > beyond.length, "most of the cases must be checked");
  });
}
