// The hook that the engine calls for each error. It gives the error V8's message and `stack`, and
// remembers where it was made. The program gets an `Error.prepareStackTrace` of its own.

/** @typedef {{ name: string, file: string, line: number, column: number, script: number, offset: number }} Frame */

/** @param {any} kit */
(kit) => {
  const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, trace } = kit;
  /** @type {any} */
  const Error = globalThis.Error;
  const { captureStackTrace, isError } = Error;
  const { toString } = Error.prototype;

  /** The prototypes of the errors that the engine throws. */
  const kinds = [TypeError, RangeError, ReferenceError, SyntaxError, URIError, AggregateError].map((it) => it.prototype);
  const { includes } = Array.prototype;
  const { setPrototypeOf } = Reflect;
  // V8 has no such class. The engine uses it, so that it cannot be caught, where V8 has a RangeError.
  const internal = /** @type {any} */ (globalThis).InternalError.prototype;
  delete (/** @type {any} */ (globalThis).InternalError);

  /** Stands for a `stack` that nobody has read yet. */
  const UNREAD = {};

  /** An object with a `stack`. Node writes that when it is first read, and a browser at once. */
  class Traced extends kit.Stamp {
    /** @type {Frame | undefined} */ #origin;
    /** @type {Frame[]} */ #frames = [];
    /** @type {unknown} */ #stack;

    static has = (/** @type {object} */ error) => #origin in error;
    static origin = (/** @type {object} */ error) => (#origin in error ? error.#origin : undefined);

    /**
     * @param {any} error
     * @param {Frame[]} frames
     * @param {string} [message] In V8 this comes after `stack` among an error's properties.
     */
    static capture(error, frames, message) {
      const traced = #origin in error ? error : new Traced(error);
      traced.#origin ??= frames[0];
      const limit = Error.stackTraceLimit;
      if (frames.length > limit) frames.length = limit > 0 ? limit >>> 0 : 0;
      traced.#frames = frames;
      traced.#stack = typeof limit === 'number' ? UNREAD : undefined;
      if (message !== undefined) delete error.message;
      defineProperty(error, 'stack', Traced.property);
      if (message !== undefined) hide(error, 'message', message);
      if (kit.isBrowser) void error.stack;
    }

    static property = {
      __proto__: null,
      configurable: true,
      /** @this {any} */
      get() {
        let owner = this;
        while (kit.isObject(owner) && !(#origin in owner)) owner = getPrototypeOf(owner);
        // When the stack overflows there is no room to call the hook.
        if (!kit.isObject(owner)) return isError(this) ? format(this, []) : undefined;
        if (owner.#stack === UNREAD) {
          owner.#stack = undefined;
          owner.#stack = format(owner, owner.#frames);
        }
        return owner.#stack;
      },
      /**
       * @this {any}
       * @param {unknown} value
       */
      set(value) {
        if (#origin in this) this.#stack = value;
        else defineProperty(this, 'stack', { value, writable: true, configurable: true, enumerable: !isError(this) });
      },
    };
  }
  kit.capture = Traced.capture;
  kit.origin = Traced.origin;
  kit.isTraced = Traced.has;

  kit.keptIsIterable = () => {
    let link = kit.kept();
    if (typeof link === 'string') return true;
    for (; kit.isObject(link) && !kit.isProxy(link); link = getPrototypeOf(link)) {
      if (getOwnPropertyDescriptor(link, kit.iterator)) return true;
    }
    return false;
  };

  /**
   * @param {object} object
   * @param {string} key
   * @param {unknown} value
   */
  const hide = (object, key, value) => defineProperty(object, key, { __proto__: null, value, writable: true, configurable: true });

  /** @param {Frame} frame */
  function describe({ name, file, line, column }) {
    return name ? `${name} (${file}:${line}:${column})` : `${file}:${line}:${column}`;
  }

  /**
   * @param {object} error
   * @param {Frame[]} frames
   */
  function format(error, frames) {
    const prepare = Error.prepareStackTrace;
    if (typeof prepare === 'function') return prepare(error, frames.map(callSite));
    let text = apply(toString, error, []);
    for (let index = 0; index < frames.length; index++) text += `\n    at ${describe(frames[index])}`;
    return text;
  }

  /** @param {Frame} frame */
  function callSite(frame) {
    const no = () => false;
    return {
      getFunctionName: () => frame.name || null,
      getFileName: () => frame.file,
      getLineNumber: () => frame.line,
      getColumnNumber: () => frame.column,
      getMethodName: () => null,
      getTypeName: () => null,
      getThis() {},
      getFunction() {},
      getEvalOrigin() {},
      isAsync: no,
      isConstructor: no,
      isEval: no,
      isNative: no,
      isToplevel: () => true,
      toString: () => describe(frame),
    };
  }

  /**
   * How many of the innermost calls are the constructors of a subclass, which V8 leaves out.
   * @param {any[]} sites
   * @param {object} prototype
   */
  function constructors(sites, prototype) {
    for (let index = 0; index < sites.length && sites[index].isConstructor(); index++) {
      if (sites[index].getFunction()?.prototype === prototype) return index + 1;
    }
    return 0;
  }

  /** Given to the engine's `captureStackTrace`, this gets the bare frames as its `stack`. */
  const sample = { stack: [] };
  kit.frames = (/** @type {Function | undefined} */ below) => (captureStackTrace(sample, below), sample.stack ?? []);

  // The engine calls this again for whatever is thrown, each time.
  Error.prepareStackTrace = (/** @type {any} */ error, /** @type {any[]} */ sites) => {
    if (error === sample) return trace(sites, 0).frames;
    if (!isError(error) || Traced.has(error) || getOwnPropertyDescriptor(error, 'stack')) return undefined;
    const own = getOwnPropertyDescriptor(error, 'message');
    if (getPrototypeOf(error) === internal && own?.value === 'string too long') {
      setPrototypeOf(error, RangeError.prototype);
      kit.makeCatchable(error);
    }
    const prototype = getPrototypeOf(error);
    const mayBeEngines = apply(includes, kinds, [prototype]) && typeof own?.value === 'string';
    const { frames, message } = trace(sites, constructors(sites, prototype), mayBeEngines ? own.value : undefined);
    return Traced.capture(error, frames, message ?? own?.value);
  };
  // Enough for ten of the program's frames, among the host's.
  Error.stackTraceLimit = 24;

  delete Error.prepareStackTrace;
  delete Error.stackTraceLimit;
  Error.stackTraceLimit = 10;
  const { captureStackTrace: capture } = {
    captureStackTrace(/** @type {any} */ target, /** @type {unknown} */ below) {
      if (!kit.isObject(target)) throw new kit.TypeError(`Invalid argument ${kit.quoted(target)}`);
      Traced.capture(target, kit.frames(typeof below === 'function' ? below : capture));
    },
  };
  hide(Error, 'captureStackTrace', capture);
  defineProperty(Error.prototype, 'stack', Traced.property);
};
