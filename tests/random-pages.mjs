// Holds jsloop against Chromium on seeded random programs that use the page.
//
//   node tests/random-pages.mjs [COUNT] [FIRST_SEED]
//
// JSLOOP_BIN names the program. The programs leave out what races in a real browser: frames, delays
// and the 4 ms that deeply nested timers wait.
import { spawnSync } from 'node:child_process';

import { openChromium } from './chromium.mjs';

const [count = 50, firstSeed = 1] = process.argv.slice(2).map(Number);
const jsloop = process.env.JSLOOP_BIN ?? 'target/debug/jsloop';

const PRIORITIES = ["'user-blocking'", "'user-visible'", "'background'"];
const NODES = ['a', 'b', 'c', 'd', 'box', 'label'];

/** Every program starts with these elements, and ends by printing what has become of them. */
const PRELUDE = `
const root = document.body.appendChild(document.createElement('main'));
root.innerHTML = '<div id=a><div id=b><b id=c>c</b></div></div><p id=d>d<label id=label>l<input id=box type=checkbox></label></p>';
const [a, b, c, d, label, box] = root.querySelectorAll('[id]');
const controller = new TaskController();
const name = (node) => node && (node.id || node.nodeName);
const names = (nodes) => [...nodes].map(name).join();
const told = (records) => records.map((it) => [it.type, name(it.target), names(it.addedNodes), names(it.removedNodes), name(it.previousSibling), name(it.nextSibling), it.oldValue].join('/')).join(' ');
// Listeners and observers can set each other off for ever.
let fuel = 120;
const log = (...parts) => fuel-- > 0 && !console.log(...parts);
// Chromium cuts off listeners that are nested about 40 deep.
let depth = 0;
const shallow = (work) => { if (++depth < 6) work(); depth--; };
const attempt = (work) => { try { work(); } catch (error) { log(error.name); } };
`;

/** @param {number} seed */
function generate(seed) {
  let [state, lines] = [Math.imul(seed, 0x9e3779b1) || 1, 0];
  const below = (limit) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const pick = (items) => items[below(items.length)];
  const node = () => pick(NODES);
  const container = () => pick(['a', 'b', 'c', 'd']);

  const actions = [
    () => `shallow(() => ${node()}.click());`,
    () =>
      `shallow(() => ${node()}.dispatchEvent(new Event('click', { bubbles: ${pick([true, false])} })));`,
    () => `${node()}.title = ${below(3)};`,
    () => `${node()}.classList.toggle('x${below(2)}');`,
    () =>
      `${container()}.${pick(['textContent', 'innerHTML'])} = '${pick(['', 't', '<i>u</i>v'])}';`,
    () =>
      `attempt(() => ${container()}.${pick(['append', 'prepend', 'replaceChildren'])}(${node()}));`,
    () => `attempt(() => ${node()}.${pick(['before', 'after', 'replaceWith'])}(${node()}));`,
    () => `root.append(${node()});`,
    () => `${node()}.remove();`,
    () =>
      `log(box.checked, root.querySelectorAll('div *, .x0').length, names(a.childNodes), names(root.children), names(root.getElementsByTagName('div')));`,
    () => `controller.setPriority(${pick(PRIORITIES)});`,
  ];
  /** Each is given the text of a function's body. @type {((body: string) => string)[]} */
  const deferrals = [
    (body) => `queueMicrotask(() => {${body}});`,
    (body) => `Promise.resolve().then(() => {${body}});`,
    (body) =>
      `scheduler.postTask(() => {${body}}, { priority: ${pick(PRIORITIES)} }).then(() => log('done ${++lines}'));`,
    (body) => `scheduler.postTask(() => {${body}}, { signal: controller.signal });`,
    (body) => `(async () => { await scheduler.yield(); ${body}})();`,
    (body) => `(async () => { await null; ${body}})();`,
  ];
  /** These are only for the top level, so that they cannot nest or multiply. */
  const registrations = [
    (body) => `setTimeout(() => {${body}});`,
    (body) =>
      `${pick([...NODES, 'root'])}.addEventListener('click', (event) => { log(name(event.target), event.eventPhase); ${pick(['', '', 'event.stopPropagation();', 'event.preventDefault();'])} ${body}}, ${pick([true, false])});`,
    (body) => `box.addEventListener('change', () => {${body}});`,
    (body) =>
      `new MutationObserver((records) => { log(told(records)); ${body}}).observe(${pick([container(), 'root'])}, { childList: true, attributeOldValue: true, subtree: ${pick([true, true, false])} });`,
  ];

  const body = (depth) => {
    const statement = () =>
      depth < 3 && below(5) < 2 ? pick(deferrals)(body(depth + 1)) : pick(actions)();
    return ` if (log(${++lines})) { ${Array.from({ length: 1 + below(3) }, statement).join(' ')} }`;
  };
  const parts = [
    ...Array.from({ length: 5 }, () => pick(registrations)(body(2))),
    ...Array.from({ length: 5 }, () => pick(deferrals)(body(1))),
    'requestIdleCallback(() => console.log(root.innerHTML));',
  ];
  // The loading is over by then, and its tasks cannot get between the program's.
  return `${PRELUDE}onload = () => setTimeout(() => {\n${parts.join('\n')}\n});\n`;
}

const chromium = await openChromium();
let differing = 0;
try {
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const input = generate(seed);
    const [expected] = await chromium.run('random.js', 1, input);
    const { stdout, stderr } = spawnSync(jsloop, ['run', '--host=browser', '-'], {
      input,
      encoding: 'utf8',
    });
    // On a busy machine, Chromium's idle callback can come after the page has seemed to finish.
    if (stdout === expected || (await chromium.run('random.js', 2, input)).includes(stdout))
      continue;
    differing++;
    const [real, ours] = [expected, stdout].map((output) => output.split('\n'));
    const line = real.findIndex((text, index) => text !== ours[index]);
    console.error(
      `seed ${seed}, line ${line + 1}\n  Chromium: ${real[line]}\n  jsloop:   ${ours[line]}\n${stderr}`,
    );
    if (count === 1) console.error(input);
  }
} finally {
  await chromium.close();
}
console.log(
  `${count - differing} of ${count} programs print what Chromium ${chromium.version} prints`,
);
process.exitCode = differing > 0 ? 1 : 0;
