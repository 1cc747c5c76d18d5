// Lists that look like arrays but follow the document: NodeList, HTMLCollection and classList.

const { expose, unreadable } = load('define');
const { DOMException } = load('dom_exception');
const { attribute, counts, setAttribute } = load('tree');

/**
 * What each list holds right now. A `classList` also has its `element` here.
 * @type {WeakMap<object, () => any[]>}
 */
const sources = new WeakMap();

/** @param {object} list */
function itemsOf(list) {
  const source = sources.get(list);
  if (!source) throw new TypeError('Illegal invocation');
  return source();
}

/** @param {string | symbol} key */
const isIndex = (key) => typeof key === 'string' && `${key >>> 0}` === key;

/** @type {ProxyHandler<object>} */
const LIKE_AN_ARRAY = {
  get(target, key, list) {
    if (isIndex(key)) return itemsOf(target)[key];
    if (key in target || typeof key !== 'string') return target[key];
    return target.namedItem?.call(list, key) ?? undefined;
  },
  has: (target, key) => (isIndex(key) ? key < itemsOf(target).length : key in target),
  ownKeys: (target) => [...Object.keys(itemsOf(target)), ...Reflect.ownKeys(target)],
  getOwnPropertyDescriptor(target, key) {
    if (!isIndex(key)) return Reflect.getOwnPropertyDescriptor(target, key);
    const value = itemsOf(target)[key];
    return value === undefined ? value : { value, enumerable: true, configurable: true };
  },
};

/**
 * A list whose items are whatever `items` gives when it is read.
 * @param {Function} Class
 * @param {() => any[]} items
 */
function createList(Class, items) {
  const target = Object.create(Class.prototype);
  const list = new Proxy(target, LIKE_AN_ARRAY);
  sources.set(target, items).set(list, items);
  return list;
}

/**
 * Gives what `search` finds, and searches again only after a change that could matter.
 * @template T
 * @param {() => T} search
 */
function cached(search, dependsOnAttributes = true) {
  let [found, foundAt] = [undefined, -1];
  return () => {
    const changes = counts.moves + (dependsOnAttributes ? counts.attributes : 0);
    if (foundAt !== changes) [found, foundAt] = [search(), changes];
    return found;
  };
}

/**
 * Makes the class of a list, with these methods of arrays.
 * @param {string} name
 * @param {string[]} borrowed
 */
function listClass(name, borrowed) {
  const List = class {
    constructor() {
      throw new TypeError('Illegal constructor');
    }
    get length() {
      return itemsOf(this).length;
    }
    /** @param {number} index */
    item(index) {
      return itemsOf(this)[index >>> 0] ?? null;
    }
    [host.custom]() {
      return `${name}(${this.length}) ${host.inspect(itemsOf(this))}`;
    }
  };
  for (const method of [Symbol.iterator, ...borrowed])
    List.prototype[method] = Array.prototype[method];
  expose(Object.defineProperty(List, 'name', { value: name }));
  return List;
}

const ITERATING = ['entries', 'forEach', 'keys', 'values'];
const NodeList = listClass('NodeList', ITERATING);
const DOMTokenList = listClass('DOMTokenList', ITERATING);
const HTMLCollection = listClass('HTMLCollection', []);
const NamedNodeMap = listClass('NamedNodeMap', []);
unreadable(DOMTokenList.prototype, 'classList', 'supports');
unreadable(NamedNodeMap.prototype, 'attributes', 'removeNamedItem setNamedItem');

/** @param {string} name */
HTMLCollection.prototype.namedItem = function (name) {
  const isNamed = (element) => ['id', 'name'].some((key) => attribute(element, key) === name);
  return itemsOf(this).find(isNamed) ?? null;
};

/** @param {string} name */
NamedNodeMap.prototype.getNamedItem = NamedNodeMap.prototype.namedItem = function (name) {
  return itemsOf(this).find((item) => item.name === name) ?? null;
};

/** @param {string} text */
const words = (text) => text.match(/[^ \t\n\f\r]+/g) ?? [];

/** @param {Element} element */
function createClassList(element) {
  const tokens = () => [...new Set(words(attribute(element, 'class') ?? ''))];
  return createList(DOMTokenList, Object.assign(tokens, { element }));
}

/** @param {object} list */
const ownerOf = (list) => sources.get(list).element;

/** @param {string} method @param {unknown} given */
function token(method, given) {
  const [text, start] = [
    `${given}`,
    `Failed to execute '${method}' on 'DOMTokenList': The token provided`,
  ];
  if (text === '') throw new DOMException(`${start} must not be empty.`, 'SyntaxError');
  if (words(text)[0] === text) return text;
  const why = `('${text}') contains HTML space characters, which are not valid in tokens.`;
  throw new DOMException(`${start} ${why}`, 'InvalidCharacterError');
}

/** @param {object} list @param {string[]} tokens */
function save(list, tokens) {
  const element = ownerOf(list);
  if (tokens.length === 0 && attribute(element, 'class') === null) return;
  setAttribute(element, 'class', [...new Set(tokens)].join(' '));
}

const tokenMembers = {
  get value() {
    return attribute(ownerOf(this), 'class') ?? '';
  },
  set value(text) {
    setAttribute(ownerOf(this), 'class', `${text}`);
  },
  toString() {
    return this.value;
  },
  /** @param {string} name */
  contains(name) {
    return itemsOf(this).includes(`${name}`);
  },
  /** @param {string[]} names */
  add(...names) {
    save(this, [...itemsOf(this), ...names.map((name) => token('add', name))]);
  },
  /** @param {string[]} names */
  remove(...names) {
    const unwanted = names.map((name) => token('remove', name));
    save(
      this,
      itemsOf(this).filter((name) => !unwanted.includes(name)),
    );
  },
  /** @param {string} name @param {boolean} [force] */
  toggle(name, force) {
    const isThere = this.contains(token('toggle', name));
    const isWanted = force === undefined ? !isThere : Boolean(force);
    if (isWanted !== isThere) this[isWanted ? 'add' : 'remove'](name);
    return isWanted;
  },
  /** @param {string} before @param {string} after */
  replace(before, after) {
    [before, after] = [token('replace', before), token('replace', after)];
    if (!this.contains(before)) return false;
    save(
      this,
      itemsOf(this).map((name) => (name === before ? after : name)),
    );
    return true;
  },
};
Object.defineProperties(DOMTokenList.prototype, Object.getOwnPropertyDescriptors(tokenMembers));

/**
 * A list that never changes.
 * @param {Node[]} nodes
 */
const staticList = (nodes) => createList(NodeList, () => nodes);

/**
 * A live list of elements.
 * @param {() => Element[]} search
 */
const collection = (search) => createList(HTMLCollection, cached(search));

return {
  NodeList,
  HTMLCollection,
  DOMTokenList,
  NamedNodeMap,
  createList,
  createClassList,
  staticList,
  collection,
  cached,
  words,
};
