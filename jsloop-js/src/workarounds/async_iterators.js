// How the language gets an async iterator from a value, for `for await`, `yield*` and
// `Array.fromAsync`. The names in brackets are those of ECMA-262.

/** @param {any} kit */
(kit) => {
  const { apply, isObject, probes, TypeError } = kit;

  /**
   * The operand of an `await` that no probe stands around.
   * @param {unknown} value
   * @param {string} [step] Which step of the language it is.
   */
  const tracked = (value, step) => (probes.isTracking ? probes.awaited(value, step) : value);

  /**
   * [GetMethod]
   * @param {any} value
   * @param {PropertyKey} key
   */
  function method(value, key) {
    const found = value[key];
    if (found != null && typeof found !== 'function') throw new TypeError(`${kit.typed(found)} is not a function`);
    return found ?? undefined;
  }

  /** @param {any} result */
  function checked(result) {
    if (isObject(result)) return result;
    throw new TypeError(`Iterator result ${kit.quoted(result)} is not an object`);
  }

  const lacksThrow = () => new TypeError("The iterator does not provide a 'throw' method.");

  /**
   * [CreateAsyncFromSyncIterator] Each answer waits for its value, which costs a tick.
   * @param {any} plain
   */
  function fromPlain(plain) {
    const { next } = plain;
    function close() {
      const finish = method(plain, 'return');
      if (finish) checked(apply(finish, plain, []));
    }
    /**
     * @param {'next' | 'return' | 'throw'} kind
     * @param {unknown[]} given
     */
    async function answer(kind, given) {
      const step = kind === 'next' ? next : method(plain, kind);
      if (!step && kind === 'return') return { value: given[0], done: true };
      if (!step && kind === 'throw') {
        close();
        throw lacksThrow();
      }
      const { done, value } = checked(apply(step, plain, given));
      try {
        return { value: await tracked(value, 'syncIterator'), done: !!done };
      } catch (error) {
        try {
          if (!done && kind !== 'return') close();
        } catch {
          // The rejection wins over a failure to close.
        }
        throw error;
      }
    }
    return {
      next: (/** @type {unknown[]} */ ...given) => answer('next', given),
      return: (/** @type {unknown[]} */ ...given) => answer('return', given),
      throw: (/** @type {unknown[]} */ ...given) => answer('throw', given),
    };
  }

  /**
   * [GetIterator] Gives nothing for a value that cannot be iterated.
   * @param {any} value
   */
  function find(value) {
    const ownWay = value[kit.asyncIterator];
    const way = ownWay ?? value[kit.iterator];
    if (way == null) return undefined;
    // These are the engine's words, which `wording` turns into V8's.
    if (typeof way !== 'function') throw new TypeError('value is not iterable');
    return () => {
      const found = apply(way, value, []);
      const key = way === ownWay ? 'asyncIterator' : 'iterator';
      if (!isObject(found)) throw new TypeError(`Result of the Symbol.${key} method is not an object`);
      return way === ownWay ? found : fromPlain(found);
    };
  }

  /** @param {any} value */
  function open(value) {
    const start = find(value);
    if (!start) throw new TypeError('value is not iterable');
    return start();
  }

  return { checked, find, lacksThrow, method, open, tracked };
};
