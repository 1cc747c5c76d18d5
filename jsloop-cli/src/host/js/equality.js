// Deep equality, for `assert` and `util`.

const isObject = (value) => typeof value === 'object' && value !== null;

// `open` holds the pairs being compared further up, so that a cycle ends.
function equal(a, b, strict, open = []) {
  if (!isObject(a) || !isObject(b))
    return Object.is(a, b) || (!strict && !isObject(a) && !isObject(b) && a == b);
  if (a === b || open.some(([x, y]) => x === a && y === b)) return true;
  const tag = (value) => Object.prototype.toString.call(value);
  if (tag(a) !== tag(b) || (strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)))
    return false;
  const same = (x, y) => equal(x, y, strict, [...open, [a, b]]);
  if (a instanceof Map || a instanceof Set) {
    const unmatched = [...b];
    const matches = (item) => {
      const index = unmatched.findIndex((other) => same(item, other));
      return index >= 0 && unmatched.splice(index, 1);
    };
    if (a.size !== b.size || ![...a].every(matches)) return false;
  }
  if ((a instanceof RegExp || a instanceof Error) && String(a) !== String(b)) return false;
  if (
    [Date, Number, String, Boolean].some((kind) => a instanceof kind) &&
    !Object.is(a.valueOf(), b.valueOf())
  )
    return false;
  if (Array.isArray(a) && a.length !== b.length) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key]))
  );
}

return { equal };
