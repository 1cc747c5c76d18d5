// URLSearchParams.

const { expose } = load('define');
const { coded, expectFunction, missingArguments } = load('errors');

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
    const pair = Object(given) === given && given[Symbol.iterator] ? Array.from(given, text) : [];
    if (pair.length === 2) return pair;
    const message = 'Each query pair must be an iterable [name, value] tuple';
    throw coded(TypeError, 'ERR_INVALID_TUPLE', message);
  });
}

/**
 * The first arguments as strings, one for each name.
 * @param {IArguments} given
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

/**
 * Ties `params` to a URL: gives it the URL's `query`, and has it report its own changes.
 * @type {(params: URLSearchParams, query: string, onChange: () => void) => URLSearchParams}
 */
let link;

class URLSearchParams {
  #pairs;
  #onChange;
  static {
    link = (params, query, onChange) => {
      params.#pairs = parse(query);
      params.#onChange = onChange;
      return params;
    };
  }
  constructor(init = undefined) {
    this.#pairs = pairsIn(init);
  }
  get size() {
    return this.#pairs.length;
  }
  append() {
    this.#pairs.push(required(arguments, 'name', 'value'));
    this.#onChange?.();
  }
  delete() {
    const matches = matcher(arguments);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#onChange?.();
  }
  get() {
    return this.#pairs.find(matcher(required(arguments, 'name')))?.[1] ?? null;
  }
  getAll() {
    return this.#pairs.filter(matcher(required(arguments, 'name'))).map((pair) => pair[1]);
  }
  has() {
    return this.#pairs.some(matcher(arguments));
  }
  set() {
    const pair = required(arguments, 'name', 'value');
    const first = this.#pairs.findIndex(([other]) => other === pair[0]);
    this.#pairs = this.#pairs.filter(([other]) => other !== pair[0]);
    this.#pairs.splice(first < 0 ? this.#pairs.length : first, 0, pair);
    this.#onChange?.();
  }
  sort() {
    this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this.#onChange?.();
  }
  /** It sees the changes that are made on the way. */
  *#each(pick) {
    for (let index = 0; index < this.#pairs.length; index++) yield pick(this.#pairs[index]);
  }
  entries() {
    return this.#each((pair) => [...pair]);
  }
  keys() {
    return this.#each((pair) => pair[0]);
  }
  values() {
    return this.#each((pair) => pair[1]);
  }
  forEach(callback, receiver = undefined) {
    expectFunction('callback', callback);
    for (const [name, value] of this.#each(Object)) callback.call(receiver, value, name, this);
  }
  toString() {
    return this.#pairs
      .map((pair) => pair.map((it) => host.encodeQueryPart(it)).join('='))
      .join('&');
  }
  [host.custom](depth, options) {
    if (depth < 0) return '[Object]';
    const shown = this.#pairs.map((pair) =>
      pair.map((it) => host.inspect(it, options)).join(' => '),
    );
    const line = shown.join(', ');
    const inside = line.length > options.breakLength ? `\n  ${shown.join(',\n  ')}` : ` ${line}`;
    return `${this.constructor.name} {${line && `${inside} `}}`;
  }
}
load('define').hide(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries);
expose(URLSearchParams);

return { URLSearchParams, link, text };
