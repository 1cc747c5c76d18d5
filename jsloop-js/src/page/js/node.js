// Node, the kinds of node that are not elements, and the members that several kinds share.

const { dom } = host;
const { expose, unreadable } = load('define');
const { DOMException } = load('dom_exception');
const { EventTarget, hooks } = load('event_target');
const { HTMLCollection, NodeList, cached, createList, staticList, words } = load('collections');
const { escaped, find, findAll } = load('selectors');
const tree = load('tree');
const { ELEMENT, TEXT, COMMENT, DOCUMENT, DOCTYPE, FRAGMENT } = tree;
const { ancestry, childrenOf, handleOf, isNode, parentOf, related, stateOf, wrap } = tree;

/**
 * Copies getters and methods to classes.
 * @param {object} members
 * @param {Function[]} classes
 */
function mix(members, ...classes) {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const { prototype } of classes) Object.defineProperties(prototype, descriptors);
}

/**
 * Getters that lead to another node.
 * @param {string} names
 */
function relations(names) {
  const getter = (name) => ({
    get() {
      return related(this, name);
    },
    enumerable: true,
    configurable: true,
  });
  return Object.defineProperties(
    {},
    Object.fromEntries(words(names).map((name) => [name, getter(name)])),
  );
}

/**
 * A value that is assigned as text, where `null` means none.
 * @param {unknown} value
 */
const asText = (value) => (value === null ? '' : `${value}`);

/** @param {Node} node */
const hasData = (node) => [TEXT, COMMENT].includes(stateOf(node).type);

/**
 * @param {string} method
 * @param {Node} parent
 * @param {Node} child
 * @param {string} role
 */
function checkChild(method, parent, child, role) {
  if (!isNode(child)) {
    const number = method === 'removeChild' ? 1 : 2;
    throw new TypeError(
      `Failed to execute '${method}' on 'Node': parameter ${number} is not of type 'Node'.`,
    );
  }
  if (parentOf(child) !== parent) {
    throw tree.failure(method, `The node ${role} is not a child of this node.`, 'NotFoundError');
  }
}

