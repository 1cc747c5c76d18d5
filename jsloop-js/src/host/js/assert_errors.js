// `assert.throws`, `assert.rejects` and their opposites.

const { AssertionError, raise } = load('assertion_error');
const { isEqual } = load('equality');
const { coded, expectFunction, received, wrongType, wrongValue } = load('errors');

const isRegExp = (value) => host.kindOf(value) === 'RegExp';
const isErrorClass = (value) =>
  Object.prototype.isPrototypeOf.call(Error, value) || value === Error;
const isPromise = (value) => typeof value?.then === 'function' && typeof value.catch === 'function';

/** @typedef {{ error: unknown } | undefined} Failure */

/** @returns {Failure} */
function attempt(work) {
  expectFunction('fn', work);
  try {
    work();
  } catch (error) {
    return { error };
  }
  return undefined;
}

/** Awaited in its turn, as in Node, where that costs a step. @returns {Promise<Failure>} */
async function attemptAsync(work) {
  const promise = typeof work === 'function' ? work() : work;
  if (!isPromise(promise)) {
    if (promise === work)
      throw wrongType('promiseFn', 'of type function or an instance of Promise', work);
    const message = 'Expected instance of Promise to be returned from the "promiseFn" function';
    const got = received(promise);
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `${message} but got ${got}.`);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
  return undefined;
}

/**
 * Why `error` is not what a pattern, a class or a test function expects, or nothing if it is.
 * @param {unknown} error
 * @param {RegExp | Function} expected
 */
function complaint(error, expected) {
  const isError = error instanceof Error;
  if (isRegExp(expected)) {
    if (expected.test(String(error))) return undefined;
    const input = host.inspect(String(error));
    return `The input did not match the regular expression ${expected}. Input:\n\n${input}\n`;
  }
  if (expected.prototype !== undefined && error instanceof expected) return undefined;
  if (isErrorClass(expected)) {
    const name = isError ? error.constructor.name : host.inspect(error, { depth: -1 });
    const got =
      isError && name === expected.name
        ? 'an error with identical name but a different prototype.'
        : `"${name}"`;
    const detail = isError && error.message ? `\n\nError message:\n\n${error.message}` : '';
    return `The error is expected to be an instance of "${expected.name}". Received ${got}${detail}`;
  }
  const result = expected.call({}, error);
  if (result === true) return undefined;
  return (
    `The ${expected.name && `"${expected.name}" `}validation function is expected to return ` +
    `"true". Received ${host.inspect(result)}${isError ? `\n\nCaught error:\n\n${error}` : ''}`
  );
}

/** Holds the properties that were compared, for the message. */
class Comparison {}

/** Checks an error against an object of the properties that it must have. */
function checkProperties(facts) {
  const { actual, expected, operator, message } = facts;
  let shown = { actual, expected };
  if (typeof actual === 'object' && actual !== null) {
    const keys = Object.keys(expected).concat(expected instanceof Error ? ['name', 'message'] : []);
    if (keys.length === 0) throw wrongValue('error', expected, 'may not be an empty object');
    shown = { actual: new Comparison(), expected: new Comparison() };
    for (const key of keys) {
      const [value, wanted] = [actual[key], expected[key]];
      if (key in actual) shown.actual[key] = value;
      const fitsPattern = typeof value === 'string' && isRegExp(wanted) && wanted.test(value);
      shown.expected[key] = fitsPattern ? value : wanted;
    }
    if (isEqual(shown.actual, shown.expected, 'strict')) return;
    if (message) raise(facts);
  }
  const error = new AssertionError({ ...shown, message, operator: 'deepStrictEqual' });
  throw Object.assign(error, { actual, expected, operator });
}

const nounOf = (operator) => (/reject/i.test(operator) ? 'rejection' : 'exception');
const ending = (message) => (message ? `: ${message}` : '.');

/** @param {Failure} failure */
function expectFailure(operator, failure, expected, message) {
  const actual = failure?.error;
  if (typeof expected === 'string' && message === undefined) {
    if (failure && (actual?.message ?? actual) === expected) {
      const what = typeof actual === 'string' ? 'error' : 'error message';
      const why = `The ${what} "${expected}" is identical to the message.`;
      throw coded(
        TypeError,
        'ERR_AMBIGUOUS_ARGUMENT',
        `The "error/message" argument is ambiguous. ${why}`,
      );
    }
    expectFailure(operator, failure, undefined, expected);
    return;
  }
  if (expected != null && Object(expected) !== expected) {
    throw wrongType(
      'error',
      'of type function or an instance of Error, RegExp, or Object',
      expected,
    );
  }
  const facts = { actual, expected, operator, message };
  if (!failure) {
    const name = expected?.name ? ` (${expected.name})` : '';
    raise({ ...facts, message: `Missing expected ${nounOf(operator)}${name}${ending(message)}` });
  } else if (typeof expected === 'function' || isRegExp(expected)) {
    const why = complaint(actual, expected);
    if (why) raise(facts, why);
  } else if (expected) {
    checkProperties(facts);
  }
}

/** @param {Failure} failure an error of another kind than `expected` is thrown on as it is */
function expectSuccess(operator, failure, expected, message) {
  if (!failure) return;
  if (typeof expected === 'string') expectSuccess(operator, failure, undefined, expected);
  const actual = failure.error;
  if (expected && typeof expected !== 'function' && !isRegExp(expected)) {
    throw wrongType('expected', 'of type function or an instance of RegExp', expected);
  }
  if (expected && complaint(actual, expected)) throw actual;
  const heading = `Got unwanted ${nounOf(operator)}${ending(message)}`;
  raise({
    actual,
    expected,
    operator,
    message: `${heading}\nActual message: "${actual?.message}"`,
  });
}

return {
  throws: (work, ...rest) => expectFailure('throws', attempt(work), ...rest),
  doesNotThrow: (work, ...rest) => expectSuccess('doesNotThrow', attempt(work), ...rest),
  rejects: async (work, ...rest) => expectFailure('rejects', await attemptAsync(work), ...rest),
  doesNotReject: async (work, ...rest) =>
    expectSuccess('doesNotReject', await attemptAsync(work), ...rest),
};
