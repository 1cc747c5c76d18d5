// `Headers`.

const TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const PADDING = /^[ \t\r\n]+|[ \t\r\n]+$/g;

/** @typedef {Iterable<[string, string]> | Record<string, string>} HeadersInit */

/** HTTP's text has one byte for each character. */
function latin1(/** @type {unknown} */ value) {
  const text = `${value}`;
  const at = text.search(/[\u0100-\uffff]/);
  if (at < 0) return text;
  throw new TypeError(
    `Cannot convert argument to a ByteString because the character at index ${at} has a value of ` +
      `${text.charCodeAt(at)} which is greater than 255.`,
  );
}

/** @type {(method: string, name: unknown) => string} */
function nameOf(method, name) {
  const text = latin1(name);
  if (TOKEN.test(text)) return text;
  throw new TypeError(`Headers.${method}: "${text}" is an invalid header name.`);
}

/** @type {(method: string, value: unknown) => string} */
function valueOf(method, value) {
  const text = latin1(value).replace(PADDING, '');
  if (!/[\0\r\n]/.test(text)) return text;
  throw new TypeError(`Headers.${method}: "${text}" is an invalid header value.`);
}

/** @type {(pairs: Iterable<[string, string]>) => Headers} A server's, which cannot be changed. */
let received;
/** @type {(headers: Headers) => Headers} */
let copyOf;

class Headers {
  /** @type {Map<string, { name: string, values: string[] }>} By the name in lower case. */
  #fields = new Map();
  #isFixed = false;

  static {
    received = (pairs) => {
      const headers = new Headers();
      for (const [name, value] of pairs) headers.#add(name, value);
      headers.#isFixed = true;
      return headers;
    };
    copyOf = (headers) => (headers.#isFixed ? received(headers) : new Headers(headers));
  }

  /** @param {HeadersInit} [init] */
  constructor(init = {}) {
    if (Object(init) !== init) throw new TypeError('Headers constructor: init must be an object.');
    if (#fields in init) {
      for (const { name, values } of init.#fields.values())
        for (const it of values) this.#add(name, it);
      return;
    }
    for (const [...pair] of Symbol.iterator in init ? init : Object.entries(init)) {
      if (pair.length !== 2) {
        throw new TypeError(
          `Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`,
        );
      }
      this.#add(nameOf('append', pair[0]), valueOf('append', pair[1]));
    }
  }

  /** @type {(name: string, value: string) => void} */
  #add(name, value) {
    const key = name.toLowerCase();
    const field = this.#fields.get(key) ?? { name, values: [] };
    this.#changeable().set(key, field);
    field.values.push(value);
  }

  #changeable() {
    if (this.#isFixed) throw new TypeError('immutable');
    return this.#fields;
  }

  /** @type {(name: string, value: string) => void} */
  append(name, value) {
    this.#add(nameOf('append', name), valueOf('append', value));
  }

  /** @param {string} name */
  delete(name) {
    this.#changeable().delete(nameOf('delete', name).toLowerCase());
  }

  /** @param {string} name */
  get(name) {
    const key = nameOf('get', name).toLowerCase();
    return this.#fields.get(key)?.values.join(key === 'cookie' ? '; ' : ', ') ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#fields.has(nameOf('has', name).toLowerCase());
  }

  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    const field = { name: nameOf('set', name), values: [valueOf('set', value)] };
    this.#changeable().set(field.name.toLowerCase(), field);
  }

  getSetCookie() {
    return [...(this.#fields.get('set-cookie')?.values ?? [])];
  }

  keys() {
    return [...this.entries()].map(([name]) => name).values();
  }

  values() {
    return [...this.entries()].map(([, value]) => value).values();
  }

  /** Sorted by name. Cookies may hold commas, so each stays apart. */
  entries() {
    const pairs = [...this.#fields.keys()].sort().flatMap((key) => {
      const values = key === 'set-cookie' ? this.getSetCookie() : [this.get(key)];
      return values.map((value) => [key, value]);
    });
    return /** @type {[string, string][]} */ (pairs).values();
  }

  /** @type {(visit: Function, self?: unknown) => void} */
  forEach(visit, self) {
    for (const [name, value] of this) visit.call(self, value, name, this);
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  /** @type {(depth: number, options: object) => string} */
  [host.custom](depth, options) {
    const shown = [...this.#fields.values()].map(({ name }) => [name, this.get(name)]);
    return `Headers ${host.inspect(Object.fromEntries(shown), options)}`;
  }
}

load('define').expose(Headers);
return { Headers, TOKEN, copyOf, latin1, received };
