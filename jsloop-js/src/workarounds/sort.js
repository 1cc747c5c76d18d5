// Asks a comparison function about the same pairs as V8, in the same order.
//
// A program can tell if it prints in the comparison, or if its comparison contradicts itself. V8
// sorts a short array by finding the run at its start, and then inserting each later item by binary
// search. Longer arrays are left to the engine.

/** @param {any} kit */
(kit) => {
  const { apply, chargeSort, own } = kit;
  const { isArray } = kit.Array;

  /** From this length on, V8 merges runs. */
  const LONG = 64;

  /**
   * @param {any[]} items None is undefined.
   * @param {number} count
   * @param {(a: any, b: any) => any} compare
   */
  function order(items, count, compare) {
    if (count < 2) return;
    const descends = +compare(items[1], items[0]) < 0;
    let run = 2;
    while (run < count && +compare(items[run], items[run - 1]) < 0 === descends) run++;
    for (let low = 0, high = run - 1; descends && low < high; low++, high--) {
      const item = items[low];
      items[low] = items[high];
      items[high] = item;
    }
    for (; run < count; run++) {
      const item = items[run];
      let low = 0;
      for (let high = run; low < high; ) {
        const middle = (low + high) >> 1;
        if (+compare(item, items[middle]) < 0) high = middle;
        else low = middle + 1;
      }
      for (let at = run; at > low; at--) items[at] = items[at - 1];
      items[low] = item;
    }
  }

  /**
   * Sorts in place. `undefined` goes after the other items, and holes after that.
   * @param {any[]} array
   * @param {(a: any, b: any) => any} compare
   */
  function sortShort(array, compare) {
    const { length } = array;
    /** @type {any} */
    const items = { __proto__: null };
    let count = 0;
    let present = 0;
    for (let index = 0; index < length; index++) {
      if (!(index in array)) continue;
      const item = array[index];
      if (item !== undefined) items[count++] = item;
      present++;
    }
    order(items, count, compare);
    for (let index = 0; index < length; index++) {
      if (index < present) array[index] = items[index];
      else delete array[index];
    }
    return array;
  }

  /**
   * Charges for the work, and says whether the engine is to do it.
   * @param {any} array
   * @param {unknown} compare
   */
  function isForEngine(array, compare) {
    if (!isArray(array) || kit.isProxy(array)) return true;
    if (compare === undefined) chargeSort(array.length);
    return array.length >= LONG || typeof compare !== 'function';
  }

  return {
    sort: (/** @type {any} */ array, /** @type {any} */ compare) =>
      isForEngine(array, compare) ? apply(own.sort, array, [compare]) : sortShort(array, compare),
    // With a comparison that finds all items equal, the engine's own only makes the copy.
    toSorted: (/** @type {any} */ array, /** @type {any} */ compare) =>
      isForEngine(array, compare)
        ? apply(own.toSorted, array, [compare])
        : sortShort(apply(own.toSorted, array, [() => 0]), compare),
  };
};
