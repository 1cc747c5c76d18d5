// The document.

const { dom, loader } = host;
const { expose, unreadable } = load('define');
const { DOMException } = load('dom_exception');
const { NodeList, cached, collection, createList, words } = load('collections');
const { Element, XHTML, needsLayout } = load('element');
const { defineHandlers } = load('handlers');
const { Comment, DocumentFragment, Node, Text, asParent, asSearchable, mix } = load('node');
const { escaped, find, findAll } = load('selectors');
const { DOCTYPE, childrenOf, is, related, remove, stateOf, wrap } = load('tree');

/** @param {string} name @param {string} namespace */
function createElement(name, namespace) {
  if (!/^[a-zA-Z][^\s/>\0]*$/.test(name)) {
    const why = `The tag name provided ('${name}') is not a valid name.`;
    throw new DOMException(
      `Failed to execute 'createElement' on 'Document': ${why}`,
      'InvalidCharacterError',
    );
  }
  const element = wrap(dom.createElement(name, namespace));
  if (is(element, 'script')) load('loading').runOnceConnected(element);
  return element;
}

/**
 * The `<head>` or the `<body>`, once the parser has reached it.
 * @param {Document} page
 * @param {string} name
 */
function part(page, name) {
  const root = related(page, 'firstElementChild');
  return (root && childrenOf(root, 'children').find((child) => is(child, name))) ?? null;
}

class Document extends Node {
  constructor() {
    throw host.unsupported('a second document');
  }
  get documentElement() {
    return related(this, 'firstElementChild');
  }
  get head() {
    return part(this, 'head');
  }
  get body() {
    return part(this, 'body');
  }
  get doctype() {
    return childrenOf(this, 'childNodes').find((child) => stateOf(child).type === DOCTYPE) ?? null;
  }
  get title() {
    return words(find(this, 'title')?.textContent ?? '').join(' ');
  }
  set title(text) {
    const title = find(this, 'title') ?? this.head?.appendChild(createElement('title', XHTML));
    if (title) title.textContent = `${text}`;
  }
  get readyState() {
    return loader.readyState() ?? 'loading';
  }
  get currentScript() {
    return load('loading').currentScript();
  }
  get activeElement() {
    return load('focus').focused() ?? this.body;
  }
  get defaultView() {
    return globalThis;
  }
  get hidden() {
    return false;
  }
  get visibilityState() {
    return 'visible';
  }
  get forms() {
    return collection(() => findAll(this, 'form'));
  }
  get images() {
    return collection(() => findAll(this, 'img'));
  }
  get links() {
    return collection(() => findAll(this, 'a[href], area[href]'));
  }
  get scripts() {
    return collection(() => findAll(this, 'script'));
  }
  hasFocus() {
    return true;
  }
  /** @param {string} id */
  getElementById(id) {
    return wrap(dom.byId(id));
  }
  /** @param {string} name */
  getElementsByName(name) {
    return createList(
      NodeList,
      cached(() => findAll(this, `[name="${escaped(`${name}`)}"]`)),
    );
  }
  /** @param {string} name */
  createElement(name) {
    return createElement(`${name}`.toLowerCase(), XHTML);
  }
  /** @param {string | null} namespace @param {string} name */
  createElementNS(namespace, name) {
    return createElement(`${name}`, `${namespace ?? ''}`);
  }
  /** @param {string} text */
  createTextNode(text) {
    return new Text(`${text}`);
  }
  /** @param {string} text */
  createComment(text) {
    return new Comment(`${text}`);
  }
  createDocumentFragment() {
    return new DocumentFragment();
  }
  /** @param {Node} node */
  importNode(node, deep = false) {
    return node.cloneNode(deep);
  }
  /** @param {Node} node */
  adoptNode(node) {
    remove(node);
    return node;
  }
  /** @param {string[]} parts */
  write(...parts) {
    load('loading').write(parts.map((text) => `${text}`).join(''));
  }
  /** @param {string[]} parts */
  writeln(...parts) {
    this.write(...parts, '\n');
  }
}
mix(asParent, Document);
mix(asSearchable, Document);
Document.prototype[Symbol.unscopables] = Element.prototype[Symbol.unscopables];
defineHandlers(Document.prototype, ['readystatechange', 'visibilitychange']);
needsLayout(
  Document,
  `caretPositionFromPoint caretRangeFromPoint elementFromPoint elementsFromPoint
  scrollingElement`,
);
unreadable(
  Document.prototype,
  'document',
  `URL adoptedStyleSheets alinkColor all anchors bgColor characterSet charset clear close
  compatMode contentType cookie createAttribute createEvent createExpression
  createNodeIterator createProcessingInstruction createRange createTreeWalker designMode dir
  documentURI domain embeds evaluate execCommand exitFullscreen exitPointerLock fgColor fonts
  fullscreenElement fullscreenEnabled getAnimations getElementsByTagNameNS getSelection
  implementation inputEncoding lastModified linkColor location moveBefore open plugins
  pointerLockElement queryCommandEnabled queryCommandState queryCommandSupported queryCommandValue
  referrer startViewTransition styleSheets timeline vlinkColor`,
);

class HTMLDocument extends Document {}
expose(Document, HTMLDocument);

return {
  Document,
  HTMLDocument,
  // Its object needs the classes above, and so cannot be made until this script has ended.
  get document() {
    return wrap(0);
  },
  /**
   * What an element's id means as a variable.
   * @param {string} id
   */
  namedElement: (id) => wrap(dom.byId(id)) ?? undefined,
};
