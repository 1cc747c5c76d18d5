// The objects that stand for the nodes in Rust, and the few changes that all others are made of.

const { dom } = host;
const { DOMException } = load('dom_exception');

// Events travel up to the window, which must be a target by then.
load('window');

const [ELEMENT, TEXT, COMMENT, DOCUMENT, DOCTYPE, FRAGMENT] = [1, 3, 8, 9, 10, 11];

/**
 * What is known of a node, out of the program's sight. Other scripts keep their own fields here
 * too.
 * @typedef {{ handle: number, type: number, name: string, namespace?: string, childNodes?: Node[],
 *   children?: Element[], listsFrom?: number, } & Record<string, any>} State
 */

/** @type {Map<Node, State>} */
const states = new Map();
/** @type {Node[]} */
const byHandle = [];

/** Counts each kind of change, so that a live list knows when to look again. */
const counts = { moves: 0, attributes: 0, parses: 0 };

/** Set by the scripts that need to hear of changes, once they do. */
const listeners = {
  /** @type {undefined | ((target: Node) => boolean)} */
  isObserved: undefined,
  /** @type {undefined | ((type: string, target: Node, details: object) => void)} */
  record: undefined,
  /** @type {undefined | (() => void)} */
  inserted: undefined,
};

/** @param {Node} node @returns {State} */
function stateOf(node) {
  const state = states.get(node);
  if (!state) throw new TypeError('Illegal invocation');
  return state;
}

/** @param {unknown} value @returns {value is Node} */
const isNode = (value) => states.has(value);

/** @param {Node} node */
const handleOf = (node) => stateOf(node).handle;

/**
 * Is it an HTML element with one of these names?
 * @param {Node | null} node
 * @param {string[]} names
 */
function is(node, ...names) {
  const state = states.get(node);
  return state?.type === ELEMENT && state.namespace === undefined && names.includes(state.name);
}

/**
 * The one object for a node.
 * @param {number | undefined} handle
 * @returns {Node | null}
 */
function wrap(handle) {
  if (handle === undefined) return null;
  if (byHandle[handle]) return byHandle[handle];
  const [type, name, namespace] = dom.describe(handle);
  const node = Object.create(classOf(type, name, namespace).prototype);
  states.set(node, { handle, type, name, namespace });
  byHandle[handle] = node;
  if (type === ELEMENT) {
    for (const attribute of dom.attributeNames(handle)) {
      if (attribute.startsWith('on')) load('handlers').setFromAttribute(node, attribute);
    }
  }
  return node;
}

/** @param {number} type @param {string} name @param {string | undefined} namespace */
function classOf(type, name, namespace) {
  if (type === ELEMENT) return load('interfaces').classFor(name, namespace);
  if (type === DOCUMENT) return load('document').HTMLDocument;
  const { Text, Comment, DocumentType, DocumentFragment } = load('node');
  return { [TEXT]: Text, [COMMENT]: Comment, [DOCTYPE]: DocumentType }[type] ?? DocumentFragment;
}

/** @param {Node} node @param {string} relation such as `firstChild` */
const related = (node, relation) => wrap(dom.related(handleOf(node), relation));

/** @param {Node} node */
const parentOf = (node) => related(node, 'parentNode');

/** @param {Node} node */
const isConnected = (node) => dom.contains(0, handleOf(node));

/**
 * The node, then its parent, and so on up.
 * @param {Node | null} node
 */
function ancestry(node) {
  const nodes = [];
  for (; node; node = parentOf(node)) nodes.push(node);
  return nodes;
}

/**
 * A node's `childNodes` or `children`, as an array that later changes may alter.
 * @param {Node} parent
 * @param {'childNodes' | 'children'} list
 * @returns {Node[]}
 */
function childrenOf(parent, list) {
  const state = listsOf(parent);
  return (state[list] ??= dom.children(state.handle, list === 'children').map(wrap));
}

/**
 * A node's state, without any list of children that the parser has made stale.
 * @param {Node} parent
 */
function listsOf(parent) {
  const state = stateOf(parent);
  if (state.listsFrom !== counts.parses) state.childNodes = state.children = undefined;
  state.listsFrom = counts.parses;
  return state;
}

/** @param {string} method @param {string} why @param {string} name */
function failure(method, why, name) {
  return new DOMException(`Failed to execute '${method}' on 'Node': ${why}`, name);
}

/**
 * Throws unless `node` may go into `parent`.
 * @param {string} method
 * @param {Node} parent
 * @param {Node} node
 */
function checkInsertion(method, parent, node) {
  if (!isNode(node)) {
    throw new TypeError(
      `Failed to execute '${method}' on 'Node': parameter 1 is not of type 'Node'.`,
    );
  }
  const [into, { type, handle }] = [stateOf(parent), stateOf(node)];
  const refuse = (why) => failure(method, why, 'HierarchyRequestError');
  if (![ELEMENT, DOCUMENT, FRAGMENT].includes(into.type)) {
    throw refuse('This node type does not support this method.');
  }
  if (dom.contains(handle, into.handle)) throw refuse('The new child element contains the parent.');
  if (type === DOCUMENT || (type === TEXT && into.type === DOCUMENT)) {
    throw refuse(
      `Nodes of type '${node.nodeName}' may not be inserted inside nodes of type '${parent.nodeName}'.`,
    );
  }
}

/**
 * Takes `child` out, and records nothing.
 * @param {Node} parent
 * @param {Node} child
 */
function unlink(parent, child) {
  const { handle, childNodes, children } = listsOf(parent);
  dom.remove(handle, handleOf(child));
  for (const list of [childNodes, stateOf(child).type === ELEMENT ? children : undefined]) {
    list?.splice(list.at(-1) === child ? -1 : list.indexOf(child), 1);
  }
  counts.moves++;
}