class Node extends EventTarget {
  constructor() {
    throw new TypeError('Illegal constructor');
  }
  get nodeType() {
    return stateOf(this).type;
  }
  get nodeName() {
    const { type, name, namespace } = stateOf(this);
    return type === ELEMENT && namespace === undefined ? name.toUpperCase() : name;
  }
  get isConnected() {
    return tree.isConnected(this);
  }
  get ownerDocument() {
    return handleOf(this) === 0 ? null : wrap(0);
  }
  get parentElement() {
    const parent = parentOf(this);
    return parent && stateOf(parent).type === ELEMENT ? parent : null;
  }
  get childNodes() {
    return (stateOf(this).nodeList ??= createList(NodeList, () => childrenOf(this, 'childNodes')));
  }
  get nodeValue() {
    return hasData(this) ? dom.text(handleOf(this)) : null;
  }
  set nodeValue(value) {
    if (hasData(this)) tree.setData(this, asText(value ?? null));
  }
  get textContent() {
    const { type, handle } = stateOf(this);
    return type === DOCUMENT || type === DOCTYPE ? null : dom.text(handle);
  }
  set textContent(value) {
    const [{ type }, text] = [stateOf(this), `${value ?? ''}`];
    if (type === ELEMENT || type === FRAGMENT) tree.fill(this, text);
    else this.nodeValue = text;
  }
  hasChildNodes() {
    return related(this, 'firstChild') !== null;
  }
  getRootNode() {
    return ancestry(this).at(-1);
  }
  /** @param {Node | null} other */
  contains(other) {
    return other != null && dom.contains(handleOf(this), handleOf(other));
  }
  /** @param {Node | null} other */
  isSameNode(other) {
    return this === other;
  }
  cloneNode(deep = false) {
    if (handleOf(this) === 0) throw host.unsupported('a second document');
    return wrap(dom.copy(handleOf(this), Boolean(deep)));
  }
  /** @param {Node} node */
  appendChild(node) {
    tree.checkInsertion('appendChild', this, node);
    tree.insert(this, node, null);
    return node;
  }
  /** @param {Node} node @param {Node | null} before */
  insertBefore(node, before) {
    tree.checkInsertion('insertBefore', this, node);
    if (before != null)
      checkChild('insertBefore', this, before, 'before which the new node is to be inserted');
    tree.insert(this, node, before ?? null);
    return node;
  }
  /** @param {Node} node @param {Node} child */
  replaceChild(node, child) {
    tree.checkInsertion('replaceChild', this, node);
    checkChild('replaceChild', this, child, 'to be replaced');
    tree.insert(this, node, related(child, 'nextSibling'), child);
    return child;
  }
  /** @param {Node} child */
  removeChild(child) {
    checkChild('removeChild', this, child, 'to be removed');
    tree.remove(child);
    return child;
  }
  normalize() {
    let joined = null;
    for (const child of [...childrenOf(this, 'childNodes')]) {
      if (stateOf(child).type !== TEXT) {
        child.normalize();
        joined = null;
      } else if (joined || child.data === '') {
        joined?.appendData(child.data);
        tree.remove(child);
      } else {
        joined = child;
      }
    }
  }
  /** @param {Event} event */
  [hooks.parent](event) {
    if (handleOf(this) !== 0) return parentOf(this);
    return event.type === 'load' ? null : globalThis;
  }
  /** @param {string} type */
  [hooks.listenersChanged](type) {
    load('handlers').noteListener(this, type);
  }
  [host.custom]() {
    const { type, name, handle } = stateOf(this);
    if (type === TEXT) return `${name} ${host.inspect(dom.text(handle))}`;
    return type === DOCUMENT || type === FRAGMENT ? name : dom.outerHTML(handle);
  }
}
mix(relations('parentNode firstChild lastChild previousSibling nextSibling'), Node);
for (const holder of [Node, Node.prototype]) {
  Object.assign(holder, {
    ELEMENT_NODE: ELEMENT,
    ATTRIBUTE_NODE: 2,
    TEXT_NODE: TEXT,
    COMMENT_NODE: COMMENT,
    DOCUMENT_NODE: DOCUMENT,
    DOCUMENT_TYPE_NODE: DOCTYPE,
    DOCUMENT_FRAGMENT_NODE: FRAGMENT,
  });
}
unreadable(
  Node.prototype,
  'node',
  `baseURI compareDocumentPosition isDefaultNamespace isEqualNode
  lookupNamespaceURI lookupPrefix`,
);

class CharacterData extends Node {
  get data() {
    return dom.text(handleOf(this));
  }
  set data(value) {
    tree.setData(this, asText(value));
  }
  get length() {
    return this.data.length;
  }
  /** @param {number} offset @param {number} count */
  substringData(offset, count) {
    if (offset >>> 0 <= this.length) return this.data.substr(offset >>> 0, count >>> 0);
    throw new DOMException(
      `The offset ${offset} is greater than the node's length (${this.length}).`,
      'IndexSizeError',
    );
  }
  /** @param {number} offset @param {number} count @param {string} text */
  replaceData(offset, count, text) {
    const end = (offset >>> 0) + this.substringData(offset, count).length;
    tree.setData(this, `${this.data.slice(0, offset >>> 0)}${text}${this.data.slice(end)}`);
  }
  /** @param {string} text */
  appendData(text) {
    this.replaceData(this.length, 0, text);
  }
  /** @param {number} offset @param {string} text */
  insertData(offset, text) {
    this.replaceData(offset, 0, text);
  }
  /** @param {number} offset @param {number} count */
  deleteData(offset, count) {
    this.replaceData(offset, count, '');
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    return wrap(dom.createText(data));
  }
}
unreadable(Text.prototype, 'text', 'assignedSlot splitText wholeText');

class Comment extends CharacterData {
  constructor(data = '') {
    return wrap(dom.createComment(data));
  }
}

class DocumentType extends Node {
  get name() {
    return stateOf(this).name;
  }
}
unreadable(DocumentType.prototype, 'doctype', 'publicId systemId');

class DocumentFragment extends Node {
  constructor() {
    return wrap(dom.createFragment());
  }
  /** @param {string} id */
  getElementById(id) {
    return `${id}` === '' ? null : find(this, `#${escaped(`${id}`)}`);
  }
}

