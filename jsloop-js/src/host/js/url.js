// URL, and the `url` module. The parser is in url.rs.

const { expose, lacking, lazy, shownAs } = load('define');
const { missingArguments, wrongType } = load('errors');
const { URLSearchParams, link, text } = load('search_params');

const PARTS = 'href origin protocol username password host hostname port pathname search'.split(
  ' ',
);

/** @param {IArguments} given the input, and perhaps a base */
function parse(given) {
  if (given.length === 0) throw missingArguments('url');
  return host.parseUrl(text(given[0]), given[1] === undefined ? undefined : text(given[1]));
}

function invalid(input, base) {
  const error = Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL' });
  return Object.assign(error, { input: `${input}` }, base !== undefined && { base: `${base}` });
}

class URL {
  #parts;
  #params;
  /** The parameters have changed, and the parts have not caught up. */
  #isStale = false;
  static {
    for (const name of [...PARTS, 'hash']) {
      function get() {
        return this.#read()[name];
      }
      function set(value) {
        this.#change(name, text(value));
      }
      const property = { get, set: name === 'origin' ? undefined : set, configurable: true };
      Object.defineProperty(this.prototype, name, property);
    }
  }
  constructor(input, base = undefined) {
    this.#parts = parse(arguments);
    if (!this.#parts) throw invalid(input, base);
  }
  static canParse() {
    return Boolean(parse(arguments));
  }
  static parse() {
    return parse(arguments) ? new URL(...arguments) : null;
  }
  #read() {
    if (this.#isStale) this.#parts = host.changeUrl(this.#parts.href, 'search', `${this.#params}`);
    this.#isStale = false;
    return this.#parts;
  }
  #change(name, value) {
    const parts =
      name === 'href' ? parse([value]) : (host.changeUrl(this.href, name, value) ?? this.#parts);
    if (!parts) throw invalid(value);
    [this.#parts, this.#isStale] = [parts, false];
    if (this.#params) this.#link(this.#params);
  }
  #link(params) {
    return link(params, this.#parts.search, () => {
      this.#isStale = true;
    });
  }
  get searchParams() {
    return (this.#params ??= this.#link(new URLSearchParams()));
  }
  toString() {
    return this.#read().href;
  }
  toJSON() {
    return this.#read().href;
  }
  [host.custom](depth) {
    return depth < 0 ? this : shownAs(this, [...PARTS, 'searchParams', 'hash']);
  }
}
expose(lacking(URL, 'URL', 'createObjectURL revokeObjectURL'));

/** @param {(domain: string) => string} convert */
const forDomain = (convert) =>
  function (domain) {
    if (arguments.length === 0) throw missingArguments('domain');
    return convert(text(domain));
  };

/** Only for a URL. Node also takes the objects of its deprecated `url.parse`. */
function format(url, { auth = true, fragment = true, search = true, unicode = false } = {}) {
  if (typeof url !== 'string' && Object(url) !== url) {
    throw wrongType('urlObject', 'one of type object or string', url);
  }
  if (!(url instanceof URL)) throw host.unsupported('url.format of anything but a URL');
  if (unicode) throw host.unsupported("the option 'unicode' of url.format");
  const credentials = !auth && { username: '', password: '' };
  return Object.assign(
    new URL(url),
    credentials,
    !fragment && { hash: '' },
    !search && { search: '' },
  ).href;
}

const exported = {
  URL,
  URLSearchParams,
  format,
  domainToASCII: forDomain(host.domainToASCII),
  domainToUnicode: forDomain(host.domainToUnicode),
};
lazy(exported, {
  fileURLToPath: () => load('file_url').fileURLToPath,
  pathToFileURL: () => load('file_url').pathToFileURL,
});
const OTHERS = 'Url URLPattern fileURLToPathBuffer parse resolve resolveObject urlToHttpOptions';
return lacking(exported, 'url', OTHERS);
