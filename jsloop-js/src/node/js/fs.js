// `fs` in its three styles. Each runs the same steps from `fs_operations`: at once, or one request
// after another on the pool.

const { onDescriptors, onPaths } = load('fs_operations');
const { hide, lacking } = load('define');
const { aborted, expectFunction } = load('errors');

/** @typedef {Generator<{ run(): any, name?: string, part?: number, parts?: number }, any, any>} Steps */
/** @typedef {{ value?: any, error?: any }} Outcome */

/** The milliseconds from a worker's being free for a request until it has surely done it. */
const WORKER_MS = 0.5;

/**
 * The requests whose work has not been done yet, oldest first. A worker does not wait for the loop,
 * so a program that blocks for long enough finds the work done.
 * @type {Set<{ doneAt: number, work(): void }>}
 */
const undone = new Set();

/** @param {() => any} run @returns {Outcome} */
function outcomeOf(run) {
  try {
    return { value: run() };
  } catch (error) {
    return { error };
  }
}

/** @type {(steps: Steps, outcome: Outcome) => ReturnType<Steps['next']>} */
const resume = (steps, { error, value }) => (error ? steps.throw(error) : steps.next(value));

/** @param {Steps} steps */
function runAtOnce(steps) {
  for (const request of undone) {
    if (request.doneAt > host.poolNow()) break;
    request.work();
  }
  let step = steps.next();
  while (!step.done) step = resume(steps, outcomeOf(step.value.run));
  return step.value;
}

/**
 * @param {string} name
 * @param {Steps} steps
 * @param {AbortSignal | undefined} signal
 * @param {(outcome: Outcome) => void} finish
 */
function runOnPool(name, steps, signal, finish) {
  /** @param {Outcome} outcome */
  function proceed(outcome) {
    const { error, value: next } = outcomeOf(() => resume(steps, outcome));
    if (error || next.done) return finish({ error, value: next?.value });
    const step = next.value;
    /** @type {Outcome | undefined} */
    let result;
    const request = {
      doneAt: Infinity,
      work() {
        undone.delete(request);
        result ??= outcomeOf(step.run);
      },
    };
    const answered = () => {
      // An abort is noticed between requests, and the file is still closed.
      if (signal?.aborted && step.name !== 'open' && step.name !== 'close')
        result = { error: aborted(signal) };
      request.work();
      proceed(result ?? {});
    };
    const label = step.name ? `fs.${name}: ${step.name}` : `fs.${name}`;
    const part = step.part ? [step.part, step.parts] : [];
    request.doneAt = host.fileRequest(label, answered, ...part) + WORKER_MS;
    undone.add(request);
    return undefined;
  }
  if (signal?.aborted) finish({ error: aborted(signal) });
  else proceed({});
}

/** Only these listen to a signal, which is in their last argument. */
const signalOf = (/** @type {string} */ name, /** @type {any[]} */ args) =>
  name.endsWith('File') ? args.at(-1)?.signal : undefined;

/** @type {(name: string, operation: (...args: any[]) => Steps) => Record<string, Function>} */
const blockingAndCallback = (name, operation) => ({
  [name](/** @type {any[]} */ ...args) {
    const callback = name === 'close' && args.length === 1 ? () => {} : args.pop();
    expectFunction('cb', typeof callback === 'function' ? callback : undefined);
    runOnPool(name, operation(...args), signalOf(name, args), ({ error, value }) => {
      // Node makes this error outside JavaScript, so it has no frames.
      if (error?.syscall) hide(error, 'stack', `Error: ${error.message}`);
      if (error) callback(error);
      else if (name === 'read' || name === 'write') callback(null, value, args[1]);
      else if (value === undefined) callback(null);
      else callback(null, value);
    });
  },
  [`${name}Sync`]: (/** @type {any[]} */ ...args) => runAtOnce(operation(...args)),
});

/** @type {(name: string, args: any[]) => Promise<any>} */
const promised = (name, args) =>
  new Promise((resolve, reject) => {
    const steps = (onPaths[name] ?? onDescriptors[name])(...args);
    runOnPool(name, steps, signalOf(name, args), ({ error, value }) => {
      if (error) reject(error);
      else if (name === 'open') resolve(new FileHandle(value));
      else if (name === 'read') resolve({ __proto__: null, bytesRead: value, buffer: args[1] });
      else if (name === 'write') resolve({ __proto__: null, bytesWritten: value, buffer: args[1] });
      else resolve(value);
    });
  });

class FileHandle {
  #fd;

  /** @param {number} fd */
  constructor(fd) {
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  close() {
    const fd = this.#fd;
    this.#fd = -1;
    return fd === -1 ? Promise.resolve() : promised('close', [fd]);
  }

  [Symbol.asyncDispose]() {
    return this.close();
  }
}

for (const name of ['appendFile', 'read', 'readFile', 'stat', 'write', 'writeFile']) {
  hide(
    FileHandle.prototype,
    name,
    /** @this {FileHandle} */ function (/** @type {any[]} */ ...args) {
      if (this.fd !== -1) return promised(name === 'stat' ? 'fstat' : name, [this.fd, ...args]);
      return Promise.reject(
        Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name }),
      );
    },
  );
}

const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 };
/** @type {Record<string, any>} */
const promises = { constants };
/** @type {Record<string, any>} */
const fs = { ...load('fs_stats'), constants };
Object.defineProperty(fs, 'promises', {
  get: () => (host.chargeForFilePromises(), promises),
  enumerable: true,
  configurable: true,
});

for (const [name, operation] of Object.entries({ ...onPaths, ...onDescriptors })) {
  Object.assign(fs, blockingAndCallback(name, operation));
  if (name in onDescriptors) continue;
  promises[name] = (/** @type {any[]} */ first, /** @type {any[]} */ ...rest) =>
    promised(name, [first instanceof FileHandle ? first.fd : first, ...rest]);
  Object.defineProperty(promises[name], 'name', { value: name });
}

fs.existsSync = (/** @type {unknown} */ path) => !outcomeOf(() => fs.accessSync(path)).error;
fs.exists = (/** @type {unknown} */ path, /** @type {Function} */ callback) =>
  fs.access(path, (/** @type {unknown} */ error) => callback(!error));

const promisify = Symbol.for('nodejs.util.promisify.custom');
hide(
  fs.exists,
  promisify,
  (/** @type {unknown} */ path) => new Promise((resolve) => fs.exists(path, resolve)),
);
for (const name of ['read', 'write']) {
  hide(fs[name], promisify, (/** @type {unknown[]} */ ...args) => promised(name, args));
}

const others =
  'chmod chown cp glob lchown link lutimes opendir readlink statfs symlink truncate utimes';
const onOpenFiles = 'fchmod fchown fdatasync fsync ftruncate futimes readv writev';
lacking(
  FileHandle.prototype,
  'FileHandle',
  'chmod chown createReadStream createWriteStream datasync readLines readv readableWebStream sync truncate utimes writev',
);
lacking(promises, 'fs.promises', `${others} watch`);
return lacking(
  fs,
  'fs',
  `${others} ${onOpenFiles}`.replace(/\w+/g, '$& $&Sync') +
    ' createReadStream createWriteStream openAsBlob unwatchFile watch watchFile',
);
