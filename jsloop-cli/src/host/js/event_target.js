// Event and EventTarget. Only `fire`, for events that come from the host, involves the loop.

// What a dispatch changes on an event, kept out of the program's sight.
let progress;

class Event {
  #type;
  #init;
  #timeStamp = host.now();
  #progress = {
    target: null,
    currentTarget: null,
    prevented: false,
    stopped: false,
    trusted: false,
  };
  static {
    progress = (event) => event.#progress;
  }
  constructor(type, init = {}) {
    if (arguments.length === 0) throw new TypeError('The "type" argument must be specified');
    this.#type = String(type);
    this.#init = { ...init };
  }
  get type() {
    return this.#type;
  }
  get timeStamp() {
    return this.#timeStamp;
  }
  get bubbles() {
    return Boolean(this.#init.bubbles);
  }
  get cancelable() {
    return Boolean(this.#init.cancelable);
  }
  get composed() {
    return Boolean(this.#init.composed);
  }
  get target() {
    return this.#progress.target;
  }
  get currentTarget() {
    return this.#progress.currentTarget;
  }
  get eventPhase() {
    return this.currentTarget ? 2 : 0;
  }
  get defaultPrevented() {
    return this.#progress.prevented;
  }
  get isTrusted() {
    return this.#progress.trusted;
  }
  preventDefault() {
    this.#progress.prevented = this.cancelable;
  }
  stopPropagation() {
    this.#progress.confined = true;
  }
  stopImmediatePropagation() {
    this.#progress.stopped = true;
  }
  [host.custom]() {
    return host.shownAs(this, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
  }
}

// A subclass of Event whose extra fields come from its options.
function eventClass(name, defaults) {
  const made = {
    [name]: class extends Event {
      constructor(type, init = {}) {
        super(type, init);
        for (const key of Object.keys(defaults)) {
          Object.defineProperty(this, key, { value: key in init ? init[key] : defaults[key] });
        }
      }
    },
  }[name];
  host.tag(made);
  return made;
}

// For each target: its listeners by event type, its `onX` handlers, and the target above it.
const records = new WeakMap();

function record(target = globalThis) {
  if (!records.has(target))
    records.set(target, { listeners: new Map(), handlers: {}, parent: null });
  return records.get(target);
}

const listenersOf = (target, type) => record(target).listeners.get(String(type)) ?? [];
const captures = (options) => Boolean(typeof options === 'object' ? options?.capture : options);

function find(target, type, callback, options) {
  return listenersOf(target, type).find(
    (it) => it.callback === callback && it.capture === captures(options),
  );
}

function remove(target, type, listener) {
  listener.removed = true;
  record(target).listeners.set(
    String(type),
    listenersOf(target, type).filter((it) => it !== listener),
  );
}

class EventTarget {
  addEventListener(type, callback, options) {
    const signal = options?.signal;
    if (callback == null || signal?.aborted || find(this, type, callback, options)) return;
    const listener = {
      callback,
      capture: captures(options),
      once: Boolean(options?.once),
      removed: false,
    };
    record(this).listeners.set(String(type), [...listenersOf(this, type), listener]);
    signal?.addEventListener('abort', () => remove(this, type, listener));
  }
  removeEventListener(type, callback, options) {
    const listener = find(this, type, callback, options);
    if (listener) remove(this, type, listener);
  }
  dispatchEvent(event) {
    if (!(event instanceof Event)) throw host.wrongType('event', 'an instance of Event', event);
    for (const step of calls(this ?? globalThis, event)) step();
    return !event.defaultPrevented;
  }
}

// One function for each listener that `event` reaches, found only once the one before has run.
function* calls(target, event) {
  const state = progress(event);
  Object.assign(state, { target, stopped: false, confined: false });
  for (const [stop, capture] of route(target, event)) {
    state.currentTarget = stop;
    for (const listener of listenersOf(stop, event.type)) {
      if (listener.removed || state.stopped || (host.isBrowser && listener.capture !== capture))
        continue;
      if (listener.once) remove(stop, event.type, listener);
      yield () => invoke(listener.callback, stop, event);
    }
    if (state.stopped || state.confined) break;
  }
  state.currentTarget = null;
}

// In a browser an event travels down to its target, and then perhaps back up.
function route(target, event) {
  if (!host.isBrowser) return [[target, false]];
  const path = [];
  for (let stop = target; stop; stop = record(stop).parent) path.push(stop);
  const down = path.toReversed().map((stop) => [stop, true]);
  return down.concat((event.bubbles ? path : [target]).map((stop) => [stop, false]));
}

// A listener's error spares the other listeners. Node raises it from a tick, a browser at once.
function invoke(callback, target, event) {
  const rethrow = (error) =>
    host.nextTick(() => {
      throw error;
    });
  try {
    const result =
      typeof callback === 'function' ? callback.call(target, event) : callback.handleEvent(event);
    if (!host.isBrowser && typeof result?.then === 'function') result.then(undefined, rethrow);
  } catch (error) {
    host.caught(error);
    if (host.isBrowser) load('window').reportError(error);
    else rethrow(error);
  }
}

// The steps of a dispatch by the host. A host callback that returns them has them run one by one,
// so that a browser's microtasks can run in between.
function fire(target, event) {
  progress(event).trusted = true;
  return calls(target, event);
}

// Adds a property such as `onabort`, whose function takes its turn from when it was first set.
function defineHandler(
  holder,
  type,
  adapt = (handler, target, event) => handler.call(target, event),
) {
  Object.defineProperty(holder, `on${type}`, {
    configurable: true,
    get() {
      return record(this).handlers[type] ?? null;
    },
    set(handler) {
      const { handlers } = record(this);
      const isFirst = !(type in handlers);
      handlers[type] = typeof handler === 'function' ? handler : null;
      if (isFirst)
        this.addEventListener(
          type,
          (event) => handlers[type] && adapt(handlers[type], this, event),
        );
      this[handlerSet]?.(type, handlers[type]);
    },
  });
}
const handlerSet = Symbol('handlerSet');

function setParent(target, parent) {
  record(target).parent = parent;
}

const CustomEvent = eventClass('CustomEvent', { detail: null });

host.tag(Event);
return {
  Event,
  CustomEvent,
  EventTarget,
  eventClass,
  defineHandler,
  handlerSet,
  fire,
  listenersOf,
  setParent,
};
