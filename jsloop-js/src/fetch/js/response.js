// `Response`.

const { addBody, extract } = load('body');
const { Headers, copyOf, latin1, received } = load('headers');

const WITHOUT_BODY = [101, 204, 205, 304];
const REDIRECTS = [301, 302, 303, 307, 308];

/** @type {(response: Response) => Record<string, any>} */
let fieldsOf;

/** A response with these fields, which are not checked. */
function responseWith(/** @type {Record<string, unknown>} */ fields) {
  const response = new Response();
  Object.assign(fieldsOf(response), fields);
  return response;
}

class Response {
  /** @type {Record<string, any>} */
  #fields;
  static {
    fieldsOf = (response) => response.#fields;
  }

  /**
   * @param {unknown} [content]
   * @param {Record<string, any>} [init]
   */
  constructor(content = null, init = undefined) {
    const status = init?.status === undefined ? 200 : init.status & 0xffff;
    if (status < 200 || status > 599) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    const statusText = latin1(init?.statusText ?? '');
    if (/[^\t -~\x80-\xff]/.test(statusText)) throw new TypeError('Invalid statusText');
    const headers = new Headers(init?.headers);
    const source = extract(content, headers);
    if (source && WITHOUT_BODY.includes(status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    }
    const origin = { type: 'default', url: '', redirected: false };
    this.#fields = { ...origin, status, statusText, headers, source, isUsed: false };
  }

  static error() {
    return responseWith({ type: 'error', status: 0, headers: received([]) });
  }

  /** @type {(value: unknown, init?: Record<string, any>) => Response} */
  static json(value, init = undefined) {
    const [text, headers] = [JSON.stringify(value), new Headers(init?.headers)];
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers });
  }

  /** @type {(url: unknown, status?: number) => Response} */
  static redirect(url, status = 302) {
    const location = new (load('request').Request)(`${url}`).url;
    if (!REDIRECTS.includes(status)) throw new RangeError(`Invalid status code ${status}`);
    return responseWith({ status, headers: received([['location', location]]) });
  }

  get ok() {
    return this.#fields.status >= 200 && this.#fields.status < 300;
  }

  clone() {
    if (this.#fields.isUsed) throw new TypeError('Response.clone: Body has already been consumed.');
    return responseWith({ ...this.#fields, headers: copyOf(this.#fields.headers) });
  }

  /** @type {(depth: number, options: object) => string} */
  [host.custom](depth, options) {
    const { status, statusText, headers, source, isUsed, redirected, type, url } = this.#fields;
    const stream = `{ locked: ${isUsed}, state: '${isUsed ? 'closed' : 'readable'}', supportsBYOB: true }`;
    const body = source && { [host.custom]: () => `ReadableStream ${stream}` };
    const shown = { status, statusText, headers, body, bodyUsed: isUsed, ok: this.ok };
    return `Response ${host.inspect({ ...shown, redirected, type, url }, options)}`;
  }
}

for (const name of ['type', 'url', 'redirected', 'status', 'statusText', 'headers']) {
  Object.defineProperty(Response.prototype, name, {
    get() {
      return fieldsOf(this)[name];
    },
    configurable: true,
  });
}

addBody(Response, fieldsOf);
load('define').expose(Response);
return { Response, REDIRECTS, WITHOUT_BODY, responseWith };
