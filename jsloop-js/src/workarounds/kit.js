// The first script to run. It keeps the built-ins that the others rely on, since a program may replace
// them before those are compiled.

/** @param {any} kit */
(kit) => {
  const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } = Reflect;
  const { asyncIterator, iterator } = Symbol;
  const { next, return: finish, throw: fail } = getPrototypeOf(function* () {}).prototype;
  Object.assign(kit, { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf });
  Object.assign(kit, { asyncIterator, iterator, Array, Error, Promise, Proxy, RangeError, SyntaxError, TypeError });
  Object.assign(kit, { global: globalThis, isError: Error.isError, errorText: Error.prototype.toString });
  Object.assign(kit, { isExtensible: Object.isExtensible, isFrozen: Object.isFrozen, toStringTag: Symbol.toStringTag });
  kit.typedArrayGetters = Object.getOwnPropertyDescriptors(getPrototypeOf(Int8Array.prototype));
  const { call } = Function.prototype;
  kit.resumers = { next: call.bind(next), return: call.bind(finish), throw: call.bind(fail) };

  /** @type {any} */
  const loaded = { __proto__: null };
  kit.load = kit.probes.load = (/** @type {string} */ name) => (loaded[name] ??= kit.compile(name)(kit));

  /** @param {unknown} value */
  kit.isObject = (value) => (typeof value === 'object' ? value !== null : typeof value === 'function');

  /** A class that extends this one adds its private fields to an object that it did not make. */
  kit.Stamp = function (/** @type {object} */ object) {
    return object;
  };

  /**
   * Replaces methods, and keeps each one's `length`. Gives the old ones.
   * @param {any} owner
   * @param {Record<string, Function>} methods
   */
  kit.replace = (owner, methods) => {
    /** @type {any} */
    const old = {};
    for (const name in methods) {
      old[name] = owner[name];
      defineProperty(methods[name], 'length', { value: old[name].length });
      defineProperty(owner, name, { value: methods[name] });
    }
    return old;
  };

  /**
   * Makes a stand-in for the class of `prototype`, which gives what `body` does.
   * @param {any} prototype
   * @param {(original: Function, given: unknown[], newTarget?: Function) => object} body
   */
  kit.replaceClass = (prototype, body) => {
    const original = prototype.constructor;
    const { name, length } = original;
    /** @param {unknown[]} given */
    function make(...given) {
      return body(original, given, new.target);
    }
    make.prototype = prototype;
    // A bound function prints as a built-in does.
    const made = make.bind(undefined);
    defineProperty(made, 'length', { value: length });
    defineProperty(made, 'name', { value: name });
    defineProperty(made, 'prototype', { value: prototype });
    defineProperty(prototype, 'constructor', { value: made });
    return made;
  };
};
