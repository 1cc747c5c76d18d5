// Ways to give an object properties like those of the real hosts' objects.

/** The prototypes of the classes that have been tagged. */
const hostPrototypes = new WeakSet();

/** @param {string} text with spaces or newlines between the words */
const words = (text) => text.replaceAll('\n', ' ').split(' ').filter(Boolean);

/**
 * Adds a property that listings skip, as a built-in method is.
 * @param {object} object
 * @param {PropertyKey} key
 * @param {unknown} value
 */
function hide(object, key, value) {
  const property = { value, writable: true, enumerable: false, configurable: true };
  return Object.defineProperty(object, key, property);
}

/**
 * Adds properties whose values are made when they are first read.
 * @param {object} object
 * @param {Record<string, () => unknown>} makers
 */
function lazy(object, makers) {
  for (const [name, make] of Object.entries(makers)) {
    const set = (value) => Reflect.defineProperty(object, name, { value, writable: true });
    const get = () => {
      const value = make();
      set(value);
      return value;
    };
    Object.defineProperty(object, name, { get, set, enumerable: true, configurable: true });
  }
  return object;
}

/**
 * Makes the instances of `classes` turn into strings such as `[object Response]`.
 * @param {...Function} classes
 */
function tag(...classes) {
  for (const { name, prototype } of classes) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
    hostPrototypes.add(prototype);
  }
}

/**
 * Tags `classes`, and has `for...in` list their members, as it does for the web's interfaces.
 * @param {...Function} classes
 */
function expose(...classes) {
  tag(...classes);
  for (const { prototype } of classes) {
    for (const name of Object.getOwnPropertyNames(prototype)) {
      if (name !== 'constructor') Object.defineProperty(prototype, name, { enumerable: true });
    }
  }
}

/**
 * What to print in place of `object`, so that its getters `names` look like plain properties.
 * @param {object} object
 * @param {string[]} names
 */
function shownAs(object, names) {
  const Shown = Object.defineProperty(class {}, 'name', { value: host.className(object) });
  const shown = new Shown();
  for (const name of names) shown[name] = object[name];
  return shown;
}

/**
 * A function or class that is refused as `what` when it is used.
 * @param {string} name
 * @param {string} what
 */
function refusal(name, what) {
  function refuse() {
    throw host.unsupported(what);
  }
  return Object.defineProperty(refuse, 'name', { value: name });
}

/**
 * Adds functions that the real `owner` has and ours does not.
 * @param {object} object
 * @param {string} owner
 * @param {string} names with spaces between them
 */
function lacking(object, owner, names) {
  for (const name of words(names)) object[name] = refusal(name, `${owner}.${name}`);
  return object;
}

/**
 * As `lacking`, for properties that are not functions. Listings skip them, so as not to read them.
 * @param {object} object
 * @param {string} owner
 * @param {string} names with spaces between them
 */
function unreadable(object, owner, names) {
  for (const name of words(names)) {
    const refuse = refusal(name, `${owner}.${name}`);
    Object.defineProperty(object, name, { get: refuse, set: refuse, configurable: true });
  }
  return object;
}

return { words, hide, lazy, tag, expose, shownAs, refusal, lacking, unreadable, hostPrototypes };
