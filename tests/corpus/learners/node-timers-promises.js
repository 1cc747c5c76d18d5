// hosts: node
// The promised timers, with signals, and promisify.
const timers = require('node:timers/promises');
const { promisify, callbackify } = require('util');
const ruler = (name) => { let p = Promise.resolve(); for (let n = 1; n <= 8; n++) p = p.then(() => console.log(name, n)); };
(async () => {
  console.log(await promisify(setTimeout)(5, 'slept'), await promisify(setImmediate)('turned'));
  const live = new AbortController();
  setImmediate(() => {});
  const waiting = timers.setTimeout(20, 'with a signal', { signal: live.signal }).then(console.log);
  await waiting;
  const stop = new AbortController();
  const doomed = timers.setTimeout(1000, 0, { signal: stop.signal }).catch((e) => console.log(e.name));
  stop.abort();
  ruler('abort');
  await doomed;
  await timers.scheduler.wait(5);
  let laps = 0;
  for await (const word of timers.setInterval(10, 'lap')) { console.log(word, ++laps); if (laps === 3) break; }
  const add = promisify((a, b, done) => process.nextTick(done, a < 0 ? new Error('negative') : null, a + b));
  console.log(await add(1, 2), await add(-1, 2).catch((e) => e.message));
  callbackify(async () => 'back')((error, value) => console.log(error, value));
  ruler('callbackify');
  const handle = setTimeout(function (a, b) { console.log(this === handle, a, b, handle.hasRef()); }, 1, 'x', 'y');
  console.log(typeof handle, handle.constructor.name, handle.unref().hasRef(), handle.ref() === handle);
})();
