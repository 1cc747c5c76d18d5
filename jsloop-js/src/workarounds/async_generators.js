// Runs the bodies of async generators as ECMA-262 says. async_generators.rs shows what they become.

/**
 * @typedef {'next' | 'return' | 'throw'} Kind
 * @typedef {{ kind: Kind, value: any, resolve: Function, reject: Function, later?: Request }} Request
 */

/** @param {any} kit */
(kit) => {
  const { apply, defer, isObject, probes, resumers, Promise, Proxy } = kit;
  const { checked, lacksThrow, method, open, tracked } = kit.load('async_iterators');

  // A body yields one of these three to speak to its driver, with a value in `carried`. Anything else
  // that it yields is awaited.
  /** Answer the request with the value. */
  const GIVE = {};
  /** The same, but then pass the next request on, whatever its kind. */
  const RELAY = {};
  /** Make the body return the value. */
  const RETURN = {};
  /** @type {unknown} */
  let carried;

  /**
   * @param {object} signal
   * @param {unknown} value
   */
  const say = (signal, value) => ((carried = value), signal);

  // One executor serves every request, since to make a closure for each would take longer.
  /** @type {any} */
  let newestResolve, newestReject;
  const capture = (/** @type {Function} */ resolve, /** @type {Function} */ reject) => {
    newestResolve = resolve;
    newestReject = reject;
  };

  /** No program can reach a driver, so its members need not be private, which is slower. */
  class Driver {
    /** @type {Request | undefined} */ first;
    /** @type {Request | undefined} */ last;
    /** The plain generator, until it has finished. */
    body;
    isStarted = false;
    isRelaying = false;
    /** What is being awaited. @type {unknown} */ awaited;
    /** How the body goes on if that fulfils. @type {Kind} */ onward = 'next';

    /** @param {object | undefined} body */
    constructor(body) {
      this.body = body;
    }

    /**
     * @param {Kind} kind
     * @param {unknown} value
     */
    request(kind, value) {
      const promise = new Promise(capture);
      const request = { kind, value, resolve: newestResolve, reject: newestReject, later: undefined };
      const waiting = this.first && this.last;
      this.last = request;
      if (waiting) waiting.later = request;
      else if (this.serve(request)) this.wait();
      return promise;
    }

    /**
     * Answers the requests in order, from this one on. Says whether one of them has to wait.
     * @param {Request | undefined} request
     */
    serve(request) {
      for (; (this.first = request); request = request.later) {
        const { kind, value } = request;
        if (!this.isStarted && kind !== 'next') this.body = undefined;
        this.isStarted = true;
        if (kind === 'return') {
          this.awaited = tracked(value, 'return');
          this.onward = 'return';
          return true;
        }
        if (this.advance(kind, value)) return true;
      }
      return false;
    }

    /**
     * Runs the body until it answers the first request, or has to wait. Says whether it has to.
     * @param {Kind} kind
     * @param {unknown} value
     */
    advance(kind, value) {
      let step = this.step(kind, value);
      while (step?.value === RETURN) step = this.step('return', carried);
      this.awaited = step?.value;
      this.onward = 'next';
      return step !== undefined;
    }

    /**
     * Goes on after a wait, and says whether there is another.
     * @param {Kind} kind
     * @param {unknown} value
     */
    resume(kind, value) {
      return this.advance(kind, value) || this.serve(this.first?.later);
    }

    /** To await a primitive is only to queue a job, which is much quicker with no promises. */
    wait() {
      if (isObject(this.awaited) || probes.isTracking) this.waitWithPromises();
      else defer(this.afterJob);
    }

    afterJob = () => {
      if (this.resume(this.onward, this.awaited)) this.wait();
    };

    async waitWithPromises() {
      let kind, value;
      do {
        try {
          value = await this.awaited;
          kind = this.onward;
        } catch (error) {
          // The standard says `throw` here too, but inside `yield*` V8 passes the error to `next`.
          kind = this.isRelaying ? 'next' : 'throw';
          value = error;
        }
      } while (this.resume(/** @type {Kind} */ (kind), value));
    }

    /**
     * Runs the body until it yields. Gives nothing if that answered the request.
     * @param {Kind} kind
     * @param {unknown} value
     */
    step(kind, value) {
      const body = this.body;
      const request = /** @type {Request} */ (this.first);
      if (!body) {
        if (kind === 'throw') return request.reject(value);
        return request.resolve({ value: kind === 'return' ? value : undefined, done: true });
      }
      const isRelaying = this.isRelaying;
      this.isRelaying = false;
      let step;
      try {
        step = isRelaying ? resumers.next(body, { kind, value }) : resumers[kind](body, value);
      } catch (error) {
        this.body = undefined;
        return request.reject(error);
      }
      const said = step.value;
      if (step.done) {
        this.body = undefined;
        return request.resolve({ value: said, done: true });
      }
      if (said === RELAY) this.isRelaying = true;
      else if (said !== GIVE) return step;
      return request.resolve({ value: carried, done: false });
    }
  }

  /** @type {object | undefined} */
  let handed;

  /** Gives an async generator object its driver. */
  class Driven extends kit.Stamp {
    #driver = new Driver(handed);

    /**
     * @param {any} generator
     * @param {Kind} kind
     * @param {unknown} value
     */
    static request(generator, kind, value) {
      if (!isObject(generator) || !(#driver in generator)) {
        // The engine's own `next` runs the outer function, which hands over its body.
        handed = undefined;
        const refusal = apply(kit.own.next, generator, [value]);
        // If none came, this is no async generator, and the engine has said so.
        if (!handed) return refusal;
        new Driven(generator);
        handed = undefined;
      }
      return /** @type {Driven} */ (generator).#driver.request(kind, value);
    }
  }

  probes.hand = (/** @type {Function} */ body, /** @type {unknown} */ receiver, /** @type {unknown[]} */ given) => {
    handed = apply(body, receiver, given);
  };
  probes.give = (/** @type {unknown} */ value) => say(GIVE, value);
  probes.above = (/** @type {Function} */ get, /** @type {Function} */ set) =>
    new Proxy({}, {
      __proto__: null,
      get: (/** @type {object} */ _, /** @type {PropertyKey} */ key) => get(key),
      set: (/** @type {object} */ _, /** @type {PropertyKey} */ key, /** @type {unknown} */ value) =>
        (set(key, value), true),
    });

  /**
   * `yield*`
   * @param {((value: unknown) => unknown) | undefined} probe Stands before each `await`.
   * @param {unknown} iterable
   * @returns {Generator<unknown, unknown, any>}
   */
  probes.delegate = function* (probe, iterable) {
    const before = probe ?? tracked;
    const inner = open(iterable);
    const { next } = inner;
    for (let request = { kind: 'next', value: undefined }; ; ) {
      const { kind, value } = request;
      const step = kind === 'next' ? next : method(inner, kind);
      if (!step && kind === 'return') return yield say(RETURN, yield before(value));
      if (!step && kind === 'throw') {
        const close = method(inner, 'return');
        if (close) checked(yield before(apply(close, inner, [])));
        throw lacksThrow();
      }
      const result = checked(yield before(apply(step, inner, [value])));
      if (result.done) return kind === 'return' ? yield say(RETURN, result.value) : result.value;
      request = yield say(RELAY, result.value);
    }
  };

  /** @param {Kind} kind */
  const requesting = (kind) => (/** @type {unknown} */ generator, /** @type {unknown} */ value) =>
    Driven.request(generator, kind, value);
  return { next: requesting('next'), return: requesting('return'), throw: requesting('throw') };
};
