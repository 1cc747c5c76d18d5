// Callbacks that wait for the next frame, or for the browser to be idle.

const { tasks } = host;

let lastNumber = 0;

/** @param {string} method @param {string} owner @param {unknown} callback */
function expectCallback(method, owner, callback) {
  if (typeof callback === 'function') return;
  throw new TypeError(
    `Failed to execute '${method}' on '${owner}': parameter 1 is not of type 'Function'.`,
  );
}

/**
 * A pair of functions to request and cancel callbacks, which count their handles from 1.
 * @param {string} method
 * @param {(work: object, options?: IdleRequestOptions) => void} queue
 * @param {() => unknown} argument what the callback is given
 */
function requests(method, queue, argument) {
  /** @type {Map<number, number>} */
  const numbers = new Map();
  let lastHandle = 0;
  const request = (callback, options) => {
    expectCallback(method, 'Window', callback);
    const [handle, number] = [++lastHandle, ++lastNumber];
    const run = () => {
      numbers.delete(handle);
      callback(argument());
    };
    queue({ number, run, shown: callback }, options);
    numbers.set(handle, number);
    return handle;
  };
  const cancel = (handle) => {
    if (numbers.has(handle | 0)) tasks.cancel(numbers.get(handle | 0));
    numbers.delete(handle | 0);
  };
  const named = (made, value) => Object.defineProperty(made, 'name', { value });
  return [named(request, method), named(cancel, method.replace('request', 'cancel'))];
}

const [requestAnimationFrame, cancelAnimationFrame] = requests(
  'requestAnimationFrame',
  (work) => tasks.requestFrame(work),
  tasks.frameTime,
);

const [requestIdleCallback, cancelIdleCallback] = requests(
  'requestIdleCallback',
  (work, options) => tasks.requestIdle(work, options?.timeout >>> 0 || undefined),
  () => {
    tasks.setContext({ priority: 'background' });
    const time = tasks.idleTime();
    const end = host.now() + (time ?? 0);
    return {
      didTimeout: time === undefined,
      timeRemaining: () => Math.max(0, Math.floor((end - host.now()) * 10) / 10),
    };
  },
);

return {
  requestAnimationFrame,
  cancelAnimationFrame,
  requestIdleCallback,
  cancelIdleCallback,
  expectCallback,
  nextNumber: () => ++lastNumber,
};
