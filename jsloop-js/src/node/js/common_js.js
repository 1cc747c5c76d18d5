// `require`. A module goes into the cache before it runs, which is what lets two files require each
// other: the second sees whatever the first has exported so far.

/** @type {Record<string, Module>} */
const cache = Object.create(null);
/** The answers of the resolver, by folder and specifier. */
const resolved = new Map();
/** @type {Module | undefined} */
let main;

class Module {
  #parent;

  /**
   * @param {string} filename
   * @param {Module | null} [parent]
   */
  constructor(filename, parent) {
    this.id = filename;
    this.path = host.folderOf(filename);
    /** @type {unknown} */
    this.exports = {};
    this.filename = filename;
    this.loaded = false;
    /** @type {Module[]} */
    this.children = [];
    this.#parent = parent;
  }

  get parent() {
    return this.#parent;
  }

  /** @param {string} id */
  require(id) {
    const filename = resolve(id, this);
    return host.builtin(filename) ?? exportsOf(filename, this);
  }
}

/**
 * The file that `id` means in `from`, or the name of a built-in module.
 * @param {string} id
 * @param {Module} from
 * @returns {string}
 */
function resolve(id, from) {
  if (typeof id !== 'string') throw load('errors').wrongType('id', 'of type string', id);
  if (id === '') throw load('errors').wrongValue('id', id, 'must be a non-empty string');
  if (host.isBuiltin(id)) return id;
  if (id.startsWith('node:')) {
    const message = `No such built-in module: ${id}`;
    throw load('errors').coded(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', message);
  }
  const key = `${from.path}\0${id}`;
  try {
    if (!resolved.has(key)) resolved.set(key, host.resolveRequired(id, from.path));
    return resolved.get(key);
  } catch (error) {
    throw withRequireStack(error, from);
  }
}

/**
 * @param {any} error
 * @param {Module} from
 */
function withRequireStack(error, from) {
  if (error.code !== 'MODULE_NOT_FOUND') return error;
  const requireStack = [];
  /** @type {Module | null | undefined} */
  let module = from;
  for (; module; module = module.parent) requireStack.push(module.filename);
  const message = `${error.message}\nRequire stack:\n- ${requireStack.join('\n- ')}`;
  return Object.assign(new Error(message), { code: error.code, requireStack });
}

/** @param {Module} module */
function requireFor(module) {
  const require = (/** @type {string} */ id) => module.require(id);
  require.resolve = (/** @type {string} */ id, /** @type {{ paths?: string[] }} */ options) => {
    if (options?.paths) throw host.unsupported('the paths option of require.resolve');
    return resolve(id, module);
  };
  require.main = main;
  require.cache = cache;
  return require;
}

/**
 * @param {Module} module
 * @param {Function} body
 */
function run(module, body) {
  const { exports, filename, path } = module;
  Reflect.apply(body, exports, [exports, requireFor(module), module, filename, path]);
}

/**
 * @param {string} filename
 * @param {string} text
 */
function parseJson(filename, text) {
  try {
    return JSON.parse(text);
  } catch (/** @type {any} */ error) {
    throw error instanceof SyntaxError ? new SyntaxError(`${filename}: ${error.message}`) : error;
  }
}

/**
 * Runs a file unless it has been run, and gives its exports.
 * @param {string} filename
 * @param {Module} [parent]
 */
function exportsOf(filename, parent) {
  const known = cache[filename];
  const module = known ?? new Module(filename, parent);
  if (!known || !parent?.children.includes(module)) parent?.children.push(module);
  if (known) return known.exports;
  cache[filename] = module;
  try {
    const [format, content] = host.openRequired(filename);
    if (format === 'commonjs') run(module, content);
    else module.exports = format === 'json' ? parseJson(filename, content) : content;
    module.loaded = true;
  } finally {
    // A file that threw is run again by the next `require`.
    if (!module.loaded) {
      delete cache[filename];
      parent?.children.splice(parent.children.indexOf(module), 1);
    }
  }
  return module.exports;
}

/**
 * @param {string} filename
 * @param {Function} body
 */
function runMain(filename, body) {
  main = cache[filename] = Object.assign(new Module(filename, null), { id: '.' });
  run(main, body);
  main.loaded = true;
}

/** @param {string | URL} file */
function createRequire(file) {
  const isUrl = typeof file !== 'string' || file.startsWith('file:');
  const path = isUrl ? load('file_url').fileURLToPath(file) : file;
  return requireFor(new Module(/[\\/]$/.test(path) ? `${path}index.js` : path));
}

Object.assign(Module, { Module, createRequire, isBuiltin: host.isBuiltin });
return { Module, exportsOf, runMain };
