// The `timers/promises` module, on the ordinary timers.

const { aborted, expectBoolean, expectNumber, expectObject, expectSignal } = load('errors');
const timers = load('timers');

/**
 * @param {unknown} delay
 * @param {unknown} options
 * @returns {{ signal?: AbortSignal, ref: boolean }}
 */
function checked(delay, options = {}) {
  if (delay !== undefined) expectNumber('delay', delay);
  const { signal, ref = true } = expectObject('options', options);
  expectSignal('options.signal', signal);
  expectBoolean('options.ref', ref);
  if (signal?.aborted) throw aborted(signal);
  return { signal, ref };
}

/**
 * @param {(resolve: Function) => { unref(): void, [Symbol.dispose](): void }} start
 * @param {unknown} delay
 * @param {unknown} options
 */
function promised(start, delay, options) {
  let stopListening;
  const promise = new Promise((resolve, reject) => {
    const { signal, ref } = checked(delay, options);
    const handle = start(resolve);
    if (!ref) handle.unref();
    if (!signal) return;
    stopListening = load('event_target').whenAborted(signal, () => {
      handle[Symbol.dispose]();
      reject(aborted(signal));
    });
  });
  if (!stopListening) return promise;
  // Node tidies up through a copy of the promise and then adopts that, which takes these steps.
  const copy = new Promise((resolve, reject) => promise.then(resolve, reject));
  return new Promise((resolve, reject) => copy.finally(stopListening).then(resolve, reject));
}

function setTimeout(delay, value, options = undefined) {
  return promised((resolve) => timers.setTimeout(resolve, delay, value), delay, options);
}

function setImmediate(value, options = undefined) {
  return promised((resolve) => timers.setImmediate(resolve, value), undefined, options);
}

// The engine's async generators run under a driver of ours, and no rewriter comes by here. So this
// one is written as `workarounds/async_generators.rs` would rewrite it.
// eslint-disable-next-line require-yield
async function* setInterval(delay, value, options = undefined) {
  host.probes.hand(rounds, undefined, [delay, value, options]);
}

/**
 * The body of `setInterval`, in which `yield` awaits and `give` yields. A slow reader misses no
 * round: the ones that it is owed are given without waiting.
 */
function* rounds(delay, value, options) {
  const { signal, ref } = checked(delay, options);
  let owed = 0;
  let waiting = null;
  const interval = timers.setInterval(() => {
    owed += 1;
    waiting?.resolve();
    waiting = null;
  }, delay);
  if (!ref) interval.unref();
  function onAbort() {
    interval.close();
    waiting?.resolve(Promise.reject(aborted(signal)));
    waiting = null;
  }
  const stopListening = signal && load('event_target').whenAborted(signal, onAbort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) yield (waiting = Promise.withResolvers()).promise;
      for (; owed > 0; owed -= 1) yield host.probes.give(yield value);
    }
    throw aborted(signal);
  } finally {
    interval.close();
    stopListening?.();
  }
}

class Scheduler {
  constructor() {
    throw load('errors').illegalConstructor();
  }
  yield() {
    if (this !== scheduler) throw load('errors').wrongThis('Scheduler');
    return setImmediate();
  }
  wait(delay, options) {
    if (this !== scheduler) throw load('errors').wrongThis('Scheduler');
    return setTimeout(delay, undefined, options);
  }
}
const scheduler = Object.create(Scheduler.prototype);

return { setTimeout, setImmediate, setInterval, scheduler };