/**
 * The arguments of `append` and its like as one node, checked for insertion into `parent`.
 * @param {string} method
 * @param {Node} parent
 * @param {(Node | string)[]} items
 */
function joined(method, parent, items) {
  const nodes = items.map((item) => (isNode(item) ? item : new Text(`${item}`)));
  for (const node of nodes) tree.checkInsertion(method, parent, node);
  if (nodes.length === 1) return nodes[0];
  const fragment = new DocumentFragment();
  for (const node of nodes) tree.insert(fragment, node, null);
  return fragment;
}

/** The members of whatever can have children. */
const asParent = {
  get children() {
    return (stateOf(this).elementList ??= createList(HTMLCollection, () =>
      childrenOf(this, 'children'),
    ));
  },
  get childElementCount() {
    return childrenOf(this, 'children').length;
  },
  /** @param {(Node | string)[]} items */
  append(...items) {
    tree.insert(this, joined('append', this, items), null);
  },
  /** @param {(Node | string)[]} items */
  prepend(...items) {
    tree.insert(this, joined('prepend', this, items), related(this, 'firstChild'));
  },
  /** @param {(Node | string)[]} items */
  replaceChildren(...items) {
    tree.replaceAll(this, joined('replaceChildren', this, items));
  },
  /** @param {string} selector */
  querySelector(selector) {
    return find(this, `${selector}`);
  },
  /** @param {string} selector */
  querySelectorAll(selector) {
    return staticList(findAll(this, `${selector}`));
  },
};
Object.defineProperties(
  asParent,
  Object.getOwnPropertyDescriptors(relations('firstElementChild lastElementChild')),
);

/**
 * The one live list of what matches `selector` under `root`.
 * @param {Node} root
 * @param {string} selector
 */
function liveList(root, selector) {
  const lists = (stateOf(root).liveLists ??= new Map());
  if (!lists.has(selector)) {
    const search = () => (selector ? findAll(root, selector) : []);
    lists.set(selector, createList(HTMLCollection, cached(search, selector.startsWith('.'))));
  }
  return lists.get(selector);
}

/** The members that documents and elements have for searching, and fragments lack. */
const asSearchable = {
  /** @param {string} name */
  getElementsByTagName(name) {
    return liveList(this, name === '*' ? name : escaped(`${name}`));
  },
  /** @param {string} names */
  getElementsByClassName(names) {
    const selectors = words(`${names}`).map((name) => `.${escaped(name)}`);
    return liveList(this, selectors.join(''));
  },
};

/**
 * The nearest sibling in a direction that is not about to move.
 * @param {Node} node
 * @param {string} direction
 * @param {unknown[]} moving
 */
function staying(node, direction, moving) {
  do node = related(node, direction);
  while (node && moving.includes(node));
  return node;
}

/** The members of whatever can be a child. */
const asChild = {
  remove() {
    tree.remove(this);
  },
  /** @param {(Node | string)[]} items */
  before(...items) {
    const [parent, previous] = [parentOf(this), staying(this, 'previousSibling', items)];
    if (!parent) return;
    const node = joined('before', parent, items);
    tree.insert(
      parent,
      node,
      previous ? related(previous, 'nextSibling') : related(parent, 'firstChild'),
    );
  },
  /** @param {(Node | string)[]} items */
  after(...items) {
    const [parent, next] = [parentOf(this), staying(this, 'nextSibling', items)];
    if (parent) tree.insert(parent, joined('after', parent, items), next);
  },
  /** @param {(Node | string)[]} items */
  replaceWith(...items) {
    const [parent, next] = [parentOf(this), staying(this, 'nextSibling', items)];
    if (parent) tree.insert(parent, joined('replaceWith', parent, items), next, this);
  },
};
Object.defineProperties(
  asChild,
  Object.getOwnPropertyDescriptors(relations('previousElementSibling nextElementSibling')),
);

mix(asParent, DocumentFragment);
mix(asChild, CharacterData, DocumentType);
expose(Node, CharacterData, Text, Comment, DocumentType, DocumentFragment);

return {
  Node,
  CharacterData,
  Text,
  Comment,
  DocumentType,
  DocumentFragment,
  mix,
  asParent,
  asChild,
  asSearchable,
  asText,
};
