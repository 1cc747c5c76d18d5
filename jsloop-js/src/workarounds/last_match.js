// `RegExp.$1` and its kin. Every method that matches goes through `exec`. See last_match.rs.

/** @param {any} kit */
(kit) => {
  /** @type {any} */
  let last = Object.assign([''], { input: '', index: 0 });
  const { exec } = kit.replace(RegExp.prototype, {
    exec(/** @type {string} */ text) {
      const match = kit.apply(exec, this, [text]);
      // A copy, since the program may change the array that it gets.
      if (match) last = { ...match, length: match.length };
      return match;
    },
  });

  /** @type {Record<string, () => string | undefined>} */
  const getters = {
    'input $_': () => last.input,
    'lastMatch $&': () => last[0],
    'lastParen $+': () => (last.length > 1 ? last[last.length - 1] : ''),
    'leftContext $`': () => last.input.slice(0, last.index),
    "rightContext $'": () => last.input.slice(last.index + last[0].length),
  };
  for (let group = 1; group <= 9; group++) getters[`$${group}`] = () => last[group];
  for (const [names, get] of Object.entries(getters)) {
    for (const name of names.split(' ')) {
      kit.defineProperty(RegExp, name, { get: () => get() ?? '', set() {}, configurable: true });
    }
  }
  return getters;
};
