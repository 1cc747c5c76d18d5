// What the probes of a watched run need, besides the engine's own.

/** @param {any} kit */
(kit) => {
  const { probes } = kit;

  class Frame {
    /** @param {number} id */
    constructor(id) {
      this.id = id;
    }
    [Symbol.dispose]() {
      probes.leave(this.id);
    }
  }

  // If the stack has room for these two calls, it will have room for the one that ends the frame.
  const enter = (/** @type {number} */ site) => probes.enter(site);
  probes.entered = (/** @type {number} */ site) => new Frame(enter(site));

  /** Spread among a call's arguments, this adds none. */
  probes.none = { [Symbol.iterator]: () => probes.none, next: () => ({ done: true }) };
};
