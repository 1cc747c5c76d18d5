// Node's timers, and the objects that stand for them. The loop keeps the real queues, and knows
// each timer by its number. The fields are Node's, since programs print them.

const LONGEST = 2 ** 31 - 1;
const refed = Symbol('refed');
const hasPrimitive = Symbol('kHasPrimitive');
const asyncId = Symbol('asyncId');
const triggerId = Symbol('triggerId');
const contextFrame = Symbol('kAsyncContextFrame');

// In Node the script itself is number 1.
let lastNumber = 1;
/** The waiting timeouts that have been turned into numbers. @type {Map<string, Timeout>} */
const numbered = new Map();

/** @param {Timeout | Immediate} handle */
function number(handle) {
  handle[asyncId] = ++lastNumber;
  handle[triggerId] = 1;
  handle[contextFrame] = undefined;
}

/**
 * Says whether a handle keeps the loop alive. An immediate that is over has `null` there for good.
 * @param {Timeout | Immediate} handle
 * @param {boolean} keepsAlive
 */
function reference(handle, keepsAlive) {
  if (typeof handle[refed] !== 'boolean') return handle;
  handle[refed] = keepsAlive;
  host.refTimer(handle[asyncId], keepsAlive);
  return handle;
}

/** Node links the timers of one duration in a list. Ours print as if each were alone in its own. */
const list = new (class TimersList {
  msecs = 0;
})();

class Timeout {
  /**
   * @param {Function} callback
   * @param {number} delay
   * @param {unknown[] | undefined} args
   * @param {boolean} repeats
   */
  constructor(callback, delay, args, repeats) {
    this._idleTimeout = delay;
    this._idlePrev = null;
    this._idleNext = null;
    this._idleStart = null;
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? delay : null;
    this._destroyed = false;
    this[refed] = true;
    this[hasPrimitive] = false;
    number(this);
  }
  refresh() {
    if (!(this._idleTimeout >= 0)) return this;
    if (host.refreshTimer(this[asyncId])) this._idleStart = host.loopTime();
    else start(this);
    return this;
  }
  unref() {
    return reference(this, false);
  }
  ref() {
    return reference(this, true);
  }
  hasRef() {
    return this[refed];
  }
  close() {
    clearTimeout(this);
    return this;
  }
  [Symbol.dispose]() {
    clearTimeout(this);
  }
  [Symbol.toPrimitive]() {
    this[hasPrimitive] = true;
    numbered.set(String(this[asyncId]), this);
    return this[asyncId];
  }
  [host.custom](_, options) {
    return host.inspect(this, { ...options, depth: 0, customInspect: false });
  }
}

/**
 * @param {Timeout} timeout
 * @param {number} asked the delay as the program gave it, so that the loop can explain its rounding
 */
function start(timeout, asked = timeout._idleTimeout) {
  const { _repeat: period, _onTimeout: callback } = timeout;
  timeout._idlePrev = timeout._idleNext = list;
  timeout._idleStart = host.loopTime();
  timeout._destroyed = false;
  host.startTimer(timeout[asyncId], () => run(timeout, period), callback, asked, Boolean(period));
  if (!timeout[refed]) timeout.unref();
  return timeout;
}

/**
 * @param {Timeout} timeout
 * @param {number | null} period what the loop was told
 */
function run(timeout, period) {
  if (!period) timeout._idlePrev = timeout._idleNext = null;
  try {
    if (timeout._onTimeout) Reflect.apply(timeout._onTimeout, timeout, timeout._timerArgs ?? []);
  } finally {
    // Old packages stop an interval, or change its period, by writing to these fields.
    const repeats = timeout._repeat && timeout._onTimeout && timeout._idleTimeout !== -1;
    if (!repeats && (period || !timeout._idleNext)) {
      destroy(timeout);
    } else if (repeats && timeout._repeat !== period) {
      host.stopTimer(timeout[asyncId]);
      timeout._idleTimeout = timeout._repeat;
      start(timeout);
    }
  }
}

/** @param {Timeout} timeout */
function destroy(timeout) {
  if (timeout._idleNext) host.stopTimer(timeout[asyncId]);
  if (timeout[hasPrimitive]) numbered.delete(String(timeout[asyncId]));
  timeout._idlePrev = timeout._idleNext = null;
  timeout._destroyed = true;
}

class Immediate {
  /**
   * @param {Function} callback
   * @param {unknown[] | undefined} args
   */
  constructor(callback, args) {
    this._idleNext = null;
    this._idlePrev = null;
    this._onImmediate = callback;
    this._argv = args;
    this._destroyed = false;
    this[refed] = true;
    number(this);
    host.startImmediate(this[asyncId], () => this.#run(), callback);
  }
  #run() {
    this._destroyed = true;
    this[refed] = null;
    try {
      Reflect.apply(this._onImmediate, this, this._argv ?? []);
    } finally {
      this._onImmediate = null;
    }
  }
  ref() {
    return reference(this, true);
  }
  unref() {
    return reference(this, false);
  }
  hasRef() {
    return Boolean(this[refed]);
  }
  [Symbol.dispose]() {
    clearImmediate(this);
  }
}

/** @param {unknown} callback */
function checked(callback) {
  return typeof callback === 'function'
    ? callback
    : load('errors').expectFunction('callback', callback);
}

/**
 * The delay that Node uses. One that is too short, too long or no number becomes 1.
 * @param {number} delay
 */
function duration(delay) {
  if (delay >= 1 && delay <= LONGEST) return delay;
  if (!(delay >= 0 && delay < 1)) load('warnings').warnOfDelay(delay);
  return 1;
}

/** @param {unknown[]} args */
const ifAny = (args) => (args.length > 0 ? args : undefined);

/**
 * @param {unknown} callback
 * @param {unknown} delay
 * @param {unknown[]} args
 * @param {boolean} repeats
 */
function setTimer(callback, delay, args, repeats) {
  checked(callback);
  const asked = delay * 1;
  const used = delay === undefined ? 1 : duration(asked);
  return start(new Timeout(callback, used, ifAny(args), repeats), asked);
}

function setTimeout(callback, delay, ...args) {
  return setTimer(callback, delay, args, false);
}

function setInterval(callback, delay, ...args) {
  return setTimer(callback, delay, args, true);
}

function setImmediate(callback, ...args) {
  return new Immediate(checked(callback), ifAny(args));
}

/** @param {Timeout | number | string} given anything else is ignored */
function clearTimeout(given) {
  const isNumber = typeof given === 'number' || typeof given === 'string';
  const timeout = isNumber ? numbered.get(String(given)) : given;
  if (!timeout?._onTimeout) return;
  timeout._onTimeout = null;
  if (timeout._destroyed) return;
  destroy(timeout);
  timeout._idleTimeout = -1;
}

/** @param {Timeout | number | string} given */
function clearInterval(given) {
  clearTimeout(given);
}

/** @param {Immediate} immediate anything else is ignored */
function clearImmediate(immediate) {
  if (!immediate?._onImmediate || immediate._destroyed) return;
  host.stopTimer(immediate[asyncId]);
  immediate._destroyed = true;
  immediate._onImmediate = immediate[refed] = null;
}

for (const set of [setTimeout, setImmediate]) {
  Object.defineProperty(set, Symbol.for('nodejs.util.promisify.custom'), {
    get: () => load('timers_promises')[set.name],
    enumerable: true,
  });
}

return {
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  setInterval,
  clearInterval,
  get promises() {
    return load('timers_promises');
  },
};
