// structuredClone, which is also how a message is copied on its way.

const { hide, hostPrototypes } = load('define');

const ERRORS = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const BOXES = { Number, String, Boolean, BigInt };
/** The classes that Node refuses. It copies its other objects as plain ones. */
const UNCLONEABLE_IN_NODE = [
  'URL',
  'URLSearchParams',
  'Headers',
  'Request',
  'Response',
  'MessageEvent',
];

/**
 * The key of the method by which an object is transferred. It gives `{ successor, finish }`: the
 * object that takes its place, and the function that hands everything over.
 */
const transfer = Symbol('transfer');

/** @param {string} message */
const refusal = (message) => new (load('dom_exception').DOMException)(message, 'DataCloneError');

/**
 * The name of the host's class that `value` belongs to, if there is one.
 * @param {object} value
 */
function hostClass(value) {
  for (let link = Object.getPrototypeOf(value); link; link = Object.getPrototypeOf(link)) {
    if (hostPrototypes.has(link)) return link[Symbol.toStringTag];
  }
  return undefined;
}

/** One copy in the making. It copies each object once, so that cycles and sharing are kept. */
class Copier {
  /** @type {Map<object, object>} */
  copies = new Map();

  /** @param {unknown} value */
  copy(value) {
    if (typeof value === 'function' || typeof value === 'symbol') {
      throw refusal(`${String(value)} could not be cloned.`);
    }
    if (typeof value !== 'object' || value === null) return value;
    if (this.copies.has(value)) return this.copies.get(value);
    const kind = host.kindOf(value);
    const made = this.#start(value, kind);
    this.copies.set(value, made);
    this.#fill(made, value, kind);
    return made;
  }

  /** The copy, without the values that it holds. */
  #start(value, kind) {
    if (kind === 'Array') return new Array(value.length);
    if (kind === 'Map') return new Map();
    if (kind === 'Set') return new Set();
    if (kind === 'Date') return new Date(Date.prototype.getTime.call(value));
    if (kind === 'RegExp') return new RegExp(value.source, value.flags);
    if (kind === 'Error') return copyError(value);
    if (kind in BOXES) return Object(BOXES[kind].prototype.valueOf.call(value));
    if (kind === 'SharedArrayBuffer') return value;
    if (kind === 'ArrayBuffer') {
      if (value.detached) throw refusal('An ArrayBuffer is detached and could not be cloned.');
      const options = { maxByteLength: value.resizable ? value.maxByteLength : undefined };
      const buffer = new ArrayBuffer(value.byteLength, options);
      new Uint8Array(buffer).set(new Uint8Array(value));
      return buffer;
    }
    if (ArrayBuffer.isView(value)) {
      const length = value.length ?? value.byteLength;
      return new globalThis[kind](this.copy(value.buffer), value.byteOffset, length);
    }
    if (kind !== 'Object')
      throw refusal(`#<${host.className(value) ?? 'Object'}> could not be cloned.`);
    if (transfer in value) {
      throw refusal(
        'Object that needs transfer was found in message but not listed in transferList',
      );
    }
    const name = hostClass(value);
    if (name && host.isBrowser) throw refusal(`${name} object could not be cloned.`);
    if (UNCLONEABLE_IN_NODE.includes(name))
      throw refusal('Cannot clone object of unsupported type.');
    return {};
  }

  #fill(made, value, kind) {
    if (kind === 'Map') {
      for (const [key, item] of [...Map.prototype.entries.call(value)]) {
        made.set(this.copy(key), this.copy(item));
      }
    } else if (kind === 'Set') {
      for (const item of [...Set.prototype.values.call(value)]) made.add(this.copy(item));
    } else if (kind === 'Error') {
      if (Object.hasOwn(value, 'cause')) hide(made, 'cause', this.copy(value.cause));
    } else if (kind === 'Object' || kind === 'Array') {
      for (const key of Object.keys(value)) {
        const item = this.copy(value[key]);
        // An assignment to this one key would change the prototype.
        if (key !== '__proto__') made[key] = item;
        else Object.defineProperty(hide(made, key, item), key, { enumerable: true });
      }
    }
  }
}

/** @param {Error} error */
function copyError(error) {
  const made =
    hostClass(error) === 'DOMException'
      ? new (load('dom_exception').DOMException)(error.message, error.name)
      : new (Object.hasOwn(ERRORS, error.name) ? ERRORS[error.name] : Error)(
          Object.getOwnPropertyDescriptor(error, 'message')?.value,
        );
  return hide(made, 'stack', error.stack);
}

/**
 * Copies `value`. The buffers and ports in `moved` are handed over: the old ones stop working.
 * @param {unknown} value
 * @param {unknown[]} moved
 * @returns {{ data: unknown, ports: MessagePort[] }}
 */
function clone(value, moved) {
  const copier = new Copier();
  const handovers = new Map();
  for (const object of moved) {
    const isBuffer = host.kindOf(object) === 'ArrayBuffer';
    if (!isBuffer && !object?.[transfer]) throw refusal('Found invalid value in transferList.');
    if (handovers.has(object)) {
      throw refusal(`Transfer list contains duplicate ${isBuffer ? 'ArrayBuffer' : 'MessagePort'}`);
    }
    const handover = isBuffer
      ? { successor: copier.copy(object), finish: () => object.transfer(0) }
      : object[transfer]();
    handovers.set(object, handover);
    copier.copies.set(object, handover.successor);
  }
  const data = copier.copy(value);
  // Nothing is taken from the sender until the copy has succeeded.
  for (const { finish } of handovers.values()) finish();
  const ports = moved.filter((it) => it[transfer]).map((it) => handovers.get(it).successor);
  return { data, ports };
}

/**
 * What a `postMessage` is to transfer.
 * @param {Iterable<object> | { transfer?: Iterable<object> } | null | undefined} options
 */
function transferList(options) {
  if (options == null) return [];
  const isOptions = Object(options) === options && !options[Symbol.iterator];
  const list = isOptions ? options.transfer : options;
  if (list === undefined) return [];
  try {
    if (Object(list) === list) return [...list];
  } catch {
    // It only looked iterable.
  }
  const message = `Optional ${isOptions ? 'options.transfer' : 'transferList'} argument must be an iterable`;
  throw load('errors').coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function structuredClone(value, options) {
  if (arguments.length === 0) throw load('errors').missingArguments('value');
  return clone(value, transferList(Array.isArray(options) ? null : options)).data;
}

return { clone, refusal, structuredClone, transfer, transferList };
