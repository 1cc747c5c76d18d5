// `Array.fromAsync`, with V8's ticks.

/** @param {any} kit */
(kit) => {
  const { apply, construct, defineProperty, Array, TypeError } = kit;
  const { checked, find, method, tracked } = kit.load('async_iterators');
  const { min, trunc } = Math;

  /**
   * @param {any} result
   * @param {number} index
   * @param {unknown} value
   */
  function add(result, index, value) {
    const property = { __proto__: null, value, writable: true, enumerable: true, configurable: true };
    if (!defineProperty(result, index, property)) throw new TypeError(`Cannot redefine property: ${index}`);
  }

  /**
   * @param {any} kind The class that it was called on.
   * @param {any} items
   * @param {any} map
   * @param {unknown} receiver
   */
  async function fromAsync(kind, items, map, receiver) {
    if (map !== undefined && typeof map !== 'function') throw new TypeError(`${kit.quoted(map)} is not a function`);
    const start = find(items);
    const Result = kit.isConstructor(kind) ? kind : Array;
    let index = 0;

    if (!start) {
      const list = Object(items);
      const given = trunc(+list.length);
      const length = given > 0 ? min(given, 2 ** 53 - 1) : 0;
      const result = construct(Result, [length]);
      for (; index < length; index++) {
        const item = await tracked(list[index]);
        add(result, index, map ? await tracked(apply(map, receiver, [item, index])) : item);
      }
      result.length = length;
      return result;
    }

    const result = construct(Result, []);
    const source = start();
    const { next } = source;
    for (; ; index++) {
      const answer = apply(next, source, []);
      try {
        const step = checked(await tracked(answer));
        if (step.done) break;
        const item = step.value;
        add(result, index, map ? await tracked(apply(map, receiver, [item, index])) : item);
      } catch (error) {
        // Unlike `for await`, V8 also closes an iterator whose own answer rejected.
        try {
          const finish = method(source, 'return');
          if (finish) await tracked(apply(finish, source, []));
        } catch {
          // The first error wins.
        }
        throw error;
      }
    }
    result.length = index;
    return result;
  }

  return { fromAsync };
};
