// The hook that the engine calls for each error. It gives the error V8's message and `stack`, and
// remembers where it was made.

/** @typedef {{ name: string, file: string, line: number, column: number, script: number, offset: number }} Frame */

/** @param {any} kit */
(kit) => {
  const { apply, defineProperty, engineErrors, getOwnPropertyDescriptor, getPrototypeOf, isError, trace, Error } = kit;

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
      defineProperty(error, 'stack', kit.stackProperty);
      if (message !== undefined) {
        defineProperty(error, 'message', { __proto__: null, value: message, writable: true, configurable: true });
      }
      if (kit.isBrowser) void error.stack;
    }

    /** @param {any} object */
    static read(object) {
      let owner = object;
      while (kit.isObject(owner) && !(#origin in owner)) owner = getPrototypeOf(owner);
      // When the stack overflows there is no room to call the hook.
      if (!kit.isObject(owner)) return isError(object) ? format(object, []) : undefined;
      if (owner.#stack === UNREAD) {
        owner.#stack = undefined;
        owner.#stack = format(owner, owner.#frames);
      }
      return owner.#stack;
    }

    /**
     * @param {any} object
     * @param {unknown} value
     */
    static write(object, value) {
      if (#origin in object) object.#stack = value;
      else defineProperty(object, 'stack', { value, writable: true, configurable: true, enumerable: !isError(object) });
    }
  }

  /** @param {any} value */
  function isIterable(value) {
    let link = value;
    if (typeof link === 'string') return true;
    for (; kit.isObject(link) && !kit.isProxy(link); link = getPrototypeOf(link)) {
      if (getOwnPropertyDescriptor(link, kit.iterator)) return true;
    }
    return false;
  }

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
    let text = apply(kit.errorText, error, []);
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

  /** @param {unknown} [below] The function whose call, with all inside it, is left out. */
  function currentFrames(below) {
    kit.own.captureStackTrace(sample, below);
    return sample.stack ?? [];
  }

  /**
   * The engine calls this again for whatever is thrown, each time.
   * @param {any} error
   * @param {any[]} sites
   */
  function hook(error, sites) {
    if (error === sample) return trace(sites, 0).frames;
    if (!isError(error) || Traced.has(error) || getOwnPropertyDescriptor(error, 'stack')) return undefined;
    const words = getOwnPropertyDescriptor(error, 'message')?.value;
    // Here V8 has a RangeError, which can be caught.
    if (getPrototypeOf(error) === kit.internalError && words === 'string too long') {
      kit.setPrototypeOf(error, kit.RangeError.prototype);
      kit.makeCatchable(error);
    }
    const prototype = getPrototypeOf(error);
    let mayBeEngines = false;
    for (let index = 0; index < engineErrors.length; index++) mayBeEngines ||= engineErrors[index] === prototype;
    const { frames, message } = trace(sites, constructors(sites, prototype), mayBeEngines ? words : undefined);
    return Traced.capture(error, frames, message ?? words);
  }

  /**
   * @param {unknown} _
   * @param {any} target
   * @param {unknown} below
   */
  function captureStackTrace(_, target, below) {
    if (!kit.isObject(target)) throw new kit.TypeError(`Invalid argument ${kit.quoted(target)}`);
    Traced.capture(target, currentFrames(below));
  }

  const { capture, has, origin, read, write } = Traced;
  return { capture, captureStackTrace, currentFrames, has, hook, isIterable, origin, read, write };
};
