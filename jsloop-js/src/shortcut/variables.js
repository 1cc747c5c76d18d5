// How the shortcut looks at a loop's variables.

/** @param {any} kit */
(kit) => ({
  /**
   * Whether a global is a number that can be used without running the program's code.
   * @param {string} name
   * @param {boolean} isWritten
   */
  isPlainGlobal(name, isWritten) {
    const property = kit.getOwnPropertyDescriptor(kit.global, name);
    return typeof property?.value === 'number' && (property.writable || !isWritten);
  },

  /**
   * The class of a typed array, its buffer, where and how many its bytes are, and its length. Gives
   * nothing for any other value, for an empty one, or if the program has its own idea of `length`.
   * @param {unknown} array
   */
  layout(array) {
    const { apply, getOwnPropertyDescriptor, getPrototypeOf, typedArrayGetters: getters } = kit;
    const ask = (/** @type {PropertyKey} */ key) => apply(getters[key].get, array, []);
    if (!ask(kit.toStringTag) || !ask('length')) return undefined;
    let found;
    for (let link = array; !found && link && !kit.isProxy(link); link = getPrototypeOf(link)) {
      found = getOwnPropertyDescriptor(link, 'length');
    }
    if (found?.get !== getters.length.get) return undefined;
    return [ask(kit.toStringTag), ask('buffer'), ask('byteOffset'), ask('byteLength'), ask('length')];
  },

  /**
   * Gives nothing if one of them has not been initialised.
   * @param {() => unknown[]} read
   */
  values(read) {
    try {
      return read();
    } catch {
      return undefined;
    }
  },
});
