// What `Request` and `Response` share: a body that can be read once.

/**
 * A body's bytes, which may still be on their way. Clones share it.
 * @typedef {object} Source
 * @property {Uint8Array} [bytes] They are here, if the program gave them.
 * @property {(then: (outcome: { bytes?: Uint8Array, error?: unknown }) => void) => void} read
 */

/** @typedef {{ source: Source | null, isUsed: boolean }} Body */

/** The microtasks that Node's streams take to hand over bytes that are there. */
const STREAM_STEPS = 2;

/** @type {(bytes: Uint8Array) => Source} */
const sourceOf = (bytes) => ({
  bytes,
  // A browser reads a body in a later task, and Node in microtasks.
  read: (then) =>
    host.isBrowser
      ? host.postTask('read the body', () => void then({ bytes }))
      : host.afterSteps(STREAM_STEPS, 'read the body', () => then({ bytes })),
});

/**
 * The body that a program gave, which also gives `headers` a content type if they have none.
 * @param {any} content
 * @param {Headers} headers
 * @returns {Source | null}
 */
function extract(content, headers) {
  if (content === null || content === undefined) return null;
  if (ArrayBuffer.isView(content)) {
    return sourceOf(new Uint8Array(content.buffer, content.byteOffset, content.byteLength).slice());
  }
  if (content instanceof ArrayBuffer) return sourceOf(new Uint8Array(content).slice());
  if (!host.isBrowser && content[Symbol.asyncIterator])
    throw host.unsupported('a stream as a body');
  const isForm = typeof content === 'object' && content instanceof load('url').URLSearchParams;
  const type = isForm ? 'application/x-www-form-urlencoded' : 'text/plain';
  if (!headers.has('content-type')) headers.set('content-type', `${type};charset=UTF-8`);
  return sourceOf(host.encode(`${content}`));
}

const textOf = (/** @type {Uint8Array} */ bytes) => host.decode(bytes).replace(/^\uFEFF/, '');

/** @type {Record<string, (bytes: Uint8Array) => unknown>} */
const READERS = {
  arrayBuffer: (bytes) => bytes.slice().buffer,
  bytes: (bytes) => bytes.slice(),
  json: (bytes) => JSON.parse(textOf(bytes)),
  text: textOf,
};

/** @type {(owner: string, method: string, body: Body) => Promise<unknown>} */
function consume(owner, method, body) {
  return new Promise((resolve, reject) => {
    if (body.isUsed) {
      throw new TypeError(
        host.isBrowser
          ? `Failed to execute '${method}' on '${owner}': body stream already read`
          : 'Body is unusable: Body has already been read',
      );
    }
    /** @type {Parameters<Source['read']>[0]} */
    const finish = ({ bytes, error }) => {
      try {
        if (bytes) resolve(READERS[method](bytes));
        else reject(error);
      } catch (mistake) {
        reject(mistake);
      }
    };
    body.isUsed = body.source !== null;
    if (body.source) body.source.read(finish);
    else finish({ bytes: new Uint8Array() });
  });
}

/**
 * Gives a class the members that read a body.
 * @param {Function} Class
 * @param {(owner: any) => any} bodyOf
 */
function addBody({ name, prototype }, bodyOf) {
  const members = {
    get body() {
      if (bodyOf(this).source === null) return null;
      throw host.unsupported('streams: read the body with text(), json() or arrayBuffer()');
    },
    get bodyUsed() {
      return bodyOf(this).isUsed;
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
  for (const method of Object.keys(READERS)) {
    Object.assign(prototype, {
      [method]() {
        return consume(name, method, bodyOf(this));
      },
    });
  }
  load('define').lacking(prototype, name, 'blob formData');
}

return { addBody, extract, sourceOf };
