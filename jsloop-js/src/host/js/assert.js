// The `assert` module.

const { AssertionError, raise } = load('assertion_error');
const { isEqual } = load('equality');
const { missingArguments, wrongType } = load('errors');

/**
 * @param {string} operator
 * @param {(actual: unknown, expected: unknown) => boolean} holds
 */
const comparison = (operator, holds) =>
  function (actual, expected, message) {
    if (arguments.length < 2) throw missingArguments('actual', 'expected');
    if (!holds(actual, expected)) raise({ actual, expected, message, operator });
  };
const deeply = (mode) => (a, b) => isEqual(a, b, mode);
const not = (holds) => (a, b) => !holds(a, b);
// eslint-disable-next-line eqeqeq
const isAlike = (a, b) => a == b || Object.is(a, b);

/** The text of the call that the program is making, as far as it is on one line. */
function callText() {
  const place = host.place();
  if (!place) return undefined;
  const before = place.text.slice(0, place.column - 1).match(/[\w$.]*$/)[0];
  const rest = place.text.slice(place.column - 1);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/(["'`])(?:\\.|.)*?\1|[()]/g)) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ')' && depth === 0) return before + rest.slice(0, index + 1);
  }
  return before + rest;
}

/** @param {[value?: unknown, message?: string | Error]} args */
function check(args) {
  const [actual, message] = args;
  if (actual) return;
  const call = callText();
  const otherwise =
    args.length === 0
      ? 'No value argument passed to `assert.ok()`'
      : call && `The expression evaluated to a falsy value:\n\n  ${call}\n`;
  raise({ actual, expected: true, message, operator: '==' }, otherwise);
}

/** @param {'match' | 'doesNotMatch'} operator */
const matching = (operator) => (actual, expected, message) => {
  if (host.kindOf(expected) !== 'RegExp')
    throw wrongType('regexp', 'an instance of RegExp', expected);
  const facts = { actual, expected, message, operator };
  const shown = host.inspect(actual);
  if (typeof actual !== 'string') {
    raise(
      facts,
      `The "string" argument must be of type string. Received type ${typeof actual} (${shown})`,
    );
  } else if (expected.test(actual) !== (operator === 'match')) {
    const fault = operator === 'match' ? 'did not match' : 'was expected to not match';
    raise(facts, `The input ${fault} the regular expression ${expected}. Input:\n\n${shown}\n`);
  }
};

function ok(...args) {
  check(args);
}

function strict(...args) {
  check(args);
}

const shared = {
  AssertionError,
  ok,
  fail(message) {
    if (arguments.length > 1) throw host.unsupported('assert.fail with more than one argument');
    raise({ message, operator: 'fail' }, 'Failed');
  },
  ifError(actual) {
    if (actual == null) return;
    const isError = typeof actual === 'object' && typeof actual.message === 'string';
    const shown = isError
      ? actual.message || (actual.constructor?.name ?? '')
      : host.inspect(actual);
    const message = `ifError got unwanted exception: ${shown}`;
    raise({ actual, expected: null, operator: 'ifError', message });
  },
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  deepStrictEqual: comparison('deepStrictEqual', deeply('strict')),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(deeply('strict'))),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', deeply('partial')),
  match: matching('match'),
  doesNotMatch: matching('doesNotMatch'),
  ...load('assert_errors'),
  strict,
};
load('define').lacking(shared, 'assert', 'Assert CallTracker');

Object.assign(strict, shared, {
  equal: shared.strictEqual,
  notEqual: shared.notStrictEqual,
  deepEqual: shared.deepStrictEqual,
  notDeepEqual: shared.notDeepStrictEqual,
});
return Object.assign(ok, shared, {
  equal: comparison('==', isAlike),
  notEqual: comparison('!=', not(isAlike)),
  deepEqual: comparison('deepEqual', deeply('loose')),
  notDeepEqual: comparison('notDeepEqual', not(deeply('loose'))),
});
