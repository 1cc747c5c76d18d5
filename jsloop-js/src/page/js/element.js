// Element: attributes, classes, and HTML as text.

const { dom } = host;
const { expose, unreadable } = load('define');
const { DOMException } = load('dom_exception');
const { NamedNodeMap, createClassList, createList, words } = load('collections');
const { DocumentFragment, Node, Text, asChild, asParent, asSearchable, asText, mix } = load('node');
const { firstMatch } = load('selectors');
const tree = load('tree');
const {
  ELEMENT,
  ancestry,
  attribute,
  handleOf,
  is,
  parentOf,
  related,
  setAttribute,
  stateOf,
  wrap,
} = tree;

const XHTML = 'http://www.w3.org/1999/xhtml';

/**
 * HTML's attributes are all in lower case.
 * @param {Element} element
 * @param {unknown} name
 */
const nameFor = (element, name) =>
  stateOf(element).namespace === undefined ? `${name}`.toLowerCase() : `${name}`;

/** @param {string} method @param {Element} element @param {unknown} name */
function validName(method, element, name) {
  if (/^[^\s/=>\0]+$/.test(name)) return nameFor(element, name);
  const message = `Failed to execute '${method}' on 'Element': '${name}' is not a valid attribute name.`;
  throw new DOMException(message, 'InvalidCharacterError');
}

/**
 * The nodes that `html` would be inside `parent`.
 * @param {string} html
 * @param {Node} parent
 */
function parse(html, parent) {
  const fragment = new DocumentFragment();
  const isUsable = stateOf(parent).type === ELEMENT && !is(parent, 'html');
  tree.fill(fragment, html, isUsable ? parent : wrap(dom.createElement('body', XHTML)));
  return fragment;
}

/**
 * The parent and the next sibling of what is inserted at `position`.
 * @param {string} method
 * @param {Element} element
 * @param {string} position
 * @returns {[Node | null, Node | null]}
 */
function placeAt(method, element, position) {
  switch (`${position}`.toLowerCase()) {
    case 'beforebegin':
      return [parentOf(element), element];
    case 'afterbegin':
      return [element, related(element, 'firstChild')];
    case 'beforeend':
      return [element, null];
    case 'afterend':
      return [parentOf(element), related(element, 'nextSibling')];
  }
  const why = `The value provided ('${position}') is not one of 'beforeBegin', 'afterBegin', 'beforeEnd', or 'afterEnd'.`;
  throw new DOMException(`Failed to execute '${method}' on 'Element': ${why}`, 'SyntaxError');
}

/** Elements in which even plain text is not simply a text node. */
const PARSED_SPECIALLY = words('html frameset table tbody tfoot thead tr colgroup select template');

