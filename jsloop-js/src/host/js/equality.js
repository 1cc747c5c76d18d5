// Deep equality, for `assert` and `util`.

const { bytesOf, codecs } = load('encodings');

/**
 * - `strict`: the same values, classes and symbol keys. `unclassed` lets the classes differ.
 * - `loose`: primitives by `==`; classes and symbol keys do not count.
 * - `partial`: the second value may leave out some of what the first has.
 * @typedef {'strict' | 'unclassed' | 'loose' | 'partial'} Mode
 */

const BOXES = { Number, String, Boolean, Symbol, BigInt };
/** What these hold cannot be seen, so each is equal only to itself. */
const OPAQUE = ['WeakMap', 'WeakSet', 'Promise'];

const isObject = (value) => typeof value === 'object' && value !== null;
const isListed = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
const tagOf = (value) => Object.prototype.toString.call(value);

/** A proxy counts as the array or the plain object that it acts like. */
function kindOf(value) {
  if (Array.isArray(value)) return 'Array';
  if (value instanceof Error) return 'Error';
  return host.kindOf(value).replace('Proxy', 'Object');
}

class Comparison {
  /** The objects being compared further up, so that a cycle ends. @type {Set<object>} */
  #open = new Set();

  /** @param {Mode} mode */
  constructor(mode) {
    this.mode = mode;
    this.isPartial = mode === 'partial';
  }

  same(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) {
      // eslint-disable-next-line eqeqeq
      return this.mode === 'loose' && !isObject(a) && !isObject(b) && a == b;
    }
    if (this.#open.has(a) || this.#open.has(b)) return this.#open.has(a) && this.#open.has(b);
    const kind = kindOf(a);
    if (kind !== kindOf(b) || tagOf(a) !== tagOf(b) || OPAQUE.includes(kind)) return false;
    if (this.mode === 'strict' && !isSameClass(a, b)) return false;
    this.#open.add(a).add(b);
    const isSame = this.#sameContents(a, b, kind) && this.#sameProperties(a, b, kind);
    this.#open.delete(a);
    this.#open.delete(b);
    return isSame;
  }

  /** Compares what the two hold outside their properties. */
  #sameContents(a, b, kind) {
    if (kind === 'Array') {
      return this.isPartial
        ? a.length >= b.length && this.#hasInOrder(a, b)
        : a.length === b.length;
    }
    if (kind === 'Map' || kind === 'Set') return this.#sameMembers(a, b, kind === 'Map');
    if (kind === 'Date') return Object.is(a.getTime(), b.getTime());
    if (kind === 'RegExp')
      return ['source', 'flags', 'lastIndex'].every((key) => a[key] === b[key]);
    if (kind === 'Error') return this.#sameError(a, b);
    if (kind in BOXES)
      return Object.is(...[a, b].map((box) => BOXES[kind].prototype.valueOf.call(box)));
    if (ArrayBuffer.isView(a) || kind.endsWith('ArrayBuffer')) {
      const byValue = this.mode === 'loose' && kind.startsWith('Float');
      const [first, second] = byValue ? [a, b] : [bytesOf(a), bytesOf(b)];
      if (this.isPartial) return this.#hasInOrder(first, second);
      if (!byValue) return codecs.hex.decode(first) === codecs.hex.decode(second);
      return first.length === second.length && first.every((item, at) => item === second[at]);
    }
    return tagOf(a) !== '[object URL]' || a.href === b.href;
  }

  /** Whether the items of `b` come up in `a` in the same order. */
  #hasInOrder(a, b) {
    let at = 0;
    return b.every((item) => {
      while (at < a.length) if (at++ in a && this.same(a[at - 1], item)) return true;
      return false;
    });
  }

  #sameMembers(a, b, arePairs) {
    if (this.isPartial ? a.size < b.size : a.size !== b.size) return false;
    // Most members are found by their key. Only the others need a search.
    const isIn =
      (other) =>
      ([key, value]) =>
        other.has(key) &&
        (!arePairs || this.same(...(other === a ? [a.get(key), value] : [value, b.get(key)])));
    const [spare, sought] = [
      [a, b],
      [b, a],
    ].map(([own, other]) => {
      const isFound = isIn(other);
      return [...own.entries()].filter((entry) => !isFound(entry));
    });
    return sought.every(([key, value]) => {
      const index = spare.findIndex(
        (it) => this.same(it[0], key) && (!arePairs || this.same(it[1], value)),
      );
      return index >= 0 && spare.splice(index, 1);
    });
  }

  #sameError(a, b) {
    const [causeInA, causeInB] = [a, b].map((error) => Object.hasOwn(error, 'cause'));
    if (this.isPartial ? causeInB && !causeInA : causeInA !== causeInB) return false;
    const isLeftOut = (key) => this.isPartial && (b[key] === undefined || b[key] === '');
    return ['message', 'name', 'cause', 'errors'].every(
      (key) => isLeftOut(key) || this.same(a[key], b[key]),
    );
  }

  #sameProperties(a, b, kind) {
    // These items have been compared already, and their keys come first.
    const skipsItems =
      (ArrayBuffer.isView(a) && kind !== 'DataView') || (kind === 'Array' && this.isPartial);
    const [own, wanted] = [a, b].map((object) => {
      const keys = Object.keys(object);
      if (skipsItems) keys.splice(0, keys.findLastIndex((key) => /^\d+$/.test(key)) + 1);
      const symbols = this.mode === 'loose' ? [] : Object.getOwnPropertySymbols(object);
      return keys.concat(symbols.filter((key) => isListed(object, key)));
    });
    if (!this.isPartial && own.length !== wanted.length) return false;
    return wanted.every((key) => isListed(a, key) && this.same(a[key], b[key]));
  }
}

/** Node goes by the constructor where it can trust that, and else by the prototype. */
function isSameClass(a, b) {
  if (a.constructor !== undefined && !Object.hasOwn(a, 'constructor')) {
    return a.constructor === b.constructor;
  }
  return Object.getPrototypeOf(a) === Object.getPrototypeOf(b);
}

/** @param {Mode} mode */
const isEqual = (a, b, mode) => new Comparison(mode).same(a, b);

return { isEqual };
