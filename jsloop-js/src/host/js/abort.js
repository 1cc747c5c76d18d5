// AbortController and AbortSignal.

const { expose, shownAs } = load('define');
const { Event, EventTarget, defineHandler, fire, record, runSteps } = load('event_target');

/** Lets the host's own scripts construct a signal. */
const permit = Symbol('permit');

/**
 * @param {string} name
 * @param {string} message
 */
const failure = (name, message) => new (load('dom_exception').DOMException)(message, name);
const defaultReason = () =>
  failure(
    'AbortError',
    host.isBrowser ? 'signal is aborted without reason' : 'This operation was aborted',
  );

/**
 * @typedef {object} SignalState
 * @property {boolean} isAborted
 * @property {unknown} reason
 * @property {Set<AbortSignal> | null} sources for a signal made by `any`, the plain ones behind it
 * @property {AbortSignal[]} followers
 */

/** @type {WeakMap<AbortSignal, SignalState>} */
const states = new WeakMap();

/** @param {AbortSignal} signal */
function stateOf(signal) {
  if (!states.has(signal)) throw load('errors').wrongThis('AbortSignal');
  return states.get(signal);
}

/**
 * Marks a signal and its followers as aborted, and then gives the steps that tell their listeners.
 * @param {AbortSignal} signal
 * @param {unknown} reason
 */
function* abort(signal, reason) {
  const reached = [signal, ...stateOf(signal).followers].filter((it) => !stateOf(it).isAborted);
  for (const each of reached) Object.assign(stateOf(each), { isAborted: true, reason });
  for (const each of reached) yield* fire(each, new Event('abort'));
}

/** @param {unknown} given */
function signalsIn(given) {
  const { coded, wrongType } = load('errors');
  if (Object(given) !== given || !given[Symbol.iterator]) {
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals can not be converted to sequence.');
  }
  return Array.from(given, (signal, index) => {
    if (!states.has(signal))
      throw wrongType(`signals[${index}]`, 'an instance of AbortSignal', signal);
    return signal;
  });
}

class AbortSignal extends EventTarget {
  constructor(given = undefined) {
    if (given !== permit) throw load('errors').illegalConstructor();
    super();
    states.set(this, { isAborted: false, reason: undefined, sources: null, followers: [] });
    // Many operations may share one signal, so many listeners are no sign of a leak.
    record(this).limit = 0;
  }
  get aborted() {
    return stateOf(this).isAborted;
  }
  get reason() {
    return stateOf(this).reason;
  }
  throwIfAborted() {
    if (stateOf(this).isAborted) throw stateOf(this).reason;
  }
  static abort(reason = defaultReason()) {
    const signal = new AbortSignal(permit);
    Object.assign(stateOf(signal), { isAborted: true, reason });
    return signal;
  }
  static timeout(delay) {
    const signal = new AbortSignal(permit);
    const message = host.isBrowser
      ? 'signal timed out'
      : 'The operation was aborted due to timeout';
    const expire = () => abort(signal, failure('TimeoutError', message));
    const label = 'AbortSignal.timeout';
    if (host.isBrowser) {
      if (!(delay >= 0 && delay < Infinity))
        throw new TypeError(`${label} needs a time of 0 or more`);
      host.timers.start(expire, label, Number(delay), false);
    } else {
      load('errors').expectInteger('delay', delay, 0, 2 ** 32 - 1);
      // It does not keep Node's loop alive.
      const run = Object.defineProperty(() => runSteps(expire()), 'name', { value: label });
      host.timers.setTimeout(run, delay).unref();
    }
    return signal;
  }
  static any(given) {
    const signals = signalsIn(given);
    const early = signals.find((source) => source.aborted);
    if (early) return AbortSignal.abort(early.reason);
    const signal = new AbortSignal(permit);
    const sources = new Set(
      signals.flatMap((source) => [...(stateOf(source).sources ?? [source])]),
    );
    for (const source of sources) stateOf(source).followers.push(signal);
    stateOf(signal).sources = sources;
    return signal;
  }
  [host.custom]() {
    return shownAs(this, ['aborted']);
  }
}
defineHandler(AbortSignal.prototype, 'abort');

class AbortController {
  #signal = new AbortSignal(permit);
  get signal() {
    return this.#signal;
  }
  abort(reason = defaultReason()) {
    runSteps(abort(this.#signal, reason));
  }
  [host.custom]() {
    return shownAs(this, ['signal']);
  }
}

expose(AbortController, AbortSignal);
return { AbortController, AbortSignal };
