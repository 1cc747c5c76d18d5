// The `util` module.

const custom = Symbol.for('nodejs.util.promisify.custom');

function promisify(original) {
  host.expectFunction('original', original);
  if (original === host.timers.setTimeout) return load('timers_promises').setTimeout;
  if (original === host.timers.setImmediate) return load('timers_promises').setImmediate;
  if (original[custom]) return original[custom];
  function promised(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, value) => (error ? reject(error) : resolve(value)));
    });
  }
  Object.defineProperty(promised, custom, { value: promised });
  return Object.defineProperties(promised, {
    name: { value: original.name },
    length: { value: original.length },
  });
}
promisify.custom = custom;

function callbackify(original) {
  host.expectFunction('original', original);
  return function (...args) {
    const callback = args.pop();
    host.expectFunction('last', callback);
    const falsy = (reason) =>
      Object.assign(new Error('Promise was rejected with falsy value'), {
        code: 'ERR_FALSY_VALUE_REJECTION',
        reason,
      });
    original.apply(this, args).then(
      (value) => host.nextTick(callback.bind(this), null, value),
      (reason) => host.nextTick(callback.bind(this), reason || falsy(reason)),
    );
  };
}

function inherits(child, parent) {
  host.hide(child, 'super_', parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

const tagged =
  (...tags) =>
  (value) =>
    tags.includes(Object.prototype.toString.call(value).slice(8, -1));
const types = {
  isPromise: (value) => value instanceof Promise,
  isAsyncFunction: tagged('AsyncFunction', 'AsyncGeneratorFunction'),
  isGeneratorFunction: tagged('GeneratorFunction', 'AsyncGeneratorFunction'),
  isNativeError: tagged('Error'),
  isDate: tagged('Date'),
  isRegExp: tagged('RegExp'),
  isMap: tagged('Map'),
  isSet: tagged('Set'),
};

const util = {
  promisify,
  callbackify,
  inherits,
  types,
  format: host.format,
  inspect: Object.assign(host.inspect, { custom: host.custom }),
  isDeepStrictEqual: (a, b) => load('equality').equal(a, b, true),
};
return host.lacking(
  util,
  'util',
  'aborted debuglog deprecate formatWithOptions parseArgs styleText',
);
