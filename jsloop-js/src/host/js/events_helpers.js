// The functions of the `events` module, which serve emitters and event targets alike.

const { lacking } = load('define');
const { aborted, coded, expectFunction, expectInteger, expectObject, expectSignal, wrongType } =
  load('errors');
const { Queue } = load('queue');
const shared = load('listeners');

/** @typedef {import('node:events') | EventTarget} Source */

/**
 * What an `error` event throws when nobody listens.
 * @param {unknown} error
 */
function unhandledError(error) {
  if (error instanceof Error) return error;
  let shown = error;
  try {
    shown = host.inspect(error);
  } catch {
    // An object that cannot be inspected is shown as a string.
  }
  const message = `Unhandled error. (${shown})`;
  return Object.assign(coded(Error, 'ERR_UNHANDLED_ERROR', message), { context: error });
}

/**
 * Adds a listener, and gives the function that removes it.
 * @param {Source} source
 * @param {string} name
 * @param {Function} listener
 */
function listen(source, name, listener, isOnce = false) {
  if (typeof source.on === 'function') {
    source[isOnce ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source.addEventListener !== 'function') {
    throw wrongType('emitter', 'an instance of EventEmitter', source);
  }
  const { insistent } = load('event_target');
  source.addEventListener(name, listener, { once: isOnce, [insistent]: isOnce });
  return () => source.removeEventListener(name, listener);
}

/**
 * Listens for an event, for errors and for an abort, and gives the function that ends all three.
 * @param {Source} source
 * @param {string} name
 * @param {{ signal?: AbortSignal, onEvent: Function, onError: Function, isOnce?: boolean }} how
 */
function watch(source, name, { signal, onEvent, onError, isOnce }) {
  const stops = [listen(source, name, (...args) => onEvent(args), isOnce)];
  if (name !== 'error' && source.on) stops.push(listen(source, 'error', onError, isOnce));
  if (signal) stops.push(load('event_target').whenAborted(signal, () => onError(aborted(signal))));
  return () => stops.splice(0).forEach((stop) => stop());
}

/** @param {unknown} options */
function signalIn(options) {
  const signal = expectSignal('options.signal', expectObject('options', options).signal);
  if (signal?.aborted) throw aborted(signal);
  return signal;
}

/** Being async, it adopts the inner promise, which costs the same two extra steps as in Node. */
async function once(source, name, options = {}) {
  const signal = signalIn(options);
  return new Promise((resolve, reject) => {
    const finish = (settle) => (outcome) => {
      stop();
      settle(outcome);
    };
    const how = { signal, onEvent: finish(resolve), onError: finish(reject), isOnce: true };
    const stop = watch(source, name, how);
  });
}

const asyncIteratorPrototype = Object.getPrototypeOf(
  Object.getPrototypeOf(async function* () {}).prototype,
);

/** An async iterator over the events. A source that gets too far ahead is paused. */
function on(source, name, options = {}) {
  const signal = signalIn(options);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  expectInteger('options.highWaterMark', high, 1);
  expectInteger('options.lowWaterMark', low, 1);
  const [unread, readers, failures] = [new Queue(), new Queue(), []];
  let isPaused = false;
  let hasEnded = false;

  function onEvent(value) {
    if (readers.length > 0) {
      readers.shift().resolve({ value, done: false });
    } else if (unread.push(value) > high && !isPaused) {
      isPaused = true;
      source.pause();
    }
  }
  function onError(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failures.push(error);
    end();
  }
  function end() {
    for (const stop of stops.splice(0)) stop();
    hasEnded = true;
    isPaused = false;
    const done = { value: undefined, done: true };
    while (readers.length > 0) readers.shift().resolve(done);
    return Promise.resolve(done);
  }
  function next() {
    if (unread.length > 0) {
      const value = unread.shift();
      if (isPaused && unread.length < low) {
        source.resume();
        isPaused = false;
      }
      return Promise.resolve({ value, done: false });
    }
    if (failures.length > 0) return Promise.reject(failures.shift());
    if (hasEnded) return end();
    return new Promise((resolve, reject) => readers.push({ resolve, reject }));
  }

  const stops = [watch(source, name, { signal, onEvent, onError })];
  for (const event of options.close ?? []) stops.push(listen(source, event, end));
  return {
    __proto__: asyncIteratorPrototype,
    next,
    return: end,
    throw(error) {
      if (!(error instanceof Error)) {
        throw wrongType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      }
      onError(error);
    },
  };
}

function addAbortListener(signal, listener) {
  if (signal === undefined) throw wrongType('signal', 'an instance of AbortSignal', signal);
  expectSignal('signal', signal);
  expectFunction('listener', listener);
  let stop;
  if (signal.aborted) host.queueMicrotask(() => listener());
  else stop = load('event_target').whenAborted(signal, listener);
  return { __proto__: null, [Symbol.dispose]: () => stop?.() };
}

/**
 * What is kept about `target`, which must be an event target.
 * @param {unknown} target
 */
function recordOf(target, name = 'emitter') {
  const { isEventTarget, record } = load('event_target');
  if (isEventTarget(target)) return record(target);
  throw wrongType(name, 'an instance of EventEmitter or EventTarget', target);
}

function getEventListeners(source, name) {
  if (typeof source.listeners === 'function') return source.listeners(name);
  return Array.from(recordOf(source).lists.get(name)?.inOrder ?? [], (it) => it.callback);
}

function listenerCount(source, name) {
  if (typeof source.listenerCount === 'function') return source.listenerCount(name);
  return getEventListeners(source, name).length;
}

function getMaxListeners(source) {
  if (typeof source?.getMaxListeners === 'function') return source.getMaxListeners();
  return recordOf(source).limit;
}

function setMaxListeners(limit = shared.defaultLimit, ...sources) {
  shared.expectLimit('setMaxListeners', limit);
  if (sources.length === 0) shared.defaultLimit = limit;
  for (const source of sources) {
    if (typeof source.setMaxListeners === 'function') source.setMaxListeners(limit);
    else Object.assign(recordOf(source, 'eventTargets'), { limit, hasWarned: false });
  }
}

const helpers = {
  unhandledError,
  once,
  on,
  addAbortListener,
  getEventListeners,
  listenerCount,
  getMaxListeners,
  setMaxListeners,
};
return lacking(helpers, 'events', 'EventEmitterAsyncResource');
