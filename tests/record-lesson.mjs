// Prints what a lesson's twin logs in a real Chromium page, which is how its .out file is made.
//
//   node tests/record-lesson.mjs examples/NAME.js
//
// If the twin listens for clicks, the page's button gets a real one once the script has run.
import fs from 'node:fs';

import { openChromium } from './chromium.mjs';

const file = process.argv[2];
const source = fs.readFileSync(file, 'utf8');
const click = source.includes("'click'") ? '\n// args: --click=300' : '';
const chromium = await openChromium();
try {
  const [output] = await chromium.run(file, 1, source + click);
  process.stdout.write(output);
} finally {
  await chromium.close();
}
