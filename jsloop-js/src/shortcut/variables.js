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
