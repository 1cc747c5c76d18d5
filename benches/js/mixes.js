// `mixes.js WORKLOAD N`: the twins of ../src/mixes.rs, run as workloads.js is.
'use strict';

const { N, best, count, report, triangle } = require('./measure.js');

const DEPTH = 8;
const FUNCTIONS = 50;

/**
 * Sums what `step` gives for each i below N.
 * @param {(n: number) => number} expected
 * @param {(i: number) => Promise<number>} step
 */
const summing = (expected, step) =>
  best(N, expected, async (n) => {
    let sum = 0;
    for (let i = 0; i < n; i++) sum += await step(i);
    return sum;
  });

/**
 * @template T
 * @param {number} links
 * @param {T} first
 * @param {(value: T) => T | Promise<T>} link
 */
function chain(links, first, link) {
  /** @type {Promise<T>} */
  let last = Promise.resolve(first);
  for (let i = 0; i < links; i++) last = last.then(link);
  return last;
}

/** @param {number} i */
async function afterNull(i) {
  await null;
  return i;
}

/**
 * @param {number} depth
 * @param {number} i
 * @returns {Promise<number>}
 */
const nested = async (depth, i) => await (depth > 1 ? nested(depth - 1, i) : afterNull(i));

report({
  large_closures: () =>
    best(N, triangle, (n) =>
      new Promise((done) => {
        let sum = 0;
        for (let i = 0; i < n; i++) {
          const captured = [i, i, i, i, i, i, i, i, i, i, i, i];
          queueMicrotask(() => { sum += captured[11]; });
        }
        queueMicrotask(() => done(sum));
      })),

  tick_and_microtask: () =>
    best(N, count, (n) =>
      new Promise((done) => {
        let steps = 0;
        const tick = () => queueMicrotask(microtask);
        const microtask = () => (++steps < n ? process.nextTick(tick) : done(steps));
        process.nextTick(tick);
      })),

  string_chain: () => best(N, count, async (n) => (await chain(n, '', (text) => `${text}x`)).length),

  adoption_chain: () => best(N, count, (n) => chain(n, 0, (v) => Promise.resolve(v + 1))),

  short_chains: () => summing(triangle, (i) => Promise.resolve(i).then((v) => v + 1).then((v) => v - 1)),

  many_thens: () =>
    best(N, triangle, async (n) => {
      /** @type {(value: null) => void} */
      let resolve = () => {};
      const promise = new Promise((settle) => { resolve = settle; });
      let sum = 0;
      for (let i = 0; i < n; i++) promise.then(() => { sum += i; });
      resolve(null);
      await promise;
      return sum;
    }),

  catch_finally() {
    const error = new Error('boom');
    return summing(count, () => Promise.reject(error).finally(() => {}).catch(() => 1));
  },

  nested_calls: () => summing(triangle, (i) => nested(DEPTH, i)),

  interleaved_awaits: () =>
    best(N, count, async (n) => {
      let left = n;
      const take = async () => {
        let taken = 0;
        while (left > 0) {
          left--;
          taken++;
          await null;
        }
        return taken;
      };
      return (await Promise.all(Array.from({ length: FUNCTIONS }, take))).reduce((a, b) => a + b, 0);
    }),

  string_calls: () =>
    best(N, count, async (n) => {
      const name = async (/** @type {number} */ i) => `user ${i}`;
      let named = 0;
      for (let i = 0; i < n; i++) if ((await name(i)).startsWith('user')) named++;
      return named;
    }),

  all_settled: () =>
    best(N, count, async (n) =>
      (await Promise.allSettled(Array.from({ length: n }, (_, i) => Promise.resolve(i)))).length),

  small_alls: () =>
    best(N, triangle, async (n) => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += (await Promise.all([afterNull(0), afterNull(i), afterNull(0)]))[1];
      return sum;
    }),

  small_races: () => summing(triangle, (i) => Promise.race([Promise.resolve(i), Promise.resolve(0)])),

  debounce: () =>
    best(N, count, (n) => {
      let set = 0;
      const callback = () => { throw new Error('wrong result'); };
      for (; set < n; set++) clearTimeout(setTimeout(callback, 250));
      return set;
    }),

  events: () =>
    best(N, count, (n) => {
      const target = new EventTarget();
      let heard = 0;
      target.addEventListener('ping', () => { heard++; });
      for (let i = 0; i < n; i++) target.dispatchEvent(new Event('ping'));
      return heard;
    }),
});
