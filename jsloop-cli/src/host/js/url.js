// URL and URLSearchParams. The parsing is the host's.

const encode = (text) =>
  encodeURIComponent(text)
    .replace(/[!'()~]/g, (it) => `%${it.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('%20', '+');

// Tells a URL that its parameters changed.
let link;

class URLSearchParams {
  #pairs;
  #onChange;
  static {
    link = (params, onChange) => {
      params.#onChange = onChange;
      return params;
    };
  }
  constructor(init = '') {
    const pairs =
      typeof init !== 'object'
        ? host.parseQuery(String(init).replace(/^\?/, ''))
        : Symbol.iterator in init
          ? [...init]
          : Object.entries(init);
    this.#pairs = pairs.map((pair) => pair.map(String));
  }
  #replace(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(String(this));
  }
  get size() {
    return this.#pairs.length;
  }
  get(name) {
    return this.getAll(name)[0] ?? null;
  }
  getAll(name) {
    return this.#pairs.filter(([key]) => key === name).map(([, value]) => value);
  }
  has(name) {
    return this.get(name) !== null;
  }
  append(name, value) {
    this.#replace([...this.#pairs, [String(name), String(value)]]);
  }
  delete(name) {
    this.#replace(this.#pairs.filter(([key]) => key !== name));
  }
  set(name, value) {
    const first = this.#pairs.findIndex(([key]) => key === name);
    this.delete(name);
    this.#replace(
      this.#pairs.toSpliced(first < 0 ? this.size : first, 0, [String(name), String(value)]),
    );
  }
  forEach(visit) {
    this.#pairs.forEach(([key, value]) => visit(value, key, this));
  }
  keys() {
    return this.#pairs.map(([key]) => key).values();
  }
  values() {
    return this.#pairs.map(([, value]) => value).values();
  }
  entries() {
    return this.#pairs.map((pair) => [...pair]).values();
  }
  [Symbol.iterator]() {
    return this.entries();
  }
  toString() {
    return this.#pairs.map((pair) => pair.map(encode).join('=')).join('&');
  }
  [host.custom]() {
    const shown = this.#pairs.map((pair) => pair.map((it) => host.inspect(it)).join(' => '));
    return `URLSearchParams {${shown.length > 0 ? ` ${shown.join(', ')} ` : ''}}`;
  }
}

const partNames = [
  'href',
  'origin',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'searchParams',
  'hash',
];

class URL {
  #parts;
  #params;
  static {
    for (const name of partNames.filter((it) => it !== 'searchParams')) {
      Object.defineProperty(this.prototype, name, {
        get() {
          return this.#parts[name];
        },
        set(value) {
          this.#parts = host.parseUrl(this.href, undefined, name, String(value)) ?? this.#parts;
          this.#params = undefined;
        },
      });
    }
  }
  constructor(input, base) {
    this.#parts = host.parseUrl(String(input), base === undefined ? base : String(base));
    if (!this.#parts)
      throw Object.assign(new TypeError('Invalid URL'), {
        code: 'ERR_INVALID_URL',
        input: String(input),
      });
  }
  static canParse(input, base) {
    return Boolean(host.parseUrl(String(input), base === undefined ? base : String(base)));
  }
  get searchParams() {
    this.#params ??= link(new URLSearchParams(this.search), (query) => {
      this.#parts = host.parseUrl(this.href, undefined, 'search', query);
    });
    return this.#params;
  }
  toString() {
    return this.href;
  }
  toJSON() {
    return this.href;
  }
  [host.custom]() {
    return host.shownAs(this, partNames);
  }
}

const fileURLToPath = (url) => decodeURIComponent(new URL(url).pathname);
const pathToFileURL = (path) => new URL(`file://${encodeURI(load('path').resolve(path))}`);

return host.lacking(
  { URL, URLSearchParams, fileURLToPath, pathToFileURL },
  'url',
  'format parse resolve',
);
