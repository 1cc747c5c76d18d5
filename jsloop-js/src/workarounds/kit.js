// Runs before any program. It keeps the built-ins that the other scripts rely on, since a program
// may replace them, and puts in a stand-in wherever one of those scripts is to take over.

/**
 * @param {any} kit
 * @param {string} prefix The start of the names that the rewriter adds.
 */
(kit, prefix) => {
  const { probes } = kit;
  const { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
  const { asyncIterator, dispose, iterator } = Symbol;
  const { Function, Promise, Proxy, SyntaxError, TypeError } = globalThis;
  Object.assign(kit, { apply, construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf });
  Object.assign(kit, { asyncIterator, iterator, Promise, Proxy, TypeError, eval });

  /** @type {any} */
  const loaded = { __proto__: null };
  /** @param {string} name */
  const load = (name) => (loaded[name] ??= kit.compile(name)(kit));
  kit.load = load;

  /** @param {unknown} value */
  kit.isObject = (value) => (typeof value === 'object' ? value !== null : typeof value === 'function');

  /** A class that extends this one adds its private fields to an object that it did not make. */
  kit.Stamp = class {
    /** @param {object} object */
    constructor(object) {
      return object;
    }
  };

  /**
   * Replaces methods, and keeps each one's `length`. Gives the old ones.
   * @param {any} owner
   * @param {Record<string, Function>} methods
   */
  function replace(owner, methods) {
    /** @type {any} */
    const old = {};
    for (const name in methods) {
      old[name] = owner[name];
      defineProperty(methods[name], 'length', { value: old[name].length });
      defineProperty(owner, name, { value: methods[name] });
    }
    return old;
  }

  /**
   * Makes a stand-in for the class of `prototype`, which gives what `body` does.
   * @param {any} prototype
   * @param {(given: unknown[], newTarget?: Function) => object} body
   */
  kit.replaceClass = (prototype, body) => {
    const { name, length } = prototype.constructor;
    /** @param {unknown[]} given */
    function make(...given) {
      return body(given, new.target);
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

  // What a watched run's probes need besides the engine's own.
  class Frame {
    /** @param {number} id */
    constructor(id) {
      this.id = id;
    }
    [dispose]() {
      probes.leave(this.id);
    }
  }
  // If the stack has room for this call, it will have room for the smaller one that ends the frame.
  probes.entered = (/** @type {number} */ site) => new Frame(enter(site));
  const enter = (/** @type {number} */ site) => probes.enter(site);
  probes.none = { [iterator]: () => probes.none, next: () => ({ done: true }) };

  const { toString: engineText } = replace(Function.prototype, {
    toString() {
      return kit.textOf(this);
    },
  });
  kit.engineText = (/** @type {any} */ f) => apply(engineText, f, []);
  kit.textOf = (/** @type {any} */ f) => kit.writtenText(kit.engineText(f), f);

  const generators = getPrototypeOf(async function* () {}).prototype;
  const { next, return: finish, throw: fail } = getPrototypeOf(function* () {}).prototype;
  kit.resumers = { next, return: finish, throw: fail };
  kit.startNative = replace(generators, {
    next(/** @type {unknown} */ value) {
      return load('async_generators').request(this, 'next', value);
    },
    return(/** @type {unknown} */ value) {
      return load('async_generators').request(this, 'return', value);
    },
    throw(/** @type {unknown} */ value) {
      return load('async_generators').request(this, 'throw', value);
    },
  }).next;
  probes.forAwait = () => new (load('for_await'))();
  probes.rememberMatches = () => load('last_match');

  replace(Array, {
    fromAsync(/** @type {any} */ items, /** @type {any} */ map, /** @type {any} */ receiver) {
      return load('from_async')(this, items, map, receiver);
    },
  });
  kit.any = replace(Promise, {
    any(/** @type {unknown} */ items) {
      return load('promise_any')(this, items);
    },
  }).any;
  kit.sorts = replace(Array.prototype, {
    sort(/** @type {any} */ compare) {
      return load('sort').sort(this, compare);
    },
    toSorted(/** @type {any} */ compare) {
      return load('sort').toSorted(this, compare);
    },
  });

  // The engine does the work, and only once it has failed is the input examined again to say why.
  const { parse, stringify } = replace(JSON, {
    parse(/** @type {any} */ source, /** @type {any} */ reviver) {
      const text = `${source}`;
      kit.chargeJson(text.length);
      try {
        return parse(text, reviver);
      } catch (error) {
        // Sound text means that the reviver threw.
        const mistake = kit.jsonMistake(text);
        throw mistake ? new SyntaxError(mistake) : error;
      }
    },
    stringify(/** @type {any} */ value, /** @type {any} */ replacer, /** @type {any} */ space) {
      try {
        const text = stringify(value, replacer, space);
        kit.chargeJson(text?.length ?? 0);
        return text;
      } catch (error) {
        throw load('cycles')(error, value);
      }
    },
  });

  // For the loop shortcut.
  const global = globalThis;
  kit.isPlainGlobal = (/** @type {string} */ name, /** @type {boolean} */ isWritten) => {
    const property = getOwnPropertyDescriptor(global, name);
    return typeof property?.value === 'number' && (property.writable || !isWritten);
  };
  kit.attempt = (/** @type {() => unknown} */ read) => {
    try {
      return read();
    } catch {
      return undefined;
    }
  };

  // See with.rs.
  const numbers = Number.prototype;
  probes.lendTo = (/** @type {unknown} */ scope, /** @type {number} */ frame) => {
    probes.lentFrame = frame;
    const get = () => (delete (/** @type {any} */ (numbers)[prefix]), probes);
    if (scope != null) defineProperty(numbers, prefix, { get, configurable: true });
    return scope;
  };

  kit.replace = replace;
  load('eval');
  load('stack');
  load('weak_refs');
};
