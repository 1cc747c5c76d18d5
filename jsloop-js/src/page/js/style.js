// `element.style` and `element.dataset`, which are views of attributes.

const { expose } = load('define');
const { attribute, setAttribute, wrap } = load('tree');

/** @param {string} name */
const dashed = (name) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
/** @param {string} name */
const camelCased = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

/** One declaration: all up to a semicolon that is in no string or brackets. */
const DECLARATION = /(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;])+/g;
const LENGTHS =
  /^(?:(?:min-|max-)?(?:width|height)|top|right|bottom|left|font-size|(?:margin|padding)(?:-\w+)?)$/;
const COLOURS = /^(?:background|fill|stroke|(?:[a-z][a-z-]*-)?color)$/;
const IMPORTANT = /\s*!\s*important$/i;

/** @param {string} name */
const normalName = (name) => (name.startsWith('--') ? name : name.toLowerCase());

/**
 * A colour as a browser gives it back: a name in lower case, and anything opaque as `rgb(r, g, b)`.
 * @param {string} value
 */
function normalColour(value) {
  const [, hex] = /^#([\da-f]{3}|[\da-f]{6})$/i.exec(value) ?? [];
  const pairs = hex?.length === 3 ? [...hex].map((digit) => digit + digit) : hex?.match(/../g);
  const parts =
    pairs?.map((pair) => parseInt(pair, 16)) ??
    /^rgb\(\s*(\d+)[\s,]+(\d+)[\s,]+(\d+)\s*\)$/i.exec(value)?.slice(1);
  if (parts) return `rgb(${parts.map((part) => Math.min(part, 255)).join(', ')})`;
  return /^[a-z]+$/i.test(value) ? value.toLowerCase() : value;
}

/**
 * Puts one property in `declared`, as a browser would.
 * @param {Map<string, string>} declared
 * @param {string} name
 * @param {string} value
 */
function declare(declared, name, value) {
  // A length needs its unit, unless it is zero or the page has no doctype.
  if (value !== '' && LENGTHS.test(name) && !Number.isNaN(Number(value))) {
    if (Number(value) !== 0 && wrap(0).doctype) return;
    value += 'px';
  }
  if (value === '') declared.delete(name);
  else declared.set(name, COLOURS.test(name) ? normalColour(value) : value);
}

/** @param {string | null} css */
function parse(css) {
  const declared = new Map();
  for (const declaration of css?.match(DECLARATION) ?? []) {
    const colon = declaration.indexOf(':');
    if (colon > 0)
      declare(
        declared,
        normalName(declaration.slice(0, colon).trim()),
        declaration.slice(colon + 1).trim(),
      );
  }
  return declared;
}

/** @param {Map<string, string>} declared */
const written = (declared) => [...declared].map(([name, value]) => `${name}: ${value};`).join(' ');

/** @type {WeakMap<object, Element>} */
const owners = new WeakMap();
/** @param {object} style */
const declaredIn = (style) => parse(attribute(owners.get(style), 'style'));

class CSSStyleDeclaration {
  get cssText() {
    return written(declaredIn(this));
  }
  set cssText(css) {
    setAttribute(owners.get(this), 'style', written(parse(`${css ?? ''}`)));
  }
  get cssFloat() {
    return this.getPropertyValue('float');
  }
  set cssFloat(value) {
    this.setProperty('float', value);
  }
  get length() {
    return declaredIn(this).size;
  }
  /** @param {number} index */
  item(index) {
    return [...this][index] ?? '';
  }
  [Symbol.iterator]() {
    return declaredIn(this).keys();
  }
  /** @param {string} name */
  getPropertyValue(name) {
    return (declaredIn(this).get(normalName(`${name}`)) ?? '').replace(IMPORTANT, '');
  }
  /** @param {string} name */
  getPropertyPriority(name) {
    return IMPORTANT.test(declaredIn(this).get(normalName(`${name}`))) ? 'important' : '';
  }
  /** @param {string} name @param {string | null} value */
  setProperty(name, value, priority = '') {
    const [declared, text] = [declaredIn(this), `${value ?? ''}`.trim()];
    const before = written(declared);
    declare(declared, normalName(`${name}`), text && priority ? `${text} !important` : text);
    // An observer hears nothing of a value that stays the same.
    if (written(declared) !== before) setAttribute(owners.get(this), 'style', written(declared));
  }
  /** @param {string} name */
  removeProperty(name) {
    const before = this.getPropertyValue(name);
    this.setProperty(name, '');
    return before;
  }
}
expose(CSSStyleDeclaration);

/** @param {object} style @param {string | symbol} key */
const isProperty = (style, key) =>
  typeof key === 'string' && !(key in style) && /^[a-z][a-zA-Z-]*$/.test(key);

/** @type {ProxyHandler<CSSStyleDeclaration>} */
const STYLE = {
  get(style, key) {
    if (isProperty(style, key)) return style.getPropertyValue(dashed(key));
    return typeof key === 'string' && /^\d+$/.test(key) ? [...style][key] : style[key];
  },
  set(style, key, value) {
    if (isProperty(style, key)) style.setProperty(dashed(key), value);
    else style[key] = value;
    return true;
  },
  has: (style, key) => isProperty(style, key) || key in style,
};

/** @param {object} dataset @param {string | symbol} key @returns {string | null} */
const readData = (dataset, key) =>
  typeof key === 'string' ? attribute(owners.get(dataset), `data-${dashed(key)}`) : null;

/** @param {object} dataset @param {string} key @param {string | null} value */
function writeData(dataset, key, value) {
  setAttribute(owners.get(dataset), `data-${dashed(key)}`, value);
  return true;
}

/** @type {ProxyHandler<DOMStringMap>} */
const DATASET = {
  get: (dataset, key) => readData(dataset, key) ?? dataset[key],
  set: (dataset, key, value) => writeData(dataset, key, `${value}`),
  deleteProperty: (dataset, key) => writeData(dataset, key, null),
  has: (dataset, key) => readData(dataset, key) !== null || key in dataset,
  ownKeys(dataset) {
    const names = owners.get(dataset).getAttributeNames();
    return names
      .filter((name) => name.startsWith('data-'))
      .map((name) => camelCased(name.slice(5)));
  },
  getOwnPropertyDescriptor(dataset, key) {
    const value = readData(dataset, key);
    return value === null
      ? undefined
      : { value, writable: true, enumerable: true, configurable: true };
  },
};

class DOMStringMap {
  [host.custom]() {
    return `DOMStringMap ${host.inspect({ ...new Proxy(this, DATASET) })}`;
  }
}
expose(DOMStringMap);

/** @param {Element} element @param {object} target @param {ProxyHandler<object>} handler */
function viewOf(element, target, handler) {
  const view = new Proxy(target, handler);
  owners.set(target, element).set(view, element);
  return view;
}

/** @param {Element} element */
const createStyle = (element) => viewOf(element, new CSSStyleDeclaration(), STYLE);
/** @param {Element} element */
const createDataset = (element) => viewOf(element, new DOMStringMap(), DATASET);

return { createStyle, createDataset };
