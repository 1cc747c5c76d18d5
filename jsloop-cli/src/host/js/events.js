// The `events` module. Emitting is an ordinary synchronous call, so nothing here touches the loop.

const shapeMode = Symbol('shapeMode');
const kCapture = Symbol('kCapture');
const errorMonitor = Symbol('events.errorMonitor');
const warned = new WeakSet();

// A function, not a class: older code inherits with `EventEmitter.call(this)`.
function EventEmitter(options) {
  this._events = Object.create(null);
  this._eventsCount = 0;
  this._maxListeners = undefined;
  this[shapeMode] = false;
  this[kCapture] = Boolean(options?.captureRejections);
}

// A lone listener is stored bare, which shows when an emitter is printed.
function stored(emitter, name) {
  const found = emitter._events?.[name];
  if (found === undefined) return [];
  return typeof found === 'function' ? [found] : found;
}

function store(emitter, name, listeners) {
  emitter._events ??= Object.create(null);
  const change = Number(listeners.length > 0) - Number(emitter._events[name] !== undefined);
  emitter._eventsCount = (emitter._eventsCount ?? 0) + change;
  if (listeners.length === 0) delete emitter._events[name];
  else emitter._events[name] = listeners.length === 1 ? listeners[0] : listeners;
}

const unwrapped = (listener) => listener.listener ?? listener;

function add(emitter, name, listener, end) {
  host.expectFunction('listener', listener);
  if (emitter._events?.newListener) emitter.emit('newListener', name, unwrapped(listener));
  const listeners = stored(emitter, name);
  listeners[end](listener);
  store(emitter, name, listeners);
  const most = emitter.getMaxListeners();
  if (most > 0 && listeners.length > most && !warned.has(listeners)) {
    warned.add(listeners);
    load('process').emitWarning(
      `Possible EventEmitter memory leak detected. ${listeners.length} ${String(name)} listeners ` +
        `added to [${emitter.constructor.name}]. MaxListeners is ${most}. ` +
        'Use emitter.setMaxListeners() to increase limit',
      'MaxListenersExceededWarning',
    );
  }
  return emitter;
}

function onlyOnce(emitter, name, listener) {
  host.expectFunction('listener', listener);
  let fired = false;
  function onceWrapper(...args) {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(name, bound);
    return listener.apply(emitter, args);
  }
  const bound = onceWrapper.bind();
  bound.listener = listener;
  return bound;
}

function unhandled(error) {
  if (error instanceof Error) return error;
  const message = `Unhandled error. (${host.inspect(error)})`;
  return Object.assign(new Error(message), { code: 'ERR_UNHANDLED_ERROR', context: error });
}

function captureRejection(emitter, result, name, args) {
  result.then(undefined, (error) =>
    host.nextTick(() => {
      const handler = emitter[EventEmitter.captureRejectionSymbol];
      if (handler) handler.call(emitter, error, name, ...args);
      else emitter.emit('error', error);
    }),
  );
}

const methods = {
  addListener(name, listener) {
    return add(this, name, listener, 'push');
  },
  prependListener(name, listener) {
    return add(this, name, listener, 'unshift');
  },
  once(name, listener) {
    return this.on(name, onlyOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, onlyOnce(this, name, listener));
  },
  removeListener(name, listener) {
    host.expectFunction('listener', listener);
    const listeners = stored(this, name);
    const index = listeners.findLastIndex((it) => it === listener || it.listener === listener);
    if (index < 0) return this;
    listeners.splice(index, 1);
    store(this, name, listeners);
    if (this._events.removeListener) this.emit('removeListener', name, unwrapped(listener));
    return this;
  },
  removeAllListeners(...names) {
    const last = (name) => Number(name === 'removeListener');
    for (const name of names.length > 0
      ? names
      : this.eventNames().sort((a, b) => last(a) - last(b))) {
      for (const listener of stored(this, name).toReversed()) this.removeListener(name, listener);
    }
    return this;
  },
  emit(name, ...args) {
    if (name === 'error') this.emit(errorMonitor, ...args);
    // A copy, so that changes made by a listener count from the next emit.
    const listeners = stored(this, name).slice();
    if (name === 'error' && listeners.length === 0) throw unhandled(args[0]);
    for (let index = 0; index < listeners.length; index++) {
      const result = listeners[index].apply(this, args);
      if (this[kCapture] && name !== 'error' && typeof result?.then === 'function') {
        captureRejection(this, result, name, args);
      }
    }
    return listeners.length > 0;
  },
  listeners(name) {
    return stored(this, name).map(unwrapped);
  },
  rawListeners(name) {
    return stored(this, name).slice();
  },
  listenerCount(name, listener) {
    return stored(this, name).filter((it) => !listener || unwrapped(it) === listener).length;
  },
  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },
  setMaxListeners(most) {
    this._maxListeners = most;
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
};
Object.assign(EventEmitter.prototype, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});

// Listens to an emitter or an EventTarget until `stop` is called, for errors and an abort as well.
function watch(source, name, signal, onValue, onError) {
  const stops = [];
  function listen(target, event, listener) {
    const [on, off] = target.on
      ? ['on', 'removeListener']
      : ['addEventListener', 'removeEventListener'];
    target[on](event, listener);
    stops.push(() => target[off](event, listener));
  }
  listen(source, name, (...args) => onValue(args));
  if (name !== 'error' && source.on) listen(source, 'error', onError);
  if (signal) listen(signal, 'abort', () => onError(load('errors').aborted(signal)));
  return () => stops.splice(0).forEach((stop) => stop());
}

// Being async, it adopts the inner promise, which costs the same two extra steps as in Node.
async function once(source, name, { signal } = {}) {
  if (signal?.aborted) throw load('errors').aborted(signal);
  return new Promise((resolve, reject) => {
    const finish = (settle) => (outcome) => {
      stop();
      settle(outcome);
    };
    const stop = watch(source, name, signal, finish(resolve), finish(reject));
  });
}

function on(source, name, { signal, close = [] } = {}) {
  if (signal?.aborted) throw load('errors').aborted(signal);
  const unread = [];
  const readers = [];
  const failures = [];
  let ended = false;
  function end() {
    stop();
    ended = true;
    const done = { value: undefined, done: true };
    for (const reader of readers.splice(0)) reader.resolve(done);
    return Promise.resolve(done);
  }
  function deliver(value) {
    if (readers.length > 0) readers.shift().resolve({ value, done: false });
    else unread.push(value);
  }
  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failures.push(error);
    end();
  }
  const stop = watch(source, name, signal, deliver, fail);
  for (const event of close) source.once(event, end);
  return {
    next() {
      if (unread.length > 0) return Promise.resolve({ value: unread.shift(), done: false });
      if (failures.length > 0) return Promise.reject(failures.shift());
      if (ended) return end();
      return new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: end,
    throw: fail,
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

Object.assign(EventEmitter, {
  EventEmitter,
  once,
  on,
  errorMonitor,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  defaultMaxListeners: 10,
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  getEventListeners: (emitter, name) => emitter.listeners(name),
  setMaxListeners: (most, ...emitters) => emitters.forEach((it) => it.setMaxListeners?.(most)),
});
return host.lacking(EventEmitter, 'events', 'addAbortListener EventEmitterAsyncResource');
