// Node's warnings. Each is an event of `process`, from a tick, and its own listener prints them.

const { expectString, wrongType } = load('errors');

/**
 * `process.emitWarning`.
 * @param {string | Error} warning
 * @param {string | { type?: string, code?: string, detail?: string }} [typeOrOptions]
 * @param {string} [givenCode]
 */
function emitWarning(warning, typeOrOptions, givenCode) {
  const process = load('process');
  const hasOptions =
    typeof typeOrOptions === 'object' && typeOrOptions && !Array.isArray(typeOrOptions);
  // A function in either place only says where the stack should start.
  const [type, code] = (
    hasOptions ? [typeOrOptions.type || undefined, typeOrOptions.code] : [typeOrOptions, givenCode]
  ).map((it) => (typeof it === 'function' ? undefined : it));
  if (type !== undefined) expectString('type', type);
  if (code !== undefined) expectString('code', code);

  let error = warning;
  if (typeof warning === 'string') {
    error = Object.assign(new Error(warning), { name: type || 'Warning' });
    error.stack = String(error.stack).replace('Error', error.name);
    if (code !== undefined) error.code = code;
    if (typeof typeOrOptions?.detail === 'string') error.detail = typeOrOptions.detail;
  } else if (!(warning instanceof Error)) {
    throw wrongType('warning', 'of type string or an instance of Error', warning);
  }
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const isFatal = isDeprecation && process.throwDeprecation;
  host.nextTick(() => {
    if (isFatal) throw error;
    process.emit('warning', error);
  });
}

/** @param {Error & { code?: string, detail?: string }} warning */
function print(warning) {
  if (!(warning instanceof Error)) return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  host.original.console.error(`(jsloop) ${code}${warning}${detail}`);
}

/**
 * Warns through whatever `process.emitWarning` now is.
 * @param {string} name
 * @param {string} message
 * @param {object} [fields]
 */
function warn(name, message, fields) {
  load('process').emitWarning(Object.assign(new Error(message), { name }, fields));
}

const given = new Set();

/**
 * Warns of a deprecated function, the first time that its `code` comes up.
 * @param {string} message
 * @param {string} code
 */
function warnOfDeprecation(message, code) {
  if (!given.has(code)) load('process').emitWarning(message, 'DeprecationWarning', code);
  given.add(code);
}

/** @param {number} delay which a timer cannot have */
function warnOfDelay(delay) {
  let [name, fault] = ['TimeoutNaNWarning', 'is not a number'];
  if (delay < 0) [name, fault] = ['TimeoutNegativeWarning', 'is a negative number'];
  if (delay > 0)
    [name, fault] = ['TimeoutOverflowWarning', 'does not fit into a 32-bit signed integer'];
  // Only an overflow is reported every time.
  if (given.has(name) && !(delay > 0)) return;
  given.add(name);
  warn(name, `${delay} ${fault}.\nTimeout duration was set to 1.`);
}

/**
 * @param {{ emitter?: object, target?: object, type: PropertyKey, count: number }} fields
 * @param {number} limit
 */
function warnOfLeak(fields, limit) {
  const { emitter, target, type, count } = fields;
  const [kind, owner] = emitter ? ['EventEmitter', 'emitter'] : ['EventTarget', 'events'];
  const message =
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added to ` +
    `${host.inspect(emitter ?? target, { depth: -1 })}. MaxListeners is ${limit}. ` +
    `Use ${owner}.setMaxListeners() to increase limit`;
  warn('MaxListenersExceededWarning', message, fields);
}

return { emitWarning, print, warn, warnOfDeprecation, warnOfDelay, warnOfLeak };
