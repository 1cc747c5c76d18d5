// The engine frees an object as soon as nothing refers to it, so a `WeakRef` would be empty at once.
// V8 waits for a collection, which a short program never sees. So here both a `WeakRef` and a
// `FinalizationRegistry` keep their targets alive.

/** @param {any} kit */
(kit) => {
  const { apply, construct } = kit;

  class Holder extends kit.Stamp {
    /** @type {unknown} */ #held;

    /**
     * @param {any} holder
     * @param {unknown} target
     */
    static hold(holder, target) {
      if (!(#held in holder)) new Holder(holder);
      holder.#held = { target, earlier: holder.#held };
      return holder;
    }
  }

  return {
    /**
     * @param {Function} original
     * @param {unknown[]} given
     * @param {Function} [newTarget]
     */
    make: (original, given, newTarget) =>
      newTarget ? Holder.hold(construct(original, given, newTarget), given[0]) : apply(original, undefined, given),

    /**
     * @param {object} registry
     * @param {unknown[]} given
     */
    register(registry, ...given) {
      apply(kit.own.register, registry, given);
      Holder.hold(registry, given[0]);
    },
  };
};
