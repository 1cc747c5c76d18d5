// The engine's `Promise.any` rejects with an error that has neither a message nor a stack.
//
// Nothing else sees that error before the program does. So the engine's function is called on a
// stand-in for the class, which makes the real promise but looks at what it is rejected with.

/** @param {any} kit */
(kit) => {
  const { apply, construct, defineProperty, getOwnPropertyDescriptor, isError } = kit;
  const stack = kit.load('stack');

  /** @param {any} error */
  function completed(error) {
    const errors = isError(error) && !stack.has(error) && getOwnPropertyDescriptor(error, 'errors');
    if (!errors) return error;
    // In V8 the list comes last.
    delete error.errors;
    stack.capture(error, [], 'All promises were rejected');
    defineProperty(error, 'errors', errors);
    return error;
  }

  /**
   * @param {any} kind The class that it was called on.
   * @param {unknown} items
   */
  function any(kind, items) {
    /** @param {Function} executor */
    function StandIn(executor) {
      /** @type {(resolve: unknown, reject: unknown) => void} */
      const watching = (resolve, reject) =>
        executor(
          resolve,
          typeof reject === 'function' ? (/** @type {unknown} */ error) => reject(completed(error)) : reject,
        );
      return construct(kind, [watching]);
    }
    defineProperty(StandIn, 'resolve', {
      get() {
        const { resolve } = kind;
        return typeof resolve === 'function' ? (/** @type {unknown} */ item) => apply(resolve, kind, [item]) : resolve;
      },
    });
    return apply(kit.own.any, kit.isObject(kind) ? StandIn : kind, [items]);
  }

  return { any };
};
