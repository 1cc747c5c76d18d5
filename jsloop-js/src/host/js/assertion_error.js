// AssertionError, and the messages that it writes for itself.

const { hide } = load('define');

/** The operators whose message shows how the two values differ. */
const DIFFERENCES = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};
/** Those whose message shows one value. */
const SAMENESSES = {
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
};

const isObject = (value) => typeof value === 'object' && value !== null;
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 3)}...` : text);

/** One property to a line and in order, so that two values can be compared line by line. */
function show(value) {
  const layout = { compact: false, depth: 1000, maxArrayLength: null, sorted: true };
  return host.inspect(value, { ...layout, customInspect: false, showProxy: false, getters: true });
}

/** An error that prints without its stack. */
function stackless(error) {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  if (Object.hasOwn(error, 'cause')) {
    hide(copy, 'cause', error.cause instanceof Error ? stackless(error.cause) : error.cause);
  }
  return hide(hide(copy, 'stack', undefined), 'message', error.message);
}

/** Two values that take one line each. */
function shortDifference(heading, actual, expected) {
  const [first, second] = [show(actual), show(expected)];
  const quotes = [actual, expected].filter((value) => typeof value === 'string').length * 2;
  const width = first.length + second.length;
  if (width - quotes <= 12 && (actual !== 0 || expected !== 0)) {
    return `${heading}\n\n${first} !== ${second}\n`;
  }
  const at = first.split('').findIndex((letter, index) => letter !== second[index]);
  const pointer = width <= 80 && at >= 3 ? `${' '.repeat(at + 2)}^\n` : '';
  return `${heading}\n+ actual - expected\n\n+ ${first}\n- ${second}\n${pointer}`;
}

function difference({ actual, expected, operator, message }) {
  const [first, second] = [show(actual), show(expected)].map((text) => text.split('\n'));
  const areObjects = isObject(actual) && isObject(expected);
  const areFunctions = typeof actual === 'function' && typeof expected === 'function';
  const heading =
    operator === 'strictEqual' && (areObjects || areFunctions)
      ? 'Expected "actual" to be reference-equal to "expected":'
      : DIFFERENCES[operator];
  if (first.length === 1 && second.length === 1 && !areObjects) {
    return shortDifference(message || heading, actual, expected);
  }
  const SKIPPED = '\n... Skipped lines';
  if (first.join('\n') === second.join('\n')) {
    const isLong = first.length > 50;
    const text = (isLong ? [...first.slice(0, 50), '...}'] : first).join('\n');
    const title = message || 'Values have same structure but are not reference-equal:';
    return `${title}\n${isLong ? SKIPPED : ''}\n${text}\n`;
  }
  const { text, isShortened } = load('line_diff').drawDiff(first, second);
  return `${message || heading}\n+ actual - expected${isShortened ? SKIPPED : ''}\n\n${text}\n`;
}

function sameness({ actual, operator }) {
  const heading =
    operator === 'notStrictEqual' && Object(actual) === actual
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : SAMENESSES[operator];
  const lines = show(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  return `${heading}\n\n${(lines.length > 50 ? [...lines.slice(0, 46), '...'] : lines).join('\n')}\n`;
}

function describe(options) {
  const { actual, expected, operator, message } = options;
  if (Object.hasOwn(DIFFERENCES, operator)) return difference(options);
  if (message != null) return String(message);
  if (Object.hasOwn(SAMENESSES, operator)) return sameness(options);
  const [whole, other] = [show(actual), show(expected)];
  if (operator === 'notDeepEqual' && whole === other) {
    return cut(`Expected "actual" not to be loosely deep-equal to:\n\n${whole}`, 1024);
  }
  const [first, second] = [cut(whole, 512), cut(other, 512)];
  const not = { deepEqual: '', notDeepEqual: 'not ' }[operator];
  if (not === undefined) return `${first} ${operator} ${second}`;
  const heading = `Expected values ${not}to be loosely deep-equal:`;
  return `${heading}\n\n${first}\n\nshould ${not}loosely deep-equal\n\n${second}`;
}

class AssertionError extends Error {
  /** @param {{ message?: string, actual?: unknown, expected?: unknown, operator?: string }} options */
  constructor(options) {
    const { message, operator, diff = 'simple' } = load('errors').expectObject('options', options);
    let { actual, expected } = options;
    if (message == null && actual instanceof Error && expected instanceof Error) {
      [actual, expected] = [stackless(actual), stackless(expected)];
    }
    super(describe({ actual, expected, operator, message }));
    this.stack = String(this.stack).replace(/^\w+/, 'AssertionError [ERR_ASSERTION]');
    hide(this, 'name', 'AssertionError');
    const code = 'ERR_ASSERTION';
    Object.assign(this, { generatedMessage: !message, code, actual, expected, operator, diff });
  }
  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
  [host.custom](_, options) {
    return host.inspect(this, { ...options, customInspect: false, depth: 0 });
  }
}

/**
 * Throws for a failed assertion. A `message` that is an error is thrown as it is.
 * @param {{ message?: string | Error, actual?: unknown, expected?: unknown, operator: string }} facts
 * @param {string} [otherwise] the message if the program gave none
 */
function raise(facts, otherwise) {
  if (facts.message instanceof Error) throw facts.message;
  const error = new AssertionError({ ...facts, message: facts.message ?? otherwise });
  throw Object.assign(error, { generatedMessage: facts.message == null });
}

return { AssertionError, raise };
