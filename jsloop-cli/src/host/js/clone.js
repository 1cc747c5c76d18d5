// structuredClone.

const errorClasses = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

// Objects in `moved` are handed over rather than copied.
function clone(root, moved) {
  const copies = new Map(moved.map((object) => [object, object]));
  function copy(value) {
    if (typeof value === 'function' || typeof value === 'symbol') throw refusal(String(value));
    if (typeof value !== 'object' || value === null) return value;
    if (copies.has(value)) return copies.get(value);
    const made = whole(value);
    const result = made ?? empty(value);
    copies.set(value, result);
    if (value instanceof Map) value.forEach((item, key) => result.set(copy(key), copy(item)));
    else if (value instanceof Set) value.forEach((item) => result.add(copy(item)));
    else if (!made) for (const key of Object.keys(value)) result[key] = copy(value[key]);
    else if (value instanceof Error && 'cause' in value)
      host.hide(result, 'cause', copy(value.cause));
    return result;
  }
  return copy(root);
}

function whole(value) {
  if (value instanceof Date || value instanceof RegExp) return new value.constructor(value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) return new globalThis[value[Symbol.toStringTag]](value);
  if ([Number, String, Boolean].some((box) => value instanceof box)) return Object(value.valueOf());
  if (value instanceof Error) {
    const error = new (errorClasses[value.name] ?? Error)(value.message);
    host.hide(error, 'stack', value.stack);
    return error;
  }
  return undefined;
}

function empty(value) {
  if ([Promise, WeakMap, WeakSet, WeakRef].some((kind) => value instanceof kind)) {
    throw refusal(`#<${value.constructor.name}>`);
  }
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  return Array.isArray(value) ? new Array(value.length) : {};
}

function refusal(what) {
  return new (load('errors').DOMException)(`${what} could not be cloned.`, 'DataCloneError');
}

function structuredClone(value) {
  return clone(value, []);
}

return { clone, structuredClone };
