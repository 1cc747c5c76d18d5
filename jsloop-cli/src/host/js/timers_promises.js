// The `timers/promises` module, on the ordinary timers.

const timers = host.timers;

function promised(start, cancel, { signal, ref = true } = {}) {
  if (signal?.aborted) return Promise.reject(load('errors').aborted(signal));
  let onAbort;
  const promise = new Promise((resolve, reject) => {
    const handle = start(resolve);
    if (!ref) handle.unref();
    onAbort = () => {
      cancel(handle);
      reject(load('errors').aborted(signal));
    };
  });
  if (!signal) return promise;
  signal.addEventListener('abort', onAbort);
  // Node tidies up through a copy of the promise and then adopts that, which takes these steps.
  const tidied = new Promise((resolve, reject) => promise.then(resolve, reject));
  return new Promise((resolve, reject) => {
    tidied.finally(() => signal.removeEventListener('abort', onAbort)).then(resolve, reject);
  });
}

function setTimeout(delay, value, options) {
  if (delay !== undefined && typeof delay !== 'number') {
    return Promise.reject(host.wrongType('delay', 'of type number', delay));
  }
  return promised(
    (resolve) => timers.setTimeout(resolve, delay, value),
    timers.clearTimeout,
    options,
  );
}

function setImmediate(value, options) {
  return promised((resolve) => timers.setImmediate(resolve, value), timers.clearImmediate, options);
}

async function* setInterval(delay, value, { signal, ref = true } = {}) {
  if (signal?.aborted) throw load('errors').aborted(signal);
  let owed = 0;
  let wake;
  const interval = timers.setInterval(() => {
    owed += 1;
    wake?.();
    wake = undefined;
  }, delay);
  if (!ref) interval.unref();
  function onAbort() {
    timers.clearInterval(interval);
    wake?.(Promise.reject(load('errors').aborted(signal)));
    wake = undefined;
  }
  signal?.addEventListener('abort', onAbort);
  try {
    while (!signal?.aborted) {
      if (owed === 0)
        await new Promise((resolve) => {
          wake = resolve;
        });
      for (; owed > 0; owed -= 1) yield value;
    }
    throw load('errors').aborted(signal);
  } finally {
    timers.clearInterval(interval);
    signal?.removeEventListener('abort', onAbort);
  }
}

const scheduler = {
  yield: () => setImmediate(),
  wait: (delay, options) => setTimeout(delay, undefined, options),
};

return { setTimeout, setImmediate, setInterval, scheduler };
