// The four comparisons. See big_int_order.rs.

() => {
  /**
   * Whether to compare their opposites instead, which the engine does exactly.
   * @param {any} a
   * @param {any} b
   */
  const isMixed = (a, b) =>
    (typeof a === 'bigint' ? typeof b === 'number' : typeof b === 'bigint' && typeof a === 'number') && a < 0;

  /** @type {Record<string, (a: any, b: any) => boolean>} */
  const comparisons = {
    '<': (a, b) => (isMixed(a, b) ? -a > -b : a < b),
    '>': (a, b) => (isMixed(a, b) ? -a < -b : a > b),
    '<=': (a, b) => (isMixed(a, b) ? -a >= -b : a <= b),
    '>=': (a, b) => (isMixed(a, b) ? -a <= -b : a >= b),
  };
  return comparisons;
};
