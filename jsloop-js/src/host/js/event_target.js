// EventTarget, and with it all that another script needs for events.

const { expose } = load('define');
const events = load('event');
const dispatch = load('dispatch');
const listeners = load('target_listeners');

const { isEvent, stateOf } = events;
const { addListener, findListener, record, removeListener } = listeners;

/** An option for the host's own listeners, which `stopImmediatePropagation` must not hold back. */
const insistent = Symbol('insistent');

/** In a browser, a bare call of `addEventListener` is the window's. */
function targetOf(receiver) {
  const target = receiver ?? (host.isBrowser ? globalThis : null);
  // The page makes its nodes without the constructor.
  if (listeners.isEventTarget(target) || target instanceof EventTarget) return target;
  throw load('errors').wrongThis('EventTarget');
}

/**
 * Whether there is a listener at all.
 * @param {unknown} callback
 */
function isGiven(callback) {
  if (callback == null || Object(callback) === callback) return callback != null;
  throw load('errors').wrongType('listener', 'an instance of EventListener', callback);
}

/** @param {unknown} options an object, or only whether to capture */
function readOptions(options) {
  if (Object(options) === options) return options;
  if (options == null || typeof options === 'boolean' || host.isBrowser)
    return { capture: options };
  throw load('errors').wrongType('options', 'of type object', options);
}

class EventTarget {
  constructor() {
    record(this);
  }
  addEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    if (arguments.length < 2) throw load('errors').missingArguments('type', 'listener');
    const { capture, once, passive, signal, [insistent]: isInsistent } = readOptions(options);
    if (signal !== undefined && load('errors').expectSignal('options.signal', signal).aborted)
      return;
    if (isGiven(callback)) {
      const flags = { capture: !!capture, once: !!once, passive: !!passive, isInsistent };
      const listener = { type: `${type}`, callback, ...flags };
      addListener(target, listener);
      if (signal) whenAborted(signal, () => removeListener(target, listener));
    } else if (!host.isBrowser) {
      const message = `addEventListener called with ${callback} which has no effect.`;
      load('warnings').warn('AddEventListenerArgumentTypeWarning', message, { target, type });
    }
  }
  removeEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    if (arguments.length < 2) throw load('errors').missingArguments('type', 'listener');
    if (!isGiven(callback)) return;
    // Here Node takes no shorthand for `capture`.
    const capture = host.isBrowser ? !!readOptions(options).capture : options?.capture === true;
    removeListener(target, findListener(target, `${type}`, callback, capture));
  }
  dispatchEvent(event) {
    const target = targetOf(this);
    if (arguments.length === 0) throw load('errors').missingArguments('event');
    if (!isEvent(event)) throw load('errors').wrongType('event', 'an instance of Event', event);
    if (stateOf(event).path.length > 0) throw alreadyDispatched(event);
    if (host.isBrowser) stateOf(event).isTrusted = false;
    return dispatch.runSteps(dispatch.steps(target, event));
  }
  [host.custom](depth) {
    if (host.isBrowser) return this;
    return depth < 0 ? this.constructor.name : `${this.constructor.name} {}`;
  }
}
expose(EventTarget);

/** @param {Event} event */
function alreadyDispatched({ type }) {
  if (!host.isBrowser) {
    const message = `The event "${type}" is already being dispatched`;
    return load('errors').coded(Error, 'ERR_EVENT_RECURSION', message);
  }
  return new (load('dom_exception').DOMException)(
    "Failed to execute 'dispatchEvent' on 'EventTarget': The event is already being dispatched.",
    'InvalidStateError',
  );
}

/**
 * Has the host call `callback` when `signal` is aborted, and gives the function that cancels that.
 * @param {AbortSignal} signal
 * @param {Function} callback
 */
function whenAborted(signal, callback) {
  signal.addEventListener('abort', callback, { once: true, [insistent]: true });
  return () => signal.removeEventListener('abort', callback);
}

/** In a browser, a handler cancels its event by returning false. */
function callHandler(handler, target, event) {
  const result = handler.call(target, event);
  if (host.isBrowser && result === false) event.preventDefault();
  return result;
}

/**
 * Adds a property such as `onabort`, whose function takes its turn among the listeners from when
 * the property was first set.
 * @param {object} holder
 * @param {string} type
 * @param {(handler: Function, target: EventTarget, event: Event) => unknown} adapt calls it
 */
function defineHandler(holder, type, adapt = callHandler) {
  function get() {
    return record(this ?? globalThis).handlers.get(type)?.value ?? null;
  }
  function set(value) {
    const target = this ?? globalThis;
    const { handlers } = record(target);
    const slot = handlers.get(type) ?? { listener: { type, capture: false } };
    slot.value = value;
    slot.listener.callback ??= (event) =>
      typeof slot.value === 'function' ? adapt(slot.value, target, event) : undefined;
    if (host.isBrowser && typeof value !== 'function') {
      handlers.delete(type);
      removeListener(target, slot.listener);
    } else if (handlers.has(type)) {
      listeners.announce(target, type);
    } else {
      handlers.set(type, slot);
      addListener(target, slot.listener);
    }
  }
  Object.defineProperty(holder, `on${type}`, { get, set, enumerable: true, configurable: true });
}

return { ...events, ...dispatch, ...listeners, EventTarget, defineHandler, insistent, whenAborted };