/**
 * Puts `child` in, and records nothing.
 * @param {Node} parent
 * @param {Node} child
 * @param {Node | null} before
 */
function link(parent, child, before) {
  const { handle, childNodes, children } = listsOf(parent);
  dom.insert(handle, handleOf(child), before && handleOf(before));
  const add = (list, next) => list.splice(next ? list.indexOf(next) : list.length, 0, child);
  if (childNodes) add(childNodes, before);
  if (children && stateOf(child).type === ELEMENT)
    add(children, before && related(child, 'nextElementSibling'));
  counts.moves++;
}

/**
 * Tells observers that `removed` have made way for `added`, in front of `nextSibling`.
 * @param {Node} parent
 * @param {Node[]} addedNodes
 * @param {Node[]} removedNodes
 * @param {Node | null} nextSibling
 */
function recordChildren(parent, addedNodes, removedNodes, nextSibling) {
  if (!listeners.record || addedNodes.length + removedNodes.length === 0) return;
  const after = addedNodes[0] ?? nextSibling;
  const previousSibling = after ? related(after, 'previousSibling') : related(parent, 'lastChild');
  listeners.record('childList', parent, { addedNodes, removedNodes, previousSibling, nextSibling });
}

/** @param {Node} node */
function remove(node) {
  const parent = parentOf(node);
  if (!parent) return;
  const next = listeners.record && related(node, 'nextSibling');
  unlink(parent, node);
  recordChildren(parent, [], [node], next);
}

/**
 * Frees a node for insertion, and gives it, or for a fragment its children.
 * @param {Node} node
 */
function take(node) {
  if (stateOf(node).type !== FRAGMENT) {
    remove(node);
    return [node];
  }
  const children = [...childrenOf(node, 'childNodes')];
  fill(node, '');
  return children;
}

/**
 * Puts `node` into `parent`, in front of `before` and in the place of the child `replaced`.
 * @param {Node} parent
 * @param {Node} node
 * @param {Node | null} before
 * @param {Node} [replaced]
 */
function insert(parent, node, before, replaced) {
  if (before === node) before = related(node, 'nextSibling');
  const added = take(node);
  const removed = replaced && parentOf(replaced) === parent ? [replaced] : [];
  exchange(parent, added, removed, before);
}

/**
 * Makes `node` all that `parent` holds.
 * @param {Node} parent
 * @param {Node} node
 */
function replaceAll(parent, node) {
  const added = parentOf(node) === parent ? [node] : take(node);
  exchange(parent, added, [...childrenOf(parent, 'childNodes')], null);
}

/**
 * One change of a node's children.
 * @param {Node} parent
 * @param {Node[]} added
 * @param {Node[]} removed
 * @param {Node | null} before
 */
function exchange(parent, added, removed, before) {
  for (const child of removed.toReversed()) unlink(parent, child);
  for (const child of added) link(parent, child, before);
  recordChildren(parent, added, removed, before);
  listeners.inserted?.();
}

/**
 * Replaces all the children by `text`, which is HTML if it has an element as its `context`.
 * @param {Node} parent
 * @param {string} text
 * @param {Element} [context]
 */
function fill(parent, text, context) {
  const state = stateOf(parent);
  // Nodes that nobody sees get no object, so that Rust can use them again.
  const removed = listeners.isObserved?.(parent) && childrenOf(parent, 'childNodes');
  dom.fill(state.handle, text, context && handleOf(context));
  state.childNodes = state.children = undefined;
  counts.moves++;
  // These handlers wait for nothing that the program does, so they are set up, or refused, now.
  if (context) dom.select(state.handle, '[onload], [onerror]', false).forEach(wrap);
  if (removed) recordChildren(parent, [...childrenOf(parent, 'childNodes')], removed, null);
}

/** @param {CharacterData} node @param {string} data */
function setData(node, data) {
  const handle = handleOf(node);
  listeners.record?.('characterData', node, { oldValue: dom.text(handle) });
  dom.setData(handle, data);
}

/** @param {Element} element @param {string} name @returns {string | null} */
const attribute = (element, name) => dom.attribute(handleOf(element), name) ?? null;

/**
 * Sets an attribute, or with `null` removes it.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
function setAttribute(element, name, value) {
  const oldValue = attribute(element, name);
  if (value === null && oldValue === null) return;
  listeners.record?.('attributes', element, { attributeName: name, oldValue });
  dom.setAttribute(handleOf(element), name, value);
  counts.attributes++;
  if (name.startsWith('on')) load('handlers').setFromAttribute(element, name);
  if (name === 'open' && (value === null || oldValue === null) && is(element, 'details')) {
    load('clicks').toggled(element);
  }
}

/**
 * The parser has added nodes, of which those that matter here are given.
 * @param {number[]} handles
 */
function parsed(handles) {
  counts.moves++;
  counts.parses++;
  for (const node of handles.map(wrap)) {
    const parent = parentOf(node);
    if (parent) recordChildren(parent, [node], [], null);
  }
}

return {
  ELEMENT,
  TEXT,
  COMMENT,
  DOCUMENT,
  DOCTYPE,
  FRAGMENT,
  counts,
  listeners,
  stateOf,
  handleOf,
  isNode,
  is,
  wrap,
  related,
  parentOf,
  isConnected,
  ancestry,
  childrenOf,
  failure,
  checkInsertion,
  remove,
  insert,
  replaceAll,
  fill,
  setData,
  attribute,
  setAttribute,
  parsed,
};
