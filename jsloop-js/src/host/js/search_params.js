// URLSearchParams.

const { expose, hide } = load('define');
const { coded, expectFunction, missingArguments, wrongThis } = load('errors');

/** A string as URLs take it, with no lone surrogate. */
const text = (value) => `${value}`.toWellFormed();
const parse = (query) => host.parseQuery(query.replace(/^\?/, ''));

/**
 * @param {unknown} init a query, a list of pairs or an object
 * @returns {string[][]}
 */
function pairsIn(init) {
  if (Object(init) !== init) return parse(text(init ?? ''));
  if (init[Symbol.iterator] == null) {
    return Reflect.ownKeys(init)
      .filter((key) => Object.prototype.propertyIsEnumerable.call(init, key))
      .map((key) => [text(key), text(init[key])]);
  }
  if (typeof init[Symbol.iterator] !== 'function') {
    throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  }
  return Array.from(init, (given) => {
    const isIterable = Object(given) === given && typeof given[Symbol.iterator] === 'function';
    const pair = isIterable ? Array.from(given, text) : [];
    if (pair.length === 2) return pair;
    const message = 'Each query pair must be an iterable [name, value] tuple';
    throw coded(TypeError, 'ERR_INVALID_TUPLE', message);
  });
}

/**
 * The first arguments as strings, one for each name.
 * @param {unknown[]} given
 * @param {...string} names
 */
function required(given, ...names) {
  if (given.length < names.length) throw missingArguments(...names);
  return names.map((_, index) => text(given[index]));
}

/** Picks the pairs with a name and, if one is given, a value. */
function matcher(given) {
  const [name] = required(given, 'name');
  const value = given[1] === undefined ? undefined : text(given[1]);
  return (pair) => pair[0] === name && (value === undefined || pair[1] === value);
}

/** Goes through the pairs, and sees the changes that are made on the way. */
class PairIterator extends Iterator {
  #params;
  #pick;
  #index = 0;
  /**
   * @param {URLSearchParams} params
   * @param {(pair: string[]) => unknown} pick
   */
  constructor(params, pick) {
    super();
    stateOf(params);
    [this.#params, this.#pick] = [params, pick];
  }
  next() {
    if (!(#params in Object(this))) throw wrongThis('URLSearchParamsIterator');
    const pair = stateOf(this.#params).pairs[this.#index];
    if (!pair) return { value: undefined, done: true };
    this.#index += 1;
    return { value: this.#pick(pair), done: false };
  }
  [host.custom](depth, options) {
    if (depth < 0) return '[Object]';
    const rest = stateOf(this.#params).pairs.slice(this.#index);
    const shown = rest.map((pair) => host.inspect(this.#pick(pair), options));
    return `URLSearchParams Iterator { ${shown.join(', ')} }`;
  }
}
hide(PairIterator.prototype, Symbol.toStringTag, 'URLSearchParams Iterator');

/** @type {WeakMap<URLSearchParams, { pairs: string[][], onChange?: () => void }>} */
const states = new WeakMap();

/** @param {URLSearchParams} params */
function stateOf(params) {
  if (!states.has(params)) throw wrongThis('URLSearchParams');
  return states.get(params);
}

/**
 * Ties `params` to a URL: gives it the URL's `query`, and has it report its own changes.
 * @param {URLSearchParams} params
 * @param {string} query
 * @param {() => void} onChange
 */
function link(params, query, onChange) {
  states.set(params, { pairs: parse(query), onChange });
  return params;
}

/**
 * @param {URLSearchParams} params
 * @param {(pairs: string[][]) => string[][]} edit gives the new pairs
 */
function change(params, edit) {
  const state = stateOf(params);
  state.pairs = edit(state.pairs);
  state.onChange?.();
}

class URLSearchParams {
  constructor(init = undefined) {
    states.set(this, { pairs: pairsIn(init) });
  }
  get size() {
    return stateOf(this).pairs.length;
  }
  append(...args) {
    change(this, (pairs) => {
      pairs.push(required(args, 'name', 'value'));
      return pairs;
    });
  }
  delete(...args) {
    change(this, (pairs) => {
      const matches = matcher(args);
      return pairs.filter((pair) => !matches(pair));
    });
  }
  get(...args) {
    return stateOf(this).pairs.find(matcher(args.slice(0, 1)))?.[1] ?? null;
  }
  getAll(...args) {
    const found = stateOf(this).pairs.filter(matcher(args.slice(0, 1)));
    return found.map((pair) => pair[1]);
  }
  has(...args) {
    return stateOf(this).pairs.some(matcher(args));
  }
  set(...args) {
    change(this, (pairs) => {
      const pair = required(args, 'name', 'value');
      const first = pairs.findIndex(([name]) => name === pair[0]);
      const others = pairs.filter(([name]) => name !== pair[0]);
      return others.toSpliced(first < 0 ? others.length : first, 0, pair);
    });
  }
  sort() {
    change(this, (pairs) => pairs.sort(([a], [b]) => Number(a > b) - Number(a < b)));
  }
  entries() {
    return new PairIterator(this, (pair) => [...pair]);
  }
  keys() {
    return new PairIterator(this, (pair) => pair[0]);
  }
  values() {
    return new PairIterator(this, (pair) => pair[1]);
  }
  forEach(callback, receiver = undefined) {
    const pairs = new PairIterator(this, (pair) => pair);
    expectFunction('callback', callback);
    for (const [name, value] of pairs) callback.call(receiver, value, name, this);
  }
  toString() {
    const encoded = (pair) => pair.map((part) => host.encodeQueryPart(part)).join('=');
    return stateOf(this).pairs.map(encoded).join('&');
  }
  [host.custom](depth, options) {
    if (depth < 0) return '[Object]';
    const show = (pair) => pair.map((part) => host.inspect(part, options)).join(' => ');
    const shown = stateOf(this).pairs.map(show);
    const line = shown.join(', ');
    const inside = line.length > options.breakLength ? `\n  ${shown.join(',\n  ')}` : ` ${line}`;
    return `${this.constructor.name} {${line && `${inside} `}}`;
  }
}
hide(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries);
expose(URLSearchParams);

return { URLSearchParams, link, text };
