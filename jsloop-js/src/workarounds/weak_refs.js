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

  const original = WeakRef;
  const made = kit.replaceClass(original.prototype, (/** @type {any[]} */ given, /** @type {any} */ kind) =>
    kind ? Holder.hold(construct(original, given, kind), given[0]) : apply(original, undefined, given),
  );
  kit.defineProperty(globalThis, 'WeakRef', { value: made });

  const { register } = kit.replace(FinalizationRegistry.prototype, {
    register(/** @type {unknown[]} */ ...given) {
      apply(register, this, given);
      Holder.hold(this, given[0]);
    },
  });
};
