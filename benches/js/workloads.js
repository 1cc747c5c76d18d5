// `workloads.js WORKLOAD N` prints one figure, or nothing if this runtime has no counterpart.
// It runs on node, bun and deno. ../README.md defines the workloads.
'use strict';

const { N, best, check, count, pause, report, triangle, wallNs } = require('./measure.js');

const SLICE = 1000;
const HOUR_MS = 3_600_000;
const isBun = typeof Bun !== 'undefined';
const isDeno = typeof Deno !== 'undefined';

function cpuNs() {
  const { user, system } = process.cpuUsage();
  return (user + system) * 1e3;
}

const chain = (queue) => (n) =>
  new Promise((done) => {
    let steps = 0;
    const step = () => (++steps < n ? queue(step) : done(steps));
    queue(step);
  });

// Milliseconds that a 0 ms timer waits when it is set just before `work` starts: the best of three.
async function starve(work) {
  let least = Infinity;
  for (let round = 0; round < 3; round++) {
    const start = wallNs();
    const [fired] = await Promise.all([new Promise((done) => setTimeout(() => done(wallNs()), 0)), work(N)]);
    least = Math.min(least, fired - start);
  }
  return least / 1e6;
}

// Timer i gets the delay 1 + (i * 7919) % span, stepped so as to stay in small integers.
const nextOffset = (offset, span) => (offset + 7919) % span;

