// The `assert` module. A failure's default message is shorter than Node's, which draws a diff.

const { equal } = load('equality');

const HEADINGS = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
};

function describe(actual, operator, expected) {
  const [left, right] = [host.inspect(actual), host.inspect(expected)];
  const heading = HEADINGS[operator];
  return heading ? `${heading}\n\n${left} !== ${right}\n` : `${left} ${operator} ${right}`;
}

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }) {
    super(message ?? describe(actual, operator, expected));
    host.hide(this, 'name', 'AssertionError');
    Object.assign(this, {
      generatedMessage: message === undefined,
      code: 'ERR_ASSERTION',
      actual,
      expected,
      operator,
    });
  }
}

const comparison = (operator, holds) => (actual, expected, message) => {
  if (holds(actual, expected)) return;
  throw message instanceof Error
    ? message
    : new AssertionError({ message, actual, expected, operator });
};

function fail(message = 'Failed') {
  comparison('fail', () => false)(undefined, undefined, message);
}

function checkThrown(error, expected, message) {
  if (expected === undefined || typeof expected === 'string') return;
  if (expected === Error || expected.prototype instanceof Error) {
    if (!(error instanceof expected))
      fail(message ?? `The error is expected to be an instance of "${expected.name}"`);
  } else if (expected instanceof RegExp) {
    strict.match(String(error), expected, message);
  } else if (typeof expected === 'function') {
    strict.equal(expected(error), true, message);
  } else {
    const keys =
      expected instanceof Error
        ? ['name', 'message', ...Object.keys(expected)]
        : Object.keys(expected);
    for (const key of keys) {
      strict[expected[key] instanceof RegExp ? 'match' : 'deepEqual'](
        error[key],
        expected[key],
        message,
      );
    }
  }
}

// Awaited by `rejects`, as in Node, where that costs a step.
async function outcome(work) {
  const promise = typeof work === 'function' ? work() : work;
  try {
    await promise;
  } catch (error) {
    return { error: host.caught(error) };
  }
  return undefined;
}

const shared = {
  AssertionError,
  fail,
  ok: (value, message) => comparison('==', Boolean)(value, true, message),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => equal(a, b, true)),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !equal(a, b, true)),
  match: comparison('match', (text, pattern) => pattern.test(text)),
  ifError: (value) => comparison('ifError', (it) => it == null)(value, null),
  doesNotThrow: (work) => void work(),
  throws(work, expected, message) {
    try {
      work();
    } catch (error) {
      return checkThrown(host.caught(error), expected, message);
    }
    return fail('Missing expected exception.');
  },
  async rejects(work, expected, message) {
    const failure = await outcome(work);
    if (failure) checkThrown(failure.error, expected, message);
    else fail('Missing expected rejection.');
  },
};

const strict = Object.assign((value, message) => shared.ok(value, message), shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});

const assert = (value, message) => shared.ok(value, message);
return Object.assign(assert, shared, {
  strict: Object.assign(strict, { strict }),
  equal: comparison('==', (a, b) => a == b || Object.is(a, b)),
  notEqual: comparison('!=', (a, b) => a != b && !Object.is(a, b)),
  deepEqual: comparison('deepEqual', (a, b) => equal(a, b, false)),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !equal(a, b, false)),
});
