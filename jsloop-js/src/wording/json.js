// V8's messages for bad JSON and for circular data. The engine does the work, and only once it has
// failed is the input examined again to say why.

/** @param {any} kit */
(kit) => {
  const HEADLINE = 'Converting circular structure to JSON';

  /**
   * On success, `path` ends with an object that it already holds. It calls no getter.
   * @param {any} value
   * @param {string} key How the path got here.
   * @param {{ key: string, value: object }[]} path
   * @param {Set<object>} seen
   * @returns {boolean}
   */
  function findCycle(value, key, path, seen) {
    if (typeof value !== 'object' || value === null || kit.isProxy(value)) return false;
    const isRepeat = seen.has(value);
    if (isRepeat && !path.some((link) => link.value === value)) return false;
    seen.add(value);
    path.push({ key, value });
    const leadsToCycle = (/** @type {string} */ name) => {
      const how = Array.isArray(value) ? `index ${name}` : `property '${name}'`;
      return findCycle(kit.getOwnPropertyDescriptor(value, name).value, how, path, seen);
    };
    if (isRepeat || Object.keys(value).some(leadsToCycle)) return true;
    path.pop();
    return false;
  }

  /**
   * @param {any} error What `stringify` threw.
   * @param {unknown} value
   */
  function withCircle(error, value) {
    /** @type {{ key: string, value: object }[]} */
    const path = [];
    if (!kit.isError(error) || error.message !== HEADLINE || !findCycle(value, '', path, new Set())) return error;
    const closing = path[path.length - 1];
    const circle = path.slice(path.findIndex((link) => link.value === closing.value), -1);
    const lines = circle.map(({ key, value }, index) => {
      const object = `object with constructor '${kit.className(value) ?? 'Object'}'`;
      if (index === 0) return `\n    --> starting at ${object}`;
      if (index === 1 || index === circle.length - 1) return `\n    |     ${key} -> ${object}`;
      return index === 2 ? '\n    |     ...' : '';
    });
    return new kit.TypeError(`${HEADLINE}${lines.join('')}\n    --- ${closing.key} closes the circle`);
  }

  const { parse, stringify } = kit.own;
  return {
    parse(/** @type {unknown} */ _, /** @type {any} */ source, /** @type {unknown} */ reviver) {
      const text = `${source}`;
      kit.chargeJson(text.length);
      try {
        return parse(text, reviver);
      } catch (error) {
        // Sound text means that the reviver threw.
        const mistake = kit.jsonMistake(text);
        throw mistake ? new kit.SyntaxError(mistake) : error;
      }
    },

    /** @type {(receiver: unknown, value: unknown, replacer: unknown, space: unknown) => string | undefined} */
    stringify(_, value, replacer, space) {
      try {
        const text = stringify(value, replacer, space);
        kit.chargeJson(text?.length ?? 0);
        return text;
      } catch (error) {
        throw withCircle(error, value);
      }
    },
  };
};
