// `Request`.

const { addBody, extract } = load('body');
const { Headers, TOKEN, latin1 } = load('headers');

/** Only these are put into upper case. */
const STANDARD_METHODS = ['DELETE', 'GET', 'HEAD', 'OPTIONS', 'POST', 'PUT'];
const FORBIDDEN_METHODS = ['CONNECT', 'TRACE', 'TRACK'];
const REDIRECT_MODES = ['follow', 'manual', 'error'];

/** The options that are kept and shown. Only `redirect` changes what jsloop does. */
const OPTIONS = {
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
};

/** All that a request shows but its signal, in Node's order. */
const DEFAULTS = {
  method: 'GET',
  url: '',
  headers: undefined,
  destination: '',
  ...OPTIONS,
  isReloadNavigation: false,
  isHistoryNavigation: false,
};

/** @param {unknown} input */
function urlOf(input) {
  const text = `${input}`.toWellFormed();
  const url = host.fetchUrl(text);
  if (url === undefined) {
    const cause = Object.assign(new TypeError('Invalid URL'), {
      code: 'ERR_INVALID_URL',
      input: text,
    });
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
  if (/^\w+:\/\/[^/?#]*@/.test(url)) {
    throw new TypeError(
      `Request cannot be constructed from a URL that includes credentials: ${text}`,
    );
  }
  return url;
}

/** @param {unknown} given */
function methodOf(given) {
  const method = latin1(given);
  const upper = method.toUpperCase();
  if (!TOKEN.test(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (FORBIDDEN_METHODS.includes(upper))
    throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return STANDARD_METHODS.includes(upper) ? upper : method;
}

/** @type {(request: Request) => Record<string, any>} */
let fieldsOf;

class Request {
  /** @type {Record<string, any>} */
  #fields;
  static {
    fieldsOf = (request) => request.#fields;
  }

  /**
   * @param {Request | string | URL} input
   * @param {Record<string, any>} [init]
   */
  constructor(input, init = undefined) {
    /** @type {Record<string, any>} */
    const from = input instanceof Request ? input.#fields : { ...DEFAULTS, url: urlOf(input) };
    /** @type {Record<string, any>} */
    const fields = (this.#fields = { ...from, isUsed: false });
    for (const name of [...Object.keys(OPTIONS), 'method', 'headers', 'signal']) {
      if (init?.[name] !== undefined) fields[name] = init[name];
    }
    if (!REDIRECT_MODES.includes(fields.redirect)) {
      throw new TypeError(
        `Request constructor: ${fields.redirect} is not an accepted type. ` +
          `Expected one of ${REDIRECT_MODES.join(', ')}.`,
      );
    }
    if (fields.signal && !(fields.signal instanceof load('abort').AbortSignal)) {
      const shown = host.inspect(fields.signal);
      throw new TypeError(
        `RequestInit: Expected signal ("${shown}") to be an instance of AbortSignal.`,
      );
    }
    fields.method = methodOf(fields.method);
    fields.headers = new Headers(fields.headers);
    fields.source = extract(init?.body, fields.headers) ?? from.source ?? null;
    if (fields.source && ['GET', 'HEAD'].includes(fields.method)) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (fields.source && fields.source === from.source) {
      if (from.isUsed) {
        throw new TypeError(
          'Cannot construct a Request with a Request object that has already been used.',
        );
      }
      from.isUsed = true;
    }
  }

  /** @type {AbortSignal | undefined} */
  #signal;

  /** A request has a signal of its own, which follows the one that it was given. */
  get signal() {
    if (this.#signal) return this.#signal;
    const [given, own] = [this.#fields.signal, new (load('abort').AbortController)()];
    if (given?.aborted) own.abort(given.reason);
    else given?.addEventListener('abort', () => own.abort(given.reason), { once: true });
    return (this.#signal = own.signal);
  }

  clone() {
    if (this.#fields.isUsed) throw new TypeError('unusable');
    const copy = new Request(this);
    this.#fields.isUsed = false;
    return copy;
  }

  /** @type {(depth: number, options: object) => string} */
  [host.custom](depth, options) {
    const shown = Object.keys(DEFAULTS).map((name) => [name, this.#fields[name]]);
    return `Request ${host.inspect({ ...Object.fromEntries(shown), signal: this.signal }, options)}`;
  }
}

for (const name of Object.keys(DEFAULTS)) {
  Object.defineProperty(Request.prototype, name, {
    get() {
      return fieldsOf(this)[name];
    },
    configurable: true,
  });
}

addBody(Request, fieldsOf);
load('define').expose(Request);
return { Request, fieldsOf };
