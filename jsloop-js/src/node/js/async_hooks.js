// AsyncLocalStorage. The engine carries one value, the context, from the code that queues a callback
// or attaches a handler to the code that runs later. Here that value is a map from each storage to
// its store, and is replaced, never changed, so that work which has captured it is not affected.

const { expectFunction, expectObject, expectString } = load('errors');
const { lacking } = load('define');

/** @typedef {Map<AsyncLocalStorage, unknown> | undefined} Context */

/**
 * Calls `callback` in `context`, and then puts back the context that was there.
 * @param {Context} context
 * @param {Function} callback
 * @param {unknown} self
 * @param {unknown[]} args
 */
function within(context, callback, self, args) {
  const outer = host.asyncContext();
  host.setAsyncContext(context);
  try {
    return Reflect.apply(callback, self, args);
  } finally {
    host.setAsyncContext(outer);
  }
}

/** Remembers the context in which it was made. */
class AsyncResource {
  /** @type {Context} */
  #context = host.asyncContext();

  /** @param {string} type */
  constructor(type) {
    expectString('type', type);
  }

  /**
   * @param {Function} fn
   * @param {unknown} self
   * @param {unknown[]} args
   */
  runInAsyncScope(fn, self, ...args) {
    return within(this.#context, fn, self, args);
  }

  /**
   * @param {Function} fn
   * @param {unknown} [self]
   */
  bind(fn, self) {
    expectFunction('fn', fn);
    const context = this.#context;
    /** @this {unknown} */
    function bound(/** @type {unknown[]} */ ...args) {
      return within(context, fn, self === undefined ? this : self, args);
    }
    return Object.defineProperty(bound, 'length', { value: fn.length });
  }

  emitDestroy() {
    return this;
  }

  /**
   * @param {Function} fn
   * @param {string} [type]
   * @param {unknown} [self]
   */
  static bind(fn, type, self) {
    return new AsyncResource(type || 'bound').bind(fn, self);
  }
}

class AsyncLocalStorage {
  #options;

  /** @param {{ defaultValue?: unknown, name?: string }} options */
  constructor(options = {}) {
    expectObject('options', options);
    this.#options = { ...options };
  }

  /** @param {Function} fn */
  static bind(fn) {
    return AsyncResource.bind(fn);
  }

  static snapshot() {
    return AsyncResource.bind((/** @type {Function} */ fn, /** @type {unknown[]} */ ...args) =>
      fn(...args),
    );
  }

  get name() {
    return `${this.#options.name ?? ''}`;
  }

  getStore() {
    const context = host.asyncContext();
    return context?.has(this) ? context.get(this) : this.#options.defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    host.setAsyncContext(new Map(host.asyncContext()).set(this, store));
  }

  /**
   * @param {unknown} store
   * @param {Function} fn
   * @param {unknown[]} args
   */
  run(store, fn, ...args) {
    const outer = this.getStore();
    // Only this storage is put back: what `fn` enters in another one stays.
    this.enterWith(store);
    try {
      return Reflect.apply(fn, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  /**
   * @param {Function} fn
   * @param {unknown[]} args
   */
  exit(fn, ...args) {
    return this.run(undefined, fn, ...args);
  }

  /** The one change in place: work that already shares this context loses the store too. */
  disable() {
    host.asyncContext()?.delete(this);
  }
}

lacking(AsyncResource.prototype, 'AsyncResource', 'asyncId triggerAsyncId');
return lacking(
  { AsyncLocalStorage, AsyncResource },
  'async_hooks',
  'createHook executionAsyncId executionAsyncResource triggerAsyncId',
);
