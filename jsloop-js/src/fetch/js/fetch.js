// `fetch`. It settles when the head of the answer arrives; the body is a second wait.

const { sourceOf } = load('body');
const { received } = load('headers');
const { Request, fieldsOf } = load('request');
const { REDIRECTS, WITHOUT_BODY, responseWith } = load('response');

/** @typedef {Record<string, any>} Fields */
/** @typedef {{ bytes?: Uint8Array, error?: unknown }} Outcome */

/** What Node sends unless the program says otherwise. */
const NODE_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
};
/** The microtasks that Node takes over a URL that needs no network. */
const LOCAL_STEPS = 2;

/** @type {(message: string, news: { failure: string, code?: string }) => Error} */
function networkError(message, { failure, code }) {
  const cause = Object.assign(new Error(failure), code && { code });
  return new TypeError(host.isBrowser ? 'Failed to fetch' : message, { cause });
}

/** A failure to connect, in Node's words. */
function worded(/** @type {any} */ { failure, code }, /** @type {string} */ url) {
  if (code !== 'ENOTFOUND' && code !== 'ECONNREFUSED') return { failure, code };
  const { hostname, port, protocol } = load('url').URL.parse(url) ?? {};
  const address = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  return {
    code,
    failure:
      code === 'ENOTFOUND' ? `getaddrinfo ${code} ${hostname}` : `connect ${code} ${address}`,
  };
}

/** @param {Fields} request */
function headersToSend({ headers }) {
  const missing = Object.entries(NODE_HEADERS).filter(([name]) => !headers.has(name));
  return [...headers, ...missing].filter(([name]) => name !== 'host');
}

/** @type {(request: Fields, head: Fields, source: unknown) => Response} */
function responseTo(request, { url, redirected, status, statusText, headers }, source) {
  const { method, redirect } = request;
  const answered = { url: url.split('#')[0], redirected };
  // A page is not shown where a redirect would have led.
  if (host.isBrowser && redirect === 'manual' && REDIRECTS.includes(status)) {
    return responseWith({ ...answered, type: 'opaqueredirect', status: 0, headers: received([]) });
  }
  const hasBody = method !== 'HEAD' && !WITHOUT_BODY.includes(status);
  const content = { headers: received(headers), source: hasBody ? source : null };
  const isElsewhere =
    redirected && url.split('/', 3)[2] !== request.url.split('/', 3)[2] && url.includes('://');
  return responseWith({
    ...answered,
    type: isElsewhere ? 'cors' : 'basic',
    status,
    statusText,
    ...content,
  });
}

/** One request to a route or a server, from the call until the end of the body or an abort. */
class Exchange {
  #signal;
  #control;
  #isReading = false;
  /** @type {Outcome | undefined} */
  #outcome;
  /** @type {((outcome: Outcome) => void)[]} */
  #waiting;
  #abort = () => {
    this.#control.abort();
    this.#end({ error: this.#signal.reason });
  };

  /**
   * @param {Fields} request
   * @param {(response: Response) => void} resolve
   * @param {(error: unknown) => void} reject
   */
  constructor(request, resolve, reject) {
    const { url, method, redirect, source, signal } = request;
    const fields = { url, method, redirect, headers: headersToSend(request), body: source?.bytes };
    this.#signal = signal;
    this.#waiting = [({ error }) => reject(error)];
    this.#control = host.fetch(fields, (/** @type {any} */ head) => {
      if (head.failure)
        return this.#end({ error: networkError('fetch failed', worded(head, url)) });
      this.#waiting = [];
      if (head.body) this.#end({ bytes: head.body });
      else if (head.readsAhead) this.#startReading();
      return resolve(responseTo(request, head, this));
    });
    signal?.addEventListener('abort', this.#abort);
  }

  /** @param {(outcome: Outcome) => void} then */
  read(then) {
    const outcome = this.#outcome;
    const readTheBody = () => void then(outcome ?? {});
    if (this.#signal?.aborted) then({ error: this.#signal.reason });
    else if (outcome && host.isBrowser) host.request('read the body', 1, readTheBody);
    // Node's stream starts to flow in a tick.
    else if (outcome) host.nextTick(readTheBody);
    else {
      this.#waiting.push(() => this.read(then));
      this.#startReading();
    }
  }

  #startReading() {
    if (this.#isReading) return;
    this.#isReading = true;
    this.#control.read((/** @type {any} */ news) => {
      this.#end(news.body ? { bytes: news.body } : { error: networkError('terminated', news) });
    });
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    this.#outcome = outcome;
    this.#signal?.removeEventListener('abort', this.#abort);
    for (const then of this.#waiting.splice(0)) then(outcome);
  }
}

/** @type {(request: Fields, resolve: Function, reject: Function) => void} */
function answerLocally(request, resolve, reject) {
  const { url, signal } = request;
  const isData = url.startsWith('data:');
  const answer = () => {
    const [type, bytes] = (isData && host.fetchData(url)) || [];
    const failure = isData ? 'failed to fetch the data URL' : 'unknown scheme';
    const head = {
      url,
      redirected: false,
      status: 200,
      statusText: 'OK',
      headers: [['Content-Type', type]],
    };
    if (signal?.aborted) reject(signal.reason);
    else if (bytes) resolve(responseTo(request, head, sourceOf(bytes)));
    else reject(networkError('fetch failed', { failure }));
  };
  if (host.isBrowser) host.postTask('fetch', answer);
  else host.afterSteps(LOCAL_STEPS, 'fetch', answer);
}

/**
 * @param {Request | string | URL} input
 * @param {Fields} [init]
 */
function fetch(input, init = undefined) {
  const promise = new Promise((resolve, reject) => {
    const request = fieldsOf(new Request(input, init));
    if (request.signal?.aborted) throw request.signal.reason;
    if (/^(?!https?:)[a-z][a-z\d+.-]*:/.test(request.url)) answerLocally(request, resolve, reject);
    else new Exchange(request, resolve, reject);
  });
  // Node's wrapper around its HTTP client takes a step.
  return host.isBrowser ? promise : promise.then();
}

return { fetch };
