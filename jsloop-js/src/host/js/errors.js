// The errors that the host's functions throw, in Node's words, and the checks that throw them.

/** For each built-in class, a prototype whose `toString` shows the code. */
const codedPrototypes = new Map();

/**
 * An error with one of Node's codes. A browser's errors have none.
 * @param {ErrorConstructor} Class
 * @param {string} code
 * @param {string} message
 */
function coded(Class, code, message) {
  const error = new Class(message);
  if (host.isBrowser) return error;
  if (!codedPrototypes.has(Class)) {
    const { hide } = load('define');
    const prototype = hide(Object.create(Class.prototype), 'toString', function toString() {
      return `${this.name} [${this.code}]: ${this.message}`;
    });
    codedPrototypes.set(Class, prototype);
  }
  error.stack = String(error.stack).replace(Class.name, `${Class.name} [${code}]`);
  error.code = code;
  return Object.setPrototypeOf(error, codedPrototypes.get(Class));
}

/** @param {unknown} got */
function received(got) {
  if (got == null) return String(got);
  if (typeof got === 'function') return `function ${got.name}`;
  if (typeof got === 'object') {
    const name = got.constructor?.name;
    return name === undefined ? host.inspect(got, { depth: -1 }) : `an instance of ${name}`;
  }
  if (typeof got !== 'string') return `type ${typeof got} (${host.inspect(got)})`;
  const text = got.length > 28 ? `${got.slice(0, 25)}...` : got;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string} name */
const role = (name) => (name.includes('.') ? 'property' : 'argument');

/**
 * @param {string} name
 * @param {string} wanted completes "must be", as in "of type number"
 * @param {unknown} got
 */
function wrongType(name, wanted, got) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${role(name)}`;
  const message = `The ${subject} must be ${wanted}. Received ${received(got)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} got
 */
function wrongValue(name, got, reason = 'is invalid') {
  const shown = host.inspect(got).replace(/^(.{128}).+/s, '$1...');
  const message = `The ${role(name)} '${name}' ${reason}. Received ${shown}`;
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range completes "It must be"
 * @param {unknown} got
 */
function outOfRange(name, range, got) {
  const isLong =
    (Number.isInteger(got) || typeof got === 'bigint') && Math.abs(Number(got)) > 2 ** 32;
  const shown = host.inspect(got, { numericSeparator: isLong });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {...string} names */
function missingArguments(...names) {
  const list = names.map((name) => `"${name}"`).join(' and ');
  const message = `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`;
  return coded(TypeError, 'ERR_MISSING_ARGS', message);
}

const illegalConstructor = () => coded(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

/** @param {string} className */
function wrongThis(className) {
  const message = `Value of "this" must be of type ${className}`;
  return coded(TypeError, 'ERR_INVALID_THIS', host.isBrowser ? 'Illegal invocation' : message);
}

/**
 * @param {string} type
 * @returns {(name: string, value: unknown) => any} a check that gives back the value
 */
const expecting = (type) => (name, value) => {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
  return value;
};
const expectNumber = expecting('number');

/**
 * @param {string} name
 * @param {unknown} value
 */
function expectObject(name, value) {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw wrongType(name, 'of type object', value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function expectInteger(name, value, min = Number.MIN_SAFE_INTEGER, max = Number.MAX_SAFE_INTEGER) {
  if (!Number.isInteger(expectNumber(name, value))) throw outOfRange(name, 'an integer', value);
  if (value < min || value > max) throw outOfRange(name, `>= ${min} && <= ${max}`, value);
  return value;
}

/**
 * A signal may be left out, and anything with `aborted` passes for one.
 * @param {string} name
 * @param {unknown} value
 */
function expectSignal(name, value) {
  if (value === undefined || (typeof value === 'object' && value && 'aborted' in value))
    return value;
  throw wrongType(name, 'an instance of AbortSignal', value);
}

class AbortError extends Error {
  code = 'ABORT_ERR';
  name = 'AbortError';
}

/**
 * What Node's own modules reject with when their signal is aborted.
 * @param {AbortSignal} signal
 */
const aborted = (signal) => new AbortError('The operation was aborted', { cause: signal.reason });

/**
 * What Node raises for a rejection that nobody handles.
 * @param {unknown} reason
 */
function unhandledRejection(reason) {
  const isObject = typeof reason === 'object' && reason !== null;
  if (isObject && 'stack' in reason) return reason;
  let shown;
  if (!isObject) shown = String(reason);
  else if (reason.toString === Object.prototype.toString) shown = `#<${host.className(reason)}>`;
  else shown = Object.prototype.toString.call(reason);
  const error = new Error(
    'This error originated either by throwing inside of an async function without a catch ' +
      'block, or by rejecting a promise which was not handled with .catch(). ' +
      `The promise rejected with the reason "${shown}".`,
  );
  error.stack = `UnhandledPromiseRejection: ${error.message}`;
  return Object.assign(error, {
    code: 'ERR_UNHANDLED_REJECTION',
    name: 'UnhandledPromiseRejection',
  });
}

/**
 * The text that `console.trace` prints.
 * @param {string} message
 */
const trace = (message) => String(new Error(message).stack).replace('Error', 'Trace');

return {
  coded,
  received,
  wrongType,
  wrongValue,
  outOfRange,
  missingArguments,
  illegalConstructor,
  wrongThis,
  expectFunction: expecting('function'),
  expectString: expecting('string'),
  expectBoolean: expecting('boolean'),
  expectNumber,
  expectObject,
  expectInteger,
  expectSignal,
  aborted,
  unhandledRejection,
  trace,
};
