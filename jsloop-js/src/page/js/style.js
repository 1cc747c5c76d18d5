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
const IMPORTANT = /\s*!\s*important$/i;

/** @param {string} name */
const normalName = (name) => (name.startsWith('--') ? name : name.toLowerCase());

/** Puts one property in `declared`, as a browser would. @param {Map<string, string>} declared @param {string} name @param {string} value */
function declare(declared, name, value) {
  // A length needs its unit, unless it is zero or the page has no doctype.
  if (value !== '' && LENGTHS.test(name) && !Number.isNaN(Number(value))) {
    if (Number(value) !== 0 && wrap(0).doctype) return;
    value += 'px';
  }
  if (value === '') declared.delete(name);
  else declared.set(name, value);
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

/** @param {Element} element */
function createStyle(element) {
  const target = new CSSStyleDeclaration();
  const isProperty = (key) =>
    typeof key === 'string' && !(key in target) && /^[a-z][a-zA-Z-]*$/.test(key);
  const style = new Proxy(target, {
    get(_, key) {
      if (isProperty(key)) return target.getPropertyValue(dashed(key));
      return typeof key === 'string' && /^\d+$/.test(key) ? [...target][key] : target[key];
    },
    set(_, key, value) {
      if (isProperty(key)) target.setProperty(dashed(key), value);
      else target[key] = value;
      return true;
    },
    has: (_, key) => isProperty(key) || key in target,
  });
  owners.set(target, element).set(style, element);
  return style;
}

/** @param {Element} element */
function createDataset(element) {
  const read = (key) =>
    (typeof key === 'string' && attribute(element, `data-${dashed(key)}`)) ?? undefined;
  const has = (key) => typeof read(key) === 'string';
  const write = (key, value) => {
    setAttribute(element, `data-${dashed(key)}`, value);
    return true;
  };
  const keys = () =>
    element
      .getAttributeNames()
      .filter((name) => name.startsWith('data-'))
      .map((name) => camelCased(name.slice(5)));
  const target = Object.create({
    [Symbol.toStringTag]: 'DOMStringMap',
    [host.custom]: () =>
      `DOMStringMap ${host.inspect(Object.fromEntries(keys().map((key) => [key, read(key)])))}`,
  });
  return new Proxy(target, {
    get: (_, key) => (has(key) ? read(key) : target[key]),
    set: (_, key, value) => write(key, `${value}`),
    deleteProperty: (_, key) => write(key, null),
    has: (_, key) => has(key) || key in target,
    ownKeys: keys,
    getOwnPropertyDescriptor: (_, key) =>
      has(key)
        ? { value: read(key), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}

return { createStyle, createDataset };
