// The `path` module. POSIX and Windows differ only in their separators, their roots, and whether
// case matters, so one set of functions serves both.

const { expectObject, expectString } = load('errors');

/**
 * @typedef {object} Root
 * @property {string} text As it was written.
 * @property {string} device `C:` or `\\server\share`, on Windows.
 * @property {boolean} isAbsolute
 */

const POSIX = {
  sep: '/',
  delimiter: ':',
  /** @param {string} name */
  fold: (name) => name,
  /** @returns {Root} */
  rootOf(/** @type {string} */ path) {
    const isAbsolute = path.startsWith('/');
    return { text: isAbsolute ? '/' : '', device: '', isAbsolute };
  },
};

const WINDOWS = {
  sep: '\\',
  delimiter: ';',
  /** @param {string} name */
  fold: (name) => name.toLowerCase(),
  /** @returns {Root} */
  rootOf(/** @type {string} */ path) {
    const share = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)[\\/]?/.exec(path);
    if (share) return { text: share[0], device: `\\\\${share[1]}\\${share[2]}`, isAbsolute: true };
    const [text, device = '', slash] = /^([a-z]:)?([\\/])?/i.exec(path) ?? [''];
    return { text, device, isAbsolute: slash !== undefined };
  },
};

/** @param {typeof POSIX} system */
function pathModule({ sep, delimiter, fold, rootOf }) {
  const isSeparator = (/** @type {string} */ letter) => letter === '/' || letter === sep;

  /** The names in `text`, with `.` and `..` worked out. Nothing lies above an absolute path's root. */
  function namesIn(/** @type {string} */ text, /** @type {boolean} */ isAbsolute) {
    /** @type {string[]} */
    const names = [];
    for (const name of text.replaceAll(sep, '/').split('/')) {
      if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
      else if (name !== '' && name !== '.' && !(name === '..' && isAbsolute)) names.push(name);
    }
    return names;
  }

  /** Where the last name starts and ends, leaving out the separators after it. */
  function lastName(/** @type {string} */ path, /** @type {number} */ from) {
    let end = path.length;
    while (end > from && isSeparator(path[end - 1])) end--;
    let start = end;
    while (start > from && !isSeparator(path[start - 1])) start--;
    return [start, end];
  }

  /** @param {string} path */
  function normalize(path) {
    expectString('path', path);
    const { text, device, isAbsolute } = rootOf(path);
    const tail = namesIn(path.slice(text.length), isAbsolute).join(sep) || (isAbsolute ? '' : '.');
    const ending = tail && isSeparator(path.slice(-1)) ? sep : '';
    return device + (isAbsolute ? sep : '') + tail + ending;
  }

  /** @param {string[]} paths */
  function join(...paths) {
    for (const path of paths) expectString('path', path);
    const [first = '', ...rest] = paths.filter(Boolean);
    let joined = [first, ...rest].join(sep);
    // Separators that only meet here must not be read as the start of `\\server\share`.
    if (!/^[\\/]{2}[^\\/]/.test(first)) {
      while (isSeparator(joined[0]) && isSeparator(joined[1])) joined = joined.slice(1);
    }
    return normalize(joined);
  }

  /** @param {string[]} paths */
  function resolve(...paths) {
    let [device, tail, isAbsolute] = ['', '', false];
    for (let at = paths.length - 1; at >= -1 && !(isAbsolute && (device || sep === '/')); at--) {
      const path = at < 0 ? load('process').cwd() : paths[at];
      expectString(`paths[${at}]`, path);
      const root = rootOf(path);
      if (device && root.device && fold(device) !== fold(root.device)) continue;
      device ||= root.device;
      if (!isAbsolute) tail = path.slice(root.text.length) + sep + tail;
      isAbsolute ||= root.isAbsolute;
    }
    return device + sep + namesIn(tail, true).join(sep);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  function relative(from, to) {
    expectString('from', from);
    expectString('to', to);
    const [here, there] = [from, to].map((path) => namesIn(resolve(path), true));
    let shared = 0;
    while (shared < here.length && fold(here[shared]) === fold(there[shared] ?? '')) shared++;
    // No relative path leads to another drive.
    if (shared === 0 && [from, to].some((path) => rootOf(resolve(path)).device)) return resolve(to);
    return [...here.slice(shared).map(() => '..'), ...there.slice(shared)].join(sep);
  }

  /** @param {string} path */
  function isAbsolute(path) {
    expectString('path', path);
    return rootOf(path).isAbsolute;
  }

  /** @param {string} path */
  function parse(path) {
    expectString('path', path);
    const root = rootOf(path).text;
    const [start, end] = lastName(path, root.length);
    const base = path.slice(start, end);
    const ext = extensionOf(base);
    const dir = start > root.length ? path.slice(0, start - 1) : root;
    return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
  }

  /** @param {Partial<ReturnType<typeof parse>>} parts */
  function format(parts) {
    expectObject('pathObject', parts);
    const { root, dir, base, name, ext } = parts;
    const file = base || `${name || ''}${ext && !ext.startsWith('.') ? '.' : ''}${ext || ''}`;
    const folder = dir || root || '';
    return folder && folder !== root ? folder + sep + file : folder + file;
  }

  /**
   * @param {string} path
   * @param {string} [suffix]
   */
  function basename(path, suffix = '') {
    expectString('suffix', suffix);
    expectString('path', path);
    if (suffix === path) return '';
    const { device } = rootOf(path);
    const name = path.slice(...lastName(path, device.endsWith(':') ? device.length : 0));
    return suffix && name !== suffix && name.endsWith(suffix)
      ? name.slice(0, -suffix.length)
      : name;
  }

  return {
    resolve,
    normalize,
    isAbsolute,
    join,
    relative,
    /** @param {string} path */
    toNamespacedPath(path) {
      if (sep === '/' || typeof path !== 'string' || path === '') return path;
      return resolve(path)
        .replace(/^\\\\(?![?.])/, '\\\\?\\UNC\\')
        .replace(/^(?=[a-z]:)/i, '\\\\?\\');
    },
    dirname: (/** @type {string} */ path) => parse(path).dir || '.',
    basename,
    extname: (/** @type {string} */ path) => extensionOf(basename(path)),
    format,
    parse,
    sep,
    delimiter,
  };
}

/** @param {string} name */
function extensionOf(name) {
  const dot = name.lastIndexOf('.');
  return dot > 0 && name !== '..' ? name.slice(dot) : '';
}

const both = { win32: pathModule(WINDOWS), posix: pathModule(POSIX) };
for (const path of [both.win32, both.posix]) {
  load('define').lacking(Object.assign(path, both), 'path', 'matchesGlob');
}
return host.isWindows ? both.win32 : both.posix;
