// EventEmitter, which is the `events` module. Emitting is an ordinary synchronous call, so nothing
// here touches the loop. The fields are Node's, since programs print them and packages read them.

const { hide, lazy, words } = load('define');
const shared = load('listeners');

const shapeMode = Symbol('shapeMode');
const captures = Symbol('kCapture');
const errorMonitor = Symbol('events.errorMonitor');
const rejectionHandler = Symbol.for('nodejs.rejection');

/**
 * A function, not a class: older code inherits with `EventEmitter.call(this)`.
 * @param {{ captureRejections?: boolean }} [options]
 */
function EventEmitter(options) {
  EventEmitter.init.call(this, options);
}

function init(options) {
  const hasListeners = this._events && this._events !== Object.getPrototypeOf(this)._events;
  if (!hasListeners) {
    this._events = Object.create(null);
    this._eventsCount = 0;
  }
  this._maxListeners ||= undefined;
  this[shapeMode] = Boolean(hasListeners);
  this[captures] = options?.captureRejections
    ? load('errors').expectBoolean('options.captureRejections', options.captureRejections)
    : EventEmitter.prototype[captures];
}

/**
 * A lone listener is stored bare.
 * @param {EventEmitter} emitter
 * @param {PropertyKey} name
 * @returns {Function[]}
 */
function stored(emitter, name) {
  const found = emitter._events?.[name];
  if (found === undefined) return [];
  return typeof found === 'function' ? [found] : found;
}

/**
 * @param {EventEmitter} emitter
 * @param {PropertyKey} name
 * @param {Function[]} listeners
 */
function store(emitter, name, listeners) {
  if (emitter._events === undefined) {
    emitter._events = Object.create(null);
    emitter._eventsCount = 0;
  }
  emitter._eventsCount +=
    Number(listeners.length > 0) - Number(emitter._events[name] !== undefined);
  if (listeners.length === 0) delete emitter._events[name];
  else emitter._events[name] = listeners.length === 1 ? listeners[0] : listeners;
  emitter[shared.listenersChanged]?.(name, listeners.length);
}

/** @param {unknown} listener */
function check(listener) {
  if (typeof listener !== 'function') load('errors').expectFunction('listener', listener);
}

/** The program's own function, for a listener that `once` has wrapped. */
const unwrapped = (listener) => listener.listener ?? listener;
const limitOf = (emitter) => emitter._maxListeners ?? shared.defaultLimit;

/**
 * @param {EventEmitter} emitter
 * @param {PropertyKey} name
 * @param {Function} listener
 * @param {'push' | 'unshift'} end
 */
function add(emitter, name, listener, end) {
  check(listener);
  if (emitter._events?.newListener) emitter.emit('newListener', name, unwrapped(listener));
  const listeners = stored(emitter, name);
  listeners[end](listener);
  store(emitter, name, listeners);
  const [count, limit] = [listeners.length, limitOf(emitter)];
  if (limit > 0 && count > Math.max(limit, 1) && !listeners.warned) {
    listeners.warned = true;
    load('warnings').warnOfLeak({ emitter, type: name, count }, limit);
  }
  return emitter;
}

/**
 * @param {EventEmitter} emitter
 * @param {PropertyKey} name
 * @param {Function} listener
 */
function onlyOnce(emitter, name, listener) {
  check(listener);
  let hasFired = false;
  function onceWrapper(...args) {
    if (hasFired) return undefined;
    emitter.removeListener(name, bound);
    hasFired = true;
    return listener.apply(emitter, args);
  }
  const bound = onceWrapper.bind();
  bound.listener = listener;
  return bound;
}

