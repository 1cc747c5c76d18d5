// Stands in for the operand of an async `yield*`. engine/delegation.rs says why.

// The language's adapter from a plain iterator. The engine's own attaches handlers, which could not
// be told from those that await an answer.
function adapt(inner) {
  const { next } = inner;
  async function answer(step, closesOnRejection) {
    const result = step();
    if (Object(result) !== result)
      throw new TypeError(`Iterator result ${String(result)} is not an object`);
    const { done, value } = result;
    try {
      return { value: await value, done: Boolean(done) };
    } catch (error) {
      try {
        if (closesOnRejection && !done) inner.return?.();
      } catch {
        // The rejection wins over a failure to close.
      }
      throw error;
    }
  }
  function lacksThrow() {
    inner.return?.();
    throw new TypeError("The iterator does not provide a 'throw' method.");
  }
  return {
    next: (value) => answer(() => next.call(inner, value), true),
    throw: (error) => answer(inner.throw == null ? lacksThrow : () => inner.throw(error), true),
    return: (value) =>
      inner.return == null
        ? Promise.resolve({ value, done: true })
        : answer(() => inner.return(value), false),
  };
}

function delegate(operand) {
  const isAsync = operand?.[Symbol.asyncIterator] != null;
  if (!isAsync && operand?.[Symbol.iterator] == null) return operand;
  const inner = isAsync ? operand[Symbol.asyncIterator]() : adapt(operand[Symbol.iterator]());
  const reporting = (method, isReturn) =>
    method &&
    ((...args) => {
      const answer = Reflect.apply(method, inner, args);
      // Without an argument it is only being closed, after which the generator does not return.
      host.delegated(isReturn && args.length > 0);
      return answer;
    });
  const iterator = {
    next: reporting(inner.next, false),
    get throw() {
      return host.hasFailedReturn() ? iterator.next : reporting(inner.throw, false);
    },
    get return() {
      return reporting(inner.return, true);
    },
  };
  return { [Symbol.asyncIterator]: () => iterator };
}

return { delegate };
