// Records what Chromium logs for the cases of corpus/pages, into expected.json there.
//
//   node tests/record-pages.mjs [PATTERN] [RUNS]
//
// Unlike the other folders' recorder, this one clicks with a real mouse. A case that varies between
// runs is reported, and its most frequent output is kept.
import fs from 'node:fs';
import path from 'node:path';

import { openChromium } from './chromium.mjs';

const [pattern = '', runs = '5'] = process.argv.slice(2);
const folder = path.join(import.meta.dirname, 'corpus/pages');
const target = path.join(folder, 'expected.json');
const before = fs.existsSync(target) ? JSON.parse(fs.readFileSync(target, 'utf8')) : {};
const expected = {};

const chromium = await openChromium();
try {
  for (const entry of fs.readdirSync(folder).filter((name) => name !== 'expected.json')) {
    const { name, ext } = path.parse(entry);
    expected[name] = before[name];
    if (!new RegExp(pattern).test(name)) continue;
    const outputs = await chromium.run(
      path.join(folder, entry, ext ? '' : 'main.html'),
      Number(runs),
    );
    const alike = [...Map.groupBy(outputs, String).values()].sort((a, b) => b.length - a.length);
    if (alike.length > 1)
      console.error(
        `${name} varies:`,
        alike.map((same) => [same.length, same[0]]),
      );
    expected[name] = { browser: { exit: 0, outputs: [alike[0][0]] } };
  }
} finally {
  await chromium.close();
}
fs.writeFileSync(target, `${JSON.stringify(expected, null, 1)}\n`);
console.error(`recorded on Chromium ${chromium.version}`);