// The sending end is `put`; each `take` is one promise.
class Mailbox {
  #waiter = null;
  #full = false;
  #value = 0;
  put(value) {
    const waiter = this.#waiter;
    this.#waiter = null;
    if (waiter) return waiter(value);
    this.#full = true;
    this.#value = value;
  }
  take() {
    if (!this.#full) return new Promise((resolve) => (this.#waiter = resolve));
    this.#full = false;
    return Promise.resolve(this.#value);
  }
}

// Growth of resident memory per item made by `create`, with full collections on both sides.
async function bytes(create) {
  let collect = isBun ? () => Bun.gc(true) : globalThis.gc;
  if (!collect) {
    (await import('node:v8')).setFlagsFromString('--expose-gc');
    collect = (await import('node:vm')).runInNewContext('gc');
  }
  const resident = async () => {
    for (let i = 0; i < 2; i++) {
      collect();
      await pause(50);
    }
    return process.memoryUsage().rss;
  };
  const before = await resident();
  create();
  return ((await resident()) - before) / N;
}

// Each returns its figure, or null where this runtime has no counterpart.
const workloads = {
  microtask_chain: () => best(N, count, chain(queueMicrotask)),

  microtask_fanout: () =>
    best(N, triangle, (n) =>
      new Promise((done) => {
        let sum = 0;
        for (let i = 0; i < n; i++) queueMicrotask(() => { sum += i; });
        queueMicrotask(() => done(sum));
      })),

  next_tick_chain: () => best(N, count, chain((step) => process.nextTick(step))),

  then_chain: () =>
    best(N, count, (n) => {
      let settle;
      let last = new Promise((resolve) => (settle = resolve));
      for (let i = 0; i < n; i++) last = last.then((v) => v + 1);
      settle(0);
      return last;
    }),

  await_loop: () =>
    best(N, count, async (n) => {
      let steps = 0;
      for (let i = 0; i < n; i++) {
        await null;
        steps++;
      }
      return steps;
    }),

  async_call() {
    const f = async (i) => i;
    return best(N, triangle, async (n) => {
      let sum = 0;
      for (let i = 0; i < n; i++) sum += await f(i);
      return sum;
    });
  },

  spawn_many() {
    const f = async (i) => {
      await null;
      return i;
    };
    return best(N, triangle, async (n) => {
      const tasks = new Array(n);
      for (let i = 0; i < n; i++) tasks[i] = f(i);
      return (await Promise.all(tasks)).reduce((a, b) => a + b, 0);
    });
  },

  immediate_chain: () => best(N, count, chain(setImmediate)),

  async timers_set_clear() {
    let fired = 0;
    const callback = () => { fired++; };
    const figure = await best(N, count, (n) => {
      const timers = new Array(n);
      for (let i = 0, offset = 0; i < n; i++, offset = nextOffset(offset, 10_000)) {
        timers[i] = setTimeout(callback, 1 + offset);
      }
      let cleared = 0;
      for (; cleared < n && timers[cleared]; cleared++) clearTimeout(timers[cleared]);
      return cleared;
    });
    await pause(5);
    check(fired, 0);
    return figure;
  },

  timers_fire: () =>
    best(N, count, (n) =>
      new Promise((done) => {
        let fired = 0;
        const callback = () => { if (++fired === n) done(fired); };
        for (let i = 0, offset = 0; i < n; i++, offset = nextOffset(offset, 20)) {
          setTimeout(callback, 1 + offset);
        }
      }), cpuNs),

  ping_pong: () =>
    best(N, count, async (n) => {
      const ping = new Mailbox();
      const pong = new Mailbox();
      (async () => {
        for (let i = 0; i < n; i++) pong.put((await ping.take()) + 1);
      })();
      let value = 0;
      for (let i = 0; i < n; i++) {
        ping.put(value);
        value = await pong.take();
      }
      return value;
    }),

  // The median of how many microseconds late N timers are, set one after another.
  async lateness() {
    const late = [];
    for (let i = 0; i < N; i++) {
      const [delay, start] = [1 + (i % 10), wallNs()];
      const fired = await new Promise((done) => setTimeout(() => done(wallNs()), delay));
      late.push((fired - start) / 1e3 - delay * 1e3);
    }
    return late.sort((a, b) => a - b)[N >> 1];
  },

  starve_microtasks: () => starve(chain(queueMicrotask)),
  starve_ticks: () => starve(chain((step) => process.nextTick(step))),
  starve_slices: () =>
    starve(async (n) => {
      for (let done = 0; done < n; done += SLICE) {
        chain(queueMicrotask)(Math.min(SLICE, n - done));
        await new Promise((resolve) => setImmediate(resolve));
      }
    }),

  async sim_time() {
    if (isBun || isDeno) return null;
    let fakeTimers;
    try {
      fakeTimers = require('@sinonjs/fake-timers');
    } catch (error) {
      if (error.code !== 'MODULE_NOT_FOUND') throw error;
      console.error('skipped sim_time: @sinonjs/fake-timers does not resolve');
      return null;
    }
    return best(Math.ceil(N / 10), count, async (n) => {
      const clock = fakeTimers.createClock(0, n + 1);
      let fired = 0;
      const callback = () => { fired++; };
      for (let i = 0, offset = 0; i < n; i++, offset = nextOffset(offset, HOUR_MS)) {
        clock.setTimeout(callback, 1 + offset);
      }
      await clock.runAllAsync();
      check((n < 20_000 || clock.now >= 3_590_000) && clock.now <= HOUR_MS, true);
      return fired;
    });
  },

  async bytes_timer() {
    let fired = 0;
    const callback = () => { fired++; };
    const timers = new Array(N).fill(null);
    const figure = await bytes(() => {
      for (let i = 0, offset = 0; i < N; i++, offset = nextOffset(offset, 10_000)) {
        timers[i] = setTimeout(callback, HOUR_MS + 1 + offset);
      }
    });
    for (const timer of timers) clearTimeout(timer);
    check(fired, 0);
    return figure;
  },

  async bytes_promise() {
    let sum = 0;
    const reaction = (v) => { sum += v; };
    const resolvers = new Array(N).fill(null);
    const figure = await bytes(() => {
      let i = 0;
      const keep = (resolve) => { resolvers[i] = resolve; };
      for (; i < N; i++) new Promise(keep).then(reaction);
    });
    for (const resolve of resolvers) resolve(1);
    await pause(1);
    check(sum, N);
    return figure;
  },

  async bytes_task() {
    let sum = 0;
    let open;
    const gate = new Promise((resolve) => (open = resolve));
    const f = async (i) => {
      await gate;
      sum += i;
    };
    const figure = await bytes(() => {
      for (let i = 0; i < N; i++) f(i);
    });
    open();
    await pause(1);
    check(sum, triangle(N));
    return figure;
  },
};

report(workloads);
