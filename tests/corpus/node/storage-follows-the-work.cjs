const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const user = new AsyncLocalStorage({ defaultValue: 'nobody' });
const show = (where) => console.log(where, user.getStore());
const shared = Promise.resolve();

async function* rows() {
  show('generator');
  yield await null;
  show('generator again');
}

async function serve(delay) {
  process.nextTick(show, 'tick');
  queueMicrotask(() => show('microtask'));
  shared.then(() => show('then')).finally(() => show('finally'));
  await { then: (resolve) => (show('thenable'), resolve()) };
  await Promise.reject(1).catch(() => show('catch'));
  for await (const _ of rows()) show('loop');
  await new Promise((resolve) => setTimeout(resolve, delay));
  await require('node:fs/promises').stat(__filename);
  require('node:fs').readFile(__filename, () => setImmediate(show, 'file'));
}

user.run('Ada', serve, 20);
user.run('Bo', serve, 150);
const bound = user.run('Cy', () => AsyncResource.bind(show));
const snapshot = user.run('Di', AsyncLocalStorage.snapshot);
bound('bound');
snapshot(show, 'snapshot');
user.run('Ed', () => user.exit(show, 'exit'));
setTimeout(() => user.enterWith('Flo'), 300);
setTimeout(show, 300, 'next timer');
