// Stand-ins for `eval` and the `Function` constructors, which rewrite their text first. See eval.rs.

/** @param {any} kit */
(kit) => {
  const { construct, defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = kit;
  const { probes, rewrite, eval: realEval } = kit;
  const { setPrototypeOf } = Reflect;
  const global = globalThis;

  kit.replace(global, {
    eval(/** @type {unknown} */ source) {
      return realEval(rewrite(source, false));
    },
  });
  const standIn = global.eval;

  let isLent = false;
  probes.lendEval = () => {
    isLent = getOwnPropertyDescriptor(global, 'eval')?.value === standIn;
    if (isLent) isLent = defineProperty(global, 'eval', { value: realEval });
  };
  probes.takeEvalBack = () => isLent && defineProperty(global, 'eval', { value: standIn });
  probes.evalArguments = (/** @type {boolean} */ isStrict, /** @type {boolean} */ isReal, /** @type {unknown[]} */ ...given) => {
    if (isReal) given[0] = rewrite(given[0], isStrict);
    let index = 0;
    const next = () => ({ done: index === given.length, value: given[index++] });
    return { [kit.iterator]: () => ({ next }) };
  };

  /**
   * @param {any} prototype
   * @param {string} keyword
   */
  function replaceConstructor(prototype, keyword) {
    const original = prototype.constructor;
    const made = kit.replaceClass(prototype, (/** @type {unknown[]} */ parts, /** @type {any} */ kind) => {
      let parameters = '';
      let body = '';
      for (let index = 0; index < parts.length; index++) {
        if (index === parts.length - 1) body = `${parts[index]}`;
        else parameters += `${index ? ',' : ''}${parts[index]}`;
      }
      const code = rewrite(`(${keyword} anonymous(${parameters}\n) {\n${body}\n})`, false);
      // Each part must be whole by itself, so that none can reach outside the function.
      rewrite(`[${keyword} (${parameters}\n) {}]`, false);
      rewrite(`[${keyword} () {\n${body}\n}]`, false);
      const result = realEval(code);
      setPrototypeOf(result, getPrototypeOf(construct(original, [], kind ?? original)));
      return result;
    });
    // The other three extend `Function`.
    if (keyword === 'function') defineProperty(global, 'Function', { value: made });
    else setPrototypeOf(made, global.Function);
  }
  replaceConstructor(Function.prototype, 'function');
  replaceConstructor(getPrototypeOf(async () => {}), 'async function');
  replaceConstructor(getPrototypeOf(function* () {}), 'function*');
  replaceConstructor(getPrototypeOf(async function* () {}), 'async function*');
};
