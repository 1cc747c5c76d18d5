// The `util` module.

const { hide, lacking, lazy, unreadable } = load('define');
const { coded, expectFunction, expectObject, expectSignal, expectString, wrongType } =
  load('errors');

const custom = Symbol.for('nodejs.util.promisify.custom');

/** Marks a function as its own promised form. */
const final = (promised) =>
  Object.defineProperty(promised, custom, { value: promised, configurable: true });

/** @param {Function} original whose last argument is a callback of `(error, value)` */
function promisify(original) {
  expectFunction('original', original);
  if (original[custom]) return final(expectFunction('util.promisify.custom', original[custom]));
  function promised(...args) {
    return new Promise((resolve, reject) => {
      const callback = (error, value) => (error ? reject(error) : resolve(value));
      if (host.kindOf(original.call(this, ...args, callback)) === 'Promise') {
        const message =
          'Calling promisify on a function that returns a Promise is likely a mistake.';
        load('process').emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }
  Object.setPrototypeOf(promised, Object.getPrototypeOf(original));
  return Object.defineProperties(final(promised), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = custom;

/** @param {Function} original which returns a promise */
function callbackify(original) {
  expectFunction('original', original);
  function callbackified(...args) {
    const callback = expectFunction('last argument', args.pop()).bind(this);
    // A callback could not tell such a reason from success.
    function wrap(reason) {
      const message = 'Promise was rejected with falsy value';
      return Object.assign(coded(Error, 'ERR_FALSY_VALUE_REJECTION', message), { reason });
    }
    original.apply(this, args).then(
      (value) => host.nextTick(callback, null, value),
      (reason) => host.nextTick((error) => callback(error), reason || wrap(reason)),
    );
  }
  const properties = Object.getOwnPropertyDescriptors(original);
  if (typeof properties.length?.value === 'number') properties.length.value += 1;
  if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  return Object.defineProperties(callbackified, properties);
}

function inherits(child, parent) {
  if (child == null) throw wrongType('ctor', 'of type function', child);
  if (parent == null) throw wrongType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw wrongType('superCtor.prototype', 'of type object');
  Object.setPrototypeOf(hide(child, 'super_', parent).prototype, parent.prototype);
}

/** Wraps `original` so that its first call gives a warning. */
function deprecate(original, message, code) {
  if (code !== undefined) expectString('code', code);
  let hasWarned = false;
  function deprecated(...args) {
    if (code !== undefined) load('warnings').warnOfDeprecation(message, code);
    else if (!hasWarned) load('process').emitWarning(message, 'DeprecationWarning');
    hasWarned = true;
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  Object.defineProperty(deprecated, 'length', { value: original.length });
  return Object.setPrototypeOf(deprecated, original);
}

/** A logger that prints only if NODE_DEBUG names `section`. */
function debuglog(section, onFirstUse) {
  const { env, pid } = load('process');
  const name = section.toUpperCase();
  const patterns = (env.NODE_DEBUG ?? '').toUpperCase().split(',');
  const matches = (pattern) =>
    new RegExp(
      `^${pattern
        .split('*')
        .map((it) => RegExp.escape(it))
        .join('.*')}$`,
    ).test(name);
  const enabled = patterns.some(matches);
  let isUsed = false;
  function logger(...args) {
    const isFirst = !isUsed;
    isUsed = true;
    if (isFirst && typeof onFirstUse === 'function') onFirstUse(logger);
    if (enabled) host.write(2, `${name} ${pid}: ${host.format(...args)}\n`);
  }
  return Object.assign(logger, { enabled });
}

/** Being async, it adopts the inner promise, as Node's does. */
async function aborted(signal, resource) {
  if (signal === undefined) throw wrongType('signal', 'an instance of AbortSignal', signal);
  expectSignal('signal', signal);
  if (Object(resource) !== resource) throw wrongType('resource', 'of type object', resource);
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => load('event_target').whenAborted(signal, resolve));
}

const { inspect } = host;
inspect.custom = host.custom;
Object.defineProperty(inspect, 'defaultOptions', {
  get: host.inspectDefaults,
  set(options) {
    Object.assign(host.inspectDefaults(), expectObject('options', options));
  },
});
unreadable(inspect, 'util.inspect', 'colors styles');

const util = {
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format: host.format,
  formatWithOptions(options, ...args) {
    if (!Array.isArray(options)) expectObject('inspectOptions', options);
    return host.formatWithOptions(options, ...args);
  },
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (a, b, skipPrototype) =>
    load('equality').isEqual(a, b, skipPrototype ? 'unclassed' : 'strict'),
  promisify,
  toUSVString: (value) => `${value}`.toWellFormed(),
};
lazy(util, {
  stripVTControlCharacters: () => load('util_styles').stripVTControlCharacters,
  styleText: () => load('util_styles').styleText,
  types: () => load('util_types'),
  TextDecoder: () => load('text').TextDecoder,
  TextEncoder: () => load('text').TextEncoder,
});
return lacking(
  util,
  'util',
  `MIMEParams MIMEType convertProcessSignalToExitCode diff getCallSites getSystemErrorMap
  getSystemErrorMessage getSystemErrorName parseArgs parseEnv setTraceSigInt
  transferableAbortController transferableAbortSignal _errnoException _exceptionWithHostPort _extend`,
);
