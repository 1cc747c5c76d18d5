// Chooses who sorts. An array with a comparison function goes to `sortInPlace`, in mod.rs.

/** @param {any} kit */
(kit) => {
  const { apply, chargeSort, isExtensible, isFrozen, own, sortInPlace } = kit;
  const { isArray } = kit.Array;
  const { toSpliced } = own;

  /**
   * Charges for the work, and says whether the engine is to do it.
   * @param {any} array
   * @param {unknown} compare
   */
  function isForEngine(array, compare) {
    if (!isArray(array) || kit.isProxy(array)) return true;
    if (compare === undefined) chargeSort(array.length);
    // A frozen array cannot be sorted, and the engine's error for that gets V8's words.
    return typeof compare !== 'function' || (!isExtensible(array) && isFrozen(array));
  }

  return {
    sort: (/** @type {any} */ array, /** @type {any} */ compare) =>
      isForEngine(array, compare) ? apply(own.sort, array, [compare]) : sortInPlace(array, compare),
    toSorted: (/** @type {any} */ array, /** @type {any} */ compare) =>
      isForEngine(array, compare)
        ? apply(own.toSorted, array, [compare])
        : sortInPlace(apply(toSpliced, array, []), compare),
  };
};