/** One item of `element.attributes`. */
class Attr {
  #name;
  #element;
  /** @param {Element} element @param {string} name */
  constructor(element, name) {
    [this.#element, this.#name] = [element, name];
  }
  get name() {
    return this.#name;
  }
  get ownerElement() {
    return this.#element;
  }
  get value() {
    return attribute(this.#element, this.#name) ?? '';
  }
  set value(text) {
    setAttribute(this.#element, this.#name, `${text}`);
  }
}
unreadable(
  Attr.prototype,
  'attribute',
  'localName namespaceURI nodeName nodeType nodeValue textContent',
);

class Element extends Node {
  get tagName() {
    return this.nodeName;
  }
  get localName() {
    return stateOf(this).name;
  }
  get namespaceURI() {
    return (stateOf(this).namespace ?? XHTML) || null;
  }
  get classList() {
    return (stateOf(this).classList ??= createClassList(this));
  }
  set classList(text) {
    setAttribute(this, 'class', `${text}`);
  }
  get attributes() {
    return createList(NamedNodeMap, () =>
      this.getAttributeNames().map((name) => new Attr(this, name)),
    );
  }
  get innerHTML() {
    if (is(this, 'script', 'style')) return dom.text(handleOf(this));
    return dom.innerHTML(handleOf(related(this, 'content') ?? this));
  }
  set innerHTML(value) {
    const [html, { name }] = [asText(value), stateOf(this)];
    // A progress bar may set a number a million times, and needs no parser for it.
    if (!/[<&\r\0]/.test(html) && !PARSED_SPECIALLY.includes(name)) tree.fill(this, html);
    else tree.fill(related(this, 'content') ?? this, html, this);
  }
  get outerHTML() {
    return dom.outerHTML(handleOf(this));
  }
  set outerHTML(value) {
    const parent = parentOf(this);
    if (parent)
      tree.insert(parent, parse(asText(value), parent), related(this, 'nextSibling'), this);
  }
  /** @returns {string[]} */
  getAttributeNames() {
    return dom.attributeNames(handleOf(this));
  }
  hasAttributes() {
    return this.getAttributeNames().length > 0;
  }
  /** @param {string} name */
  getAttribute(name) {
    return attribute(this, nameFor(this, name));
  }
  /** @param {string} name */
  hasAttribute(name) {
    return attribute(this, nameFor(this, name)) !== null;
  }
  /** @param {string} name @param {string} value */
  setAttribute(name, value) {
    setAttribute(this, validName('setAttribute', this, name), `${value}`);
  }
  /** @param {string} name */
  removeAttribute(name) {
    setAttribute(this, nameFor(this, name), null);
  }
  /** @param {string} name @param {boolean} [force] */
  toggleAttribute(name, force) {
    name = validName('toggleAttribute', this, name);
    const isThere = attribute(this, name) !== null;
    const isWanted = force === undefined ? !isThere : Boolean(force);
    if (isWanted !== isThere) setAttribute(this, name, isWanted ? '' : null);
    return isWanted;
  }
  /** @param {string} selector */
  matches(selector) {
    return firstMatch([this], `${selector}`, 'matches') !== null;
  }
  /** @param {string} selector */
  closest(selector) {
    return firstMatch(ancestry(this), `${selector}`, 'closest');
  }
  /** @param {string} position @param {Element} element */
  insertAdjacentElement(position, element) {
    const [parent, before] = placeAt('insertAdjacentElement', this, position);
    return parent?.insertBefore(element, before) ?? null;
  }
  /** @param {string} position @param {string} text */
  insertAdjacentText(position, text) {
    const [parent, before] = placeAt('insertAdjacentText', this, position);
    parent?.insertBefore(new Text(`${text}`), before);
  }
  /** @param {string} position @param {string} html */
  insertAdjacentHTML(position, html) {
    const [parent, before] = placeAt('insertAdjacentHTML', this, position);
    if (!parent)
      throw new DOMException(
        "Failed to execute 'insertAdjacentHTML' on 'Element': The element has no parent.",
        'NoModificationAllowedError',
      );
    tree.insert(parent, parse(`${html}`, parent), before);
  }
}
for (const members of [asParent, asChild, asSearchable]) mix(members, Element);

/** How a property reads and writes the attribute behind it. `fallback` is for a missing number. */
const REFLECTIONS = {
  text: { read: (value) => value ?? '', write: (value) => `${value}` },
  textOrNull: { read: (value) => value, write: (value) => (value == null ? null : `${value}`) },
  flag: { read: (value) => value !== null, write: (value) => (value ? '' : null) },
  number: {
    read: (value, fallback) =>
      Number.isNaN(parseFloat(value)) ? Number(fallback) : parseFloat(value),
    write: (value) => `${Number(value)}`,
  },
};

/**
 * Adds properties that stand for attributes. Each is written `name`, `name:attribute` if that is
 * not the name in lower case, or `name=fallback` for a number.
 * @param {Function} Class
 * @param {keyof REFLECTIONS} kind
 * @param {string} properties
 */
function reflect(Class, kind, properties) {
  const { read, write } = REFLECTIONS[kind];
  for (const property of words(properties)) {
    const [names, fallback = 0] = property.split('=');
    const [name, attributeName = name.toLowerCase()] = names.split(':');
    Object.defineProperty(Class.prototype, name, {
      get() {
        return read(attribute(this, attributeName), fallback);
      },
      set(value) {
        setAttribute(this, attributeName, write(value));
      },
      enumerable: true,
      configurable: true,
    });
  }
}

reflect(Element, 'text', 'id className:class slot');
const ARIA = `Atomic AutoComplete Busy Checked ColCount ColIndex ColSpan Current Description Disabled
  Expanded HasPopup Hidden Invalid KeyShortcuts Label Level Live Modal MultiLine MultiSelectable
  Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription RowCount
  RowIndex RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`;
reflect(
  Element,
  'textOrNull',
  `role ${words(ARIA)
    .map((name) => `aria${name}:aria-${name.toLowerCase()}`)
    .join(' ')}`,
);

/**
 * Refuses members that need to know where things are on a screen.
 * @param {Function} Class
 * @param {string} names
 */
function needsLayout({ prototype }, names) {
  for (const name of words(names)) {
    const refuse = () => {
      throw host.unsupported(`${name}: it does not lay out the page`);
    };
    Object.defineProperty(prototype, name, { get: refuse, set: refuse, configurable: true });
  }
}

needsLayout(
  Element,
  `checkVisibility clientHeight clientLeft clientTop clientWidth computedStyleMap
  currentCSSZoom getBoundingClientRect getClientRects scroll scrollBy scrollHeight
  scrollIntoView scrollIntoViewIfNeeded scrollLeft scrollTo scrollTop scrollWidth`,
);
unreadable(
  Element.prototype,
  'element',
  `animate assignedSlot attachShadow elementTiming getAnimations getAttributeNS
  getAttributeNode getAttributeNodeNS getElementsByTagNameNS getHTML hasAttributeNS
  hasPointerCapture moveBefore part prefix releasePointerCapture removeAttributeNS
  removeAttributeNode requestFullscreen requestPointerLock setAttributeNS setAttributeNode
  setAttributeNodeNS setHTML setHTMLUnsafe setPointerCapture shadowRoot startViewTransition
  webkitMatchesSelector`,
);

// In an `on…` attribute these names mean the page's own functions, not the element's methods.
Element.prototype[Symbol.unscopables] = {
  __proto__: null,
  ...Object.fromEntries(
    words('after append before prepend remove replaceChildren replaceWith slot').map((name) => [
      name,
      true,
    ]),
  ),
};
expose(Element, Attr);

return { Element, XHTML, reflect, needsLayout };
