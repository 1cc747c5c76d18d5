// Lends the probes to the body of a `with`. See with.rs.

/** @param {any} kit */
(kit) => {
  const { defineProperty, prefix, probes } = kit;
  const numbers = kit.getPrototypeOf(Object(0));

  /**
   * @param {unknown} scope
   * @param {number} frame
   */
  return (scope, frame) => {
    probes.lentFrame = frame;
    const get = () => (delete numbers[prefix], probes);
    // With no scope the statement throws, and its body never takes them back.
    if (scope != null) defineProperty(numbers, prefix, { get, configurable: true });
    return scope;
  };
};
