// fetch and its classes. `host.fetch` waits for the answer; a body arrives whole, with the headers.

class Headers {
  #values = new Map();
  constructor(init = {}) {
    for (const [name, value] of Symbol.iterator in init ? init : Object.entries(init))
      this.append(name, value);
  }
  get(name) {
    return this.#values.get(name.toLowerCase())?.value ?? null;
  }
  has(name) {
    return this.#values.has(name.toLowerCase());
  }
  set(name, value) {
    this.#values.set(name.toLowerCase(), { name, value: String(value).trim() });
  }
  append(name, value) {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }
  delete(name) {
    this.#values.delete(name.toLowerCase());
  }
  keys() {
    return [...this.#values.keys()].sort().values();
  }
  values() {
    return [...this.keys()].map((name) => this.get(name)).values();
  }
  entries() {
    return [...this.keys()].map((name) => [name, this.get(name)]).values();
  }
  forEach(visit) {
    for (const [name, value] of this) visit(value, name, this);
  }
  [Symbol.iterator]() {
    return this.entries();
  }
  [host.custom]() {
    return `Headers ${host.inspect(Object.fromEntries([...this.#values.values()].map((it) => [it.name, it.value])))}`;
  }
}

// Settles after `steps` microtasks, which is how long Node's own layers of promises take.
function after(steps, produce) {
  let promise = Promise.resolve();
  for (let step = 1; step < steps; step++) promise = promise.then();
  return promise.then(produce);
}

let bytesOf;

class Body {
  #bytes = null;
  #used = false;
  #headers;
  static {
    bytesOf = (body) => body.#bytes;
  }
  constructor(content, headers) {
    this.#headers = new Headers(headers);
    if (content == null) return;
    const isBinary = content instanceof ArrayBuffer || ArrayBuffer.isView(content);
    this.#bytes = isBinary ? new Uint8Array(content) : host.encode(String(content));
    const type =
      content instanceof load('url').URLSearchParams
        ? 'application/x-www-form-urlencoded'
        : 'text/plain';
    if (!isBinary && !this.#headers.has('content-type'))
      this.#headers.set('content-type', `${type};charset=UTF-8`);
  }
  get headers() {
    return this.#headers;
  }
  get bodyUsed() {
    return this.#used;
  }
  get body() {
    if (this.#bytes === null) return null;
    throw host.unsupported('streams: read the body with text(), json() or arrayBuffer()');
  }
  #read(method, convert) {
    if (this.#used) {
      const message = host.isBrowser
        ? `Failed to execute '${method}' on 'Response': body stream already read`
        : 'Body is unusable: Body has already been read';
      return Promise.reject(new TypeError(message));
    }
    const bytes = this.#bytes;
    if (bytes === null) return new Promise((resolve) => resolve(convert(new Uint8Array())));
    this.#used = true;
    // A browser reads a body in a later task; Node, once it has arrived, in microtasks.
    if (!host.isBrowser) return after(2, () => convert(bytes));
    const later = this.url
      ? (read) => host.request('the body', 1, read)
      : (read) => host.postMessage(0, read);
    return new Promise((resolve, reject) =>
      later(() => {
        try {
          resolve(convert(bytes));
        } catch (error) {
          reject(host.caught(error));
        }
      }),
    );
  }
  text() {
    return this.#read('text', decode);
  }
  json() {
    return this.#read('json', (bytes) => JSON.parse(decode(bytes)));
  }
  bytes() {
    return this.#read('bytes', (bytes) => bytes);
  }
  arrayBuffer() {
    return this.#read('arrayBuffer', (bytes) => bytes.buffer);
  }
}
host.lacking(Body.prototype, 'Response', 'blob formData');

const decode = (bytes) => host.decode(bytes).replace(/^\uFEFF/, '');
const source = Symbol('source');

class Response extends Body {
  #init;
  constructor(content, init = {}) {
    super(content, init.headers);
    this.#init = init;
  }
  static json(value, init = {}) {
    const headers = new Headers(init.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(JSON.stringify(value), { ...init, headers });
  }
  get status() {
    return this.#init.status ?? 200;
  }
  get statusText() {
    return this.#init.statusText ?? '';
  }
  get ok() {
    return this.status >= 200 && this.status < 300;
  }
  get url() {
    return this.#init[source] ?? '';
  }
  get type() {
    return this.url ? 'basic' : 'default';
  }
  get redirected() {
    return false;
  }
  clone() {
    if (this.bodyUsed) throw new TypeError('Response.clone: Body has already been consumed.');
    return new Response(bytesOf(this), { ...this.#init, headers: this.headers });
  }
  [host.custom]() {
    const stream = () =>
      `ReadableStream { locked: ${this.bodyUsed}, state: '${this.bodyUsed ? 'closed' : 'readable'}', supportsBYOB: true }`;
    const { status, statusText, headers, bodyUsed, ok, redirected, type, url } = this;
    const body = bytesOf(this) && { [host.custom]: stream };
    return `Response ${host.inspect({ status, statusText, headers, body, bodyUsed, ok, redirected, type, url })}`;
  }
}

class Request extends Body {
  constructor(input, init = {}) {
    const from =
      input instanceof Request ? input : { url: String(input), method: 'GET', signal: null };
    super(init.body ?? (from === input ? bytesOf(from) : null), init.headers ?? from.headers);
    this.url = from.url;
    this.method = (init.method ?? from.method).toUpperCase();
    this.signal = init.signal ?? from.signal;
    if (bytesOf(this) && ['GET', 'HEAD'].includes(this.method)) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (!host.canFetch(this.url)) {
      const cause = Object.assign(new TypeError('Invalid URL'), {
        code: 'ERR_INVALID_URL',
        input: this.url,
      });
      throw new TypeError(`Failed to parse URL from ${this.url}`, { cause });
    }
  }
}

function send(input, init, resolve, reject) {
  const request = new Request(input, init);
  const { url, method, signal } = request;
  if (signal?.aborted) throw signal.reason;
  const cancel = host.fetch(
    url,
    method,
    [...request.headers],
    bytesOf(request),
    (failure, answer) => {
      signal?.removeEventListener('abort', onAbort);
      if (failure)
        reject(
          new TypeError(host.isBrowser ? 'Failed to fetch' : 'fetch failed', { cause: failure }),
        );
      else resolve(new Response(answer.body, { ...answer, [source]: answer.url }));
    },
  );
  function onAbort() {
    cancel();
    reject(signal.reason);
  }
  signal?.addEventListener('abort', onAbort);
}

function fetch(input, init) {
  const promise = new Promise((resolve, reject) => send(input, init ?? {}, resolve, reject));
  // Node's wrapper around its HTTP client takes a step.
  return host.isBrowser ? promise : promise.then();
}

host.tag(Headers, Request, Response);
return { fetch, Headers, Request, Response };
