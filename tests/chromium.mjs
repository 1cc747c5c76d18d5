// Runs scripts and pages in a real Chromium, and gives back what they log.
//
// A `.js` file runs as a classic script in the page that jsloop gives a plain script. A comment such
// as `args: --click=250:#save`, in either kind of file, asks for real mouse clicks.
// Needs chromium on PATH, and `npm ci`.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** A page counts as finished after this long without a line, by its own clock. */
const QUIET_MS = Number(process.env.QUIET_MS ?? 400);

/** Lines are kept inside the page, so that logging queues no task. Dialogs answer as jsloop's do. */
const RECORDER = `{
  const record = { output: '', last: 0 };
  Object.defineProperty(window, '__record', { value: record });
  console.log = (...parts) => {
    record.output += parts.map(String).join(' ') + '\\n';
    record.last = performance.now();
  };
  alert = (...given) => console.log(...given.slice(0, 1));
  confirm = () => true;
  prompt = (_, suggested = '') => String(suggested);
  console.debug('started');
}`;

/** @param {string} source */
function pageAround(source) {
  const text = JSON.stringify(source).replaceAll('<', '\\x3c');
  return `<!DOCTYPE html><body><button id="button">Click</button><script>{
    document.currentScript.remove();
    const script = document.createElement('script');
    script.text = ${text};
    document.documentElement.appendChild(script).remove();
  }</script>`;
}

/** @param {string} source */
function clicksOf(source) {
  const args = / args: (.*)/.exec(source)?.[1] ?? '';
  const clicks = [...args.matchAll(/--click=(\d+)(?::(\S+))?/g)];
  return clicks.map(([, ms, selector = 'button']) => ({ ms: Number(ms), selector }));
}

export async function openChromium() {
  const executablePath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('chromium is not on PATH');
  const { chromium } = createRequire(import.meta.url)('playwright-core');
  const browser = await chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
    ],
  });

  // Module scripts do not load from `file:`, so the page and its neighbours are served.
  let current = { html: '', folder: '' };
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    const file = path.join(current.folder, pathname);
    const isPage = pathname === '/';
    if (!isPage && !fs.existsSync(file)) return void response.writeHead(404).end();
    const type = `text/${isPage ? 'html' : 'javascript'}; charset=utf-8`;
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' });
    response.end(isPage ? current.html : fs.readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const page = await browser.newPage();
  await page.addInitScript(RECORDER);
  const mouse = await page.context().newCDPSession(page);

  /** @param {{ms: number, x: number, y: number}[]} clicks */
  async function visit(clicks) {
    const started = page.waitForEvent('console', (message) => message.text() === 'started');
    const clicking = clicks.map(async ({ ms, x, y }) => {
      await started;
      await sleep(ms);
      // Neither waits for the page, which may be busy.
      const send = (type) =>
        mouse.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount: 1 });
      await Promise.all([send('mousePressed'), send('mouseReleased')]);
    });
    await Promise.all([started, page.goto(`http://127.0.0.1:${port}/`), ...clicking]);
    // The page's own timer measures the quiet, so a busy machine cannot cut a case short.
    return page.evaluate(`new Promise(function wait(resolve) {
      const { output } = __record;
      setTimeout(() => (output === __record.output ? resolve(output) : wait(resolve)), ${QUIET_MS});
    })`);
  }

  return {
    version: browser.version(),

    /**
     * What `file` logs, in each of `runs` visits.
     * @param {string} file
     * @returns {Promise<string[]>}
     */
    async run(file, runs = 1, source = fs.readFileSync(file, 'utf8')) {
      const html = file.endsWith('.html') ? source : pageAround(source);
      current = { html, folder: path.dirname(file) };
      // A busy page cannot say where an element is, so a first visit finds out.
      const clicks = [];
      for (const { ms, selector } of clicksOf(source)) {
        if (clicks.length === 0) await visit([]);
        const box = await page.locator(selector).first().boundingBox();
        clicks.push({ ms, x: box.x + box.width / 2, y: box.y + box.height / 2 });
      }
      const outputs = [];
      while (outputs.length < runs) outputs.push(await visit(clicks));
      return outputs;
    },

    async close() {
      await browser.close();
      server.close();
    },
  };
}
