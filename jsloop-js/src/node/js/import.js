// `import()`. Node reads the files at once, and then passes the result up through promises of its
// own, so the module runs a fixed number of microtasks later. A browser fetches it, which is a task.

/** The microtasks from the call until Node's promise rejects, for a file that it cannot load. */
const FAILURE_STEPS = 4;
/** Node walks the imports, which takes this many microtasks for each level. */
const STEPS_PER_LEVEL = 2;
/** From Node's hearing that the module has run, until the promise of `import()` settles. */
const RETURN_STEPS = 4;

const after = host.afterSteps;

/** The modules whose imports are being walked, each with the calls that wait for that. */
const walking = new Map();

/**
 * Calls `evaluate` in the microtask in which Node would run the module.
 * @param {number} module
 * @param {string} label
 * @param {() => void} evaluate
 */
function whenLinked(module, label, evaluate) {
  const proceed = () => after(1, label, evaluate);
  if (walking.has(module)) return walking.get(module).push(proceed);
  const depth = host.importDepth(module);
  if (depth === 0) return proceed();
  walking.set(module, [proceed]);
  return after(STEPS_PER_LEVEL * depth + 1, label, () => {
    for (const waiting of walking.get(module)) waiting();
    walking.delete(module);
  });
}

/** The names and values in the second argument of `import()`. */
function attributesIn(/** @type {any} */ options = {}) {
  if (Object(options) !== options) {
    throw new TypeError('The second argument to import() must be an object');
  }
  const { with: given = {} } = options;
  if (Object(given) !== given) throw new TypeError("The 'with' option must be an object");
  const attributes = Object.entries(given);
  if (attributes.every((pair) => typeof pair[1] === 'string')) return attributes;
  throw new TypeError('Import attribute value must be a string');
}

/** @type {(error: any, specifier: unknown) => unknown} */
function inBrowserWords(error, specifier) {
  if (error?.code !== 'ERR_MODULE_NOT_FOUND') return error;
  const message = `Failed to fetch dynamically imported module: ${specifier}`;
  return new TypeError(message, { cause: error });
}

/**
 * @param {number} site Where the call stands in the program.
 * @param {unknown} specifier
 * @param {{ with?: { type?: string } }} [options]
 */
function importModule(site, specifier, options) {
  const { promise, resolve, reject } = Promise.withResolvers();
  let label = 'import()';

  /**
   * @param {number} module
   * @param {number} steps The microtasks from hearing that it has run until `promise` settles.
   */
  function evaluate(module, steps) {
    const fail = (/** @type {unknown} */ error) => after(steps, label, () => reject(error));
    try {
      const [evaluation, namespace] = host.evaluateModule(module);
      evaluation.then(() => after(steps, label, () => resolve(namespace)), fail);
    } catch (error) {
      fail(error);
    }
  }

  // The language checks the arguments itself, so a mistake in them takes none of the loader's steps.
  let name, attributes;
  try {
    name = `${specifier}`;
    attributes = attributesIn(options);
  } catch (error) {
    reject(error);
    return promise;
  }

  try {
    if (!name.startsWith('data:')) label = `import('${name}')`;
    const module = host.loadImported(site, name, attributes);
    if (host.isBrowser) host.request(label, 1, () => evaluate(module, 0));
    // A module that `require` has run needs no walk, and Node does not wait for it.
    else if (host.wasRequired(module)) evaluate(module, RETURN_STEPS);
    else after(1, label, () => whenLinked(module, label, () => evaluate(module, RETURN_STEPS)));
  } catch (error) {
    if (host.isBrowser) host.request(label, 1, () => reject(inBrowserWords(error, specifier)));
    else after(FAILURE_STEPS, label, () => reject(error));
  }
  return promise;
}

return importModule;
