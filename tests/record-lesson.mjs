// Prints what a lesson's twin logs in a real Chromium page, which is how its .out file is made.
//
//   node tests/record-lesson.mjs examples/NAME.js
//
// The page has one button, and gets one real click on it once the script has run.
// Needs chromium on PATH, and `npm ci`.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

// Longer than any browser lesson's timers. The page's own clock measures it, so load cannot cut a
// lesson short: an overdue timer of the lesson still runs before this one.
const QUIET_MS = 1000;

const source = fs.readFileSync(process.argv[2], 'utf8');
const executablePath = process.env.PATH.split(path.delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
  .find((file) => fs.existsSync(file));
if (!executablePath) throw new Error('chromium is not on PATH');

const { chromium } = createRequire(import.meta.url)('playwright-core'); // require honours NODE_PATH
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage({ offline: true });
  await page.setContent(`<button>Click</button><script>
    let __output = '';
    console.log = (line) => (__output += line + '\\n');
  </script>`);
  await page.addScriptTag({ content: source });
  await page.click('button');
  await page.evaluate(`new Promise((resolve) => setTimeout(resolve, ${QUIET_MS}))`);
  process.stdout.write(await page.evaluate('__output'));
} finally {
  await browser.close();
}
