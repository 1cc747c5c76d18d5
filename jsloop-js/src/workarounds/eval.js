// `eval` and the `Function` constructors, which rewrite their text first. See eval.rs.

/** @param {any} kit */
(kit) => {
  const { construct, defineProperty, evalStandIn, global, rewrite } = kit;
  const realEval = kit.own.eval;

  /** @type {Record<string, string>} */
  const KEYWORDS = {
    Function: 'function',
    AsyncFunction: 'async function',
    GeneratorFunction: 'function*',
    AsyncGeneratorFunction: 'async function*',
  };

  let isLent = false;

  return {
    eval: (/** @type {unknown} */ _, /** @type {unknown} */ source) => realEval(rewrite(source, false)),

    lend() {
      isLent = kit.getOwnPropertyDescriptor(global, 'eval')?.value === evalStandIn;
      if (isLent) isLent = defineProperty(global, 'eval', { value: realEval });
    },

    /** Says whether the real one was lent. */
    takeBack: () => isLent && defineProperty(global, 'eval', { value: evalStandIn }),

    /**
     * The arguments of a direct `eval`, to be spread.
     * @param {boolean} isStrict
     * @param {boolean} isReal If not, the program has put a function of its own there.
     * @param {unknown[]} given
     */
    rewritten(isStrict, isReal, ...given) {
      if (isReal) given[0] = rewrite(given[0], isStrict);
      let index = 0;
      const next = () => ({ done: index === given.length, value: given[index++] });
      return { [kit.iterator]: () => ({ next }) };
    },

    /**
     * @param {Function} original
     * @param {unknown[]} parts
     * @param {Function} [newTarget]
     */
    make(original, parts, newTarget) {
      const keyword = KEYWORDS[original.name];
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
      const made = realEval(code);
      kit.setPrototypeOf(made, kit.getPrototypeOf(construct(original, [], newTarget ?? original)));
      return made;
    },
  };
};