const methods = {
  setMaxListeners(limit) {
    this._maxListeners = shared.expectLimit('setMaxListeners', limit);
    return this;
  },
  getMaxListeners() {
    return limitOf(this);
  },
  emit(name, ...args) {
    if (name === 'error') {
      if (this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
      if (!this._events?.error) throw load('events_helpers').unhandledError(args[0]);
    }
    // A copy, so that changes made by a listener count from the next emit.
    const found = this._events?.[name];
    const listeners = typeof found === 'function' ? [found] : (found?.slice() ?? []);
    for (let index = 0; index < listeners.length; index++) {
      const result = listeners[index].apply(this, args);
      if (result != null && this[captures]) captureRejection(this, result, name, args);
    }
    return listeners.length > 0;
  },
  addListener(name, listener) {
    return add(this, name, listener, 'push');
  },
  prependListener(name, listener) {
    return add(this, name, listener, 'unshift');
  },
  once(name, listener) {
    this.on(name, onlyOnce(this, name, listener));
    return this;
  },
  prependOnceListener(name, listener) {
    this.prependListener(name, onlyOnce(this, name, listener));
    return this;
  },
  removeListener(name, listener) {
    check(listener);
    const listeners = stored(this, name);
    // A wrapper of `once` is there only once, and usually first, which spares a slow search.
    const index =
      listeners[0] === listener && listener.listener
        ? 0
        : listeners.findLastIndex((it) => it === listener || it.listener === listener);
    if (index < 0) return this;
    const reported = listeners.length === 1 ? unwrapped(listeners[0]) : listener;
    listeners.splice(index, 1);
    store(this, name, listeners);
    if (this._events.removeListener) this.emit('removeListener', name, reported);
    return this;
  },
  removeAllListeners(name) {
    if (arguments.length === 0) {
      // Those who listen for removals hear of all the others first.
      const others = Reflect.ownKeys(this._events ?? {}).filter((it) => it !== 'removeListener');
      for (const each of [...others, 'removeListener']) methods.removeAllListeners.call(this, each);
    } else if (this._events?.removeListener) {
      for (const listener of stored(this, name).toReversed()) this.removeListener(name, listener);
    } else if (this._events) {
      store(this, name, []);
    }
    return this;
  },
  listeners(name) {
    return stored(this, name).map(unwrapped);
  },
  rawListeners(name) {
    return stored(this, name).slice();
  },
  listenerCount(name, listener) {
    const all = stored(this, name);
    if (listener == null) return all.length;
    return all.filter((it) => it === listener || it.listener === listener).length;
  },
  eventNames() {
    return this._eventsCount > 0 ? Reflect.ownKeys(this._events) : [];
  },
};
const fields = { _events: undefined, _eventsCount: 0, _maxListeners: undefined };
const aliases = { on: methods.addListener, off: methods.removeListener };
hide(Object.assign(EventEmitter.prototype, fields, methods, aliases), captures, false);

/**
 * With `captureRejections`, an async listener's rejection becomes an `error` event.
 * @param {EventEmitter} emitter
 * @param {unknown} result
 * @param {PropertyKey} name
 * @param {unknown[]} args
 */
function captureRejection(emitter, result, name, args) {
  function report(error) {
    if (typeof emitter[rejectionHandler] === 'function') {
      emitter[rejectionHandler](error, name, ...args);
      return;
    }
    // Or an `error` listener that rejects would be called for ever.
    emitter[captures] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[captures] = true;
    }
  }
  try {
    const { then } = result;
    if (typeof then !== 'function') return;
    then.call(result, undefined, (error) => host.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

const statics = {
  EventEmitter,
  usingDomains: false,
  captureRejectionSymbol: rejectionHandler,
  get captureRejections() {
    return EventEmitter.prototype[captures];
  },
  set captureRejections(value) {
    load('errors').expectBoolean('EventEmitter.captureRejections', value);
    EventEmitter.prototype[captures] = value;
  },
  errorMonitor,
  get defaultMaxListeners() {
    return shared.defaultLimit;
  },
  set defaultMaxListeners(limit) {
    shared.defaultLimit = shared.expectLimit('defaultMaxListeners', limit);
  },
  init,
};
const HELPERS = `addAbortListener once on getEventListeners getMaxListeners listenerCount
  setMaxListeners EventEmitterAsyncResource`;
for (const name of words(HELPERS)) {
  lazy(EventEmitter, { [name]: () => load('events_helpers')[name] });
}
return Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors(statics));
