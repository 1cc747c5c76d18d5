// Finding elements by CSS selectors. Rust matches them, but knows only the attributes.

const { dom } = host;
const { DOMException } = load('dom_exception');
const { ELEMENT, ancestry, handleOf, stateOf, wrap } = load('tree');

/** The elements that each pseudo-class of state matches, in a search from `root`. */
const STATES = {
  /** @param {Node} root */
  scope: (root) => [stateOf(root).type === ELEMENT ? root : root.firstElementChild],
  focus: () => [load('focus').focused()],
  'focus-within': () => ancestry(load('focus').focused()),
  /** @param {Node} root */
  checked(root) {
    const top = ancestry(root).at(-1);
    return [top, ...findAll(top, 'input, option')].filter((it) => it.checked || it.selected);
  },
};

/** A string, an escape, or a pseudo-class with its name as the group. */
const PARTS = /"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\\.|::?([\w-]+)/g;
/** Valid pseudo-classes that depend on a mouse, on validation, or on what else jsloop lacks. */
const LACKING =
  /^(?:active|hover|focus-visible|target|(?:in|user-|user-in)?valid|required|optional|default|defined|indeterminate|read-only|read-write|placeholder-shown|in-range|out-of-range|lang|dir|open|modal)$/;

/**
 * Calls `search` with a selector in which each state has become a mark, a short-lived attribute.
 * @template T
 * @param {Node} root
 * @param {string} selector
 * @param {string} method
 * @param {(plain: string) => T} search
 */
function withMarks(root, selector, method, search) {
  /** @type {[number, string][]} */
  const marks = [];
  const plain = !selector.includes(':')
    ? selector
    : selector.replace(PARTS, (part, name = '') => {
        if (LACKING.test(name)) throw host.unsupported(`the selector :${name}`);
        if (!Object.hasOwn(STATES, name)) return part;
        for (const node of STATES[name](root))
          if (node) marks.push([handleOf(node), `jsloop-${name}`]);
        return `[jsloop-${name}]`;
      });
  if (!dom.isSelector(plain)) {
    const owner = stateOf(root).type === ELEMENT ? 'Element' : 'Document';
    const message = `Failed to execute '${method}' on '${owner}': '${selector}' is not a valid selector.`;
    throw new DOMException(message, 'SyntaxError');
  }
  for (const [handle, name] of marks) dom.mark(handle, name, true);
  const found = search(plain);
  for (const [handle, name] of marks) dom.mark(handle, name, false);
  return found;
}

/** @param {Node} root @param {string} selector @returns {Element[]} */
function findAll(root, selector) {
  const search = (plain) => dom.select(handleOf(root), plain, false);
  return withMarks(root, selector, 'querySelectorAll', search).map(wrap);
}

/** @param {Node} root @param {string} selector @returns {Element | null} */
function find(root, selector) {
  if (handleOf(root) === 0 && /^#[a-z][\w-]*$/i.test(selector))
    return wrap(dom.byId(selector.slice(1)));
  const search = (plain) => dom.select(handleOf(root), plain, true);
  return wrap(withMarks(root, selector, 'querySelector', search)[0]);
}

/**
 * The first of `candidates` that matches.
 * @param {Node[]} candidates
 * @param {string} selector
 * @param {string} method
 */
function firstMatch(candidates, selector, method) {
  const search = (plain) =>
    candidates.find((it) => stateOf(it).type === ELEMENT && dom.matches(handleOf(it), plain));
  return withMarks(candidates[0], selector, method, search) ?? null;
}

/**
 * `text` as one name in a selector, whatever characters it has.
 * @param {string} text
 */
const escaped = (text) =>
  text.replace(/[^a-z_]/giu, (letter) => `\\${letter.codePointAt(0).toString(16)} `);

return { find, findAll, firstMatch, escaped };
