// What each function of `fs` does, written once for its three styles.
//
// An operation checks its arguments, and then gives a generator. That yields a function for each
// request that Node would make to its pool, and is resumed with the function's result. So
// `readFile`, which is open, stat, read and close, needs four turns of the loop.

const { Buffer } = load('buffer');
const { Dirent, Stats } = load('fs_stats');
const { coded, expectInteger, wrongType, wrongValue } = load('errors');

/** @typedef {Generator<{ run(): any, name?: string, part?: number, parts?: number }, any, any>} Steps */
/** @typedef {string | Uint8Array | URL} Path */
/** @typedef {Record<string, any>} Options */

/** Node reads a long file in pieces of this size, one request for each. */
const PIECE = 512 * 1024;
const LARGEST_FILE = 2 ** 31 - 1;
const FLAGS = /^(rs?|sr|wx?|xw|a[xs]?|[xs]a)\+?$/;

/** @type {Record<string, [number, string]>} */
const ERRORS = {
  EPERM: [-1, 'operation not permitted'],
  ENOENT: [-2, 'no such file or directory'],
  EIO: [-5, 'i/o error'],
  EBADF: [-9, 'bad file descriptor'],
  EACCES: [
    -13,
    host.isSandboxed ? "the sandbox allows only the program's own file" : 'permission denied',
  ],
  EBUSY: [-16, 'resource busy or locked'],
  EEXIST: [-17, 'file already exists'],
  EXDEV: [-18, 'cross-device link not permitted'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EINVAL: [-22, 'invalid argument'],
  EMFILE: [-24, 'too many open files'],
  ENOSPC: [-28, 'no space left on device'],
  EROFS: [-30, 'read-only file system'],
  ENAMETOOLONG: [-36, 'name too long'],
  ENOTEMPTY: [-39, 'directory not empty'],
};

const system = host.systemCalls;

/**
 * Runs `work`, and words a system call's failure as that of `syscall` on these paths.
 * @param {string} syscall
 * @param {string[]} paths
 * @param {() => any} work
 */
function attempt(syscall, [path, dest], work) {
  try {
    return work();
  } catch (code) {
    if (typeof code !== 'string') throw code;
    const [errno, meaning] = ERRORS[code];
    const subject = (path === undefined ? '' : ` '${path}'`) + (dest ? ` -> '${dest}'` : '');
    const error = new Error(`${code}: ${meaning}, ${syscall}${subject}`);
    throw Object.assign(error, { errno, code, syscall }, subject && { path }, dest && { dest });
  }
}

/** One system call, on a path or a descriptor. */
const call = (
  /** @type {string} */ name,
  /** @type {any} */ target,
  /** @type {unknown[]} */ ...more
) => attempt(name, typeof target === 'string' ? [target] : [], () => system[name](target, ...more));

/** @returns {Steps} An operation that is a single request. */
function* once(/** @type {() => any} */ run) {
  return yield { run };
}

/** @param {any} error */
const isMissing = (error) =>
  error.code === 'ENOENT' || (host.isSandboxed && error.code === 'EACCES');

/** @returns {string} */
function pathOf(/** @type {any} */ path, name = 'path') {
  let text = path;
  if (path instanceof Uint8Array) text = host.decode(path);
  else if (typeof path?.href === 'string') text = load('file_url').fileURLToPath(path);
  if (typeof text !== 'string')
    throw wrongType(name, 'of type string or an instance of Buffer or URL', path);
  if (!text.includes('\0')) return text;
  throw wrongValue(name, text, 'must be a string, Uint8Array, or URL without null bytes');
}

function descriptorOf(/** @type {any} */ fd) {
  expectInteger('fd', fd, 0, LARGEST_FILE);
  if (fd === 0) throw host.unsupported('reading standard input');
  return fd;
}

/** @returns {Options} */
function optionsOf(/** @type {any} */ given) {
  const options = typeof given === 'string' ? { encoding: given } : (given ?? {});
  if (typeof options !== 'object')
    throw wrongType('options', 'one of type string or object', given);
  if (options.bigint) throw host.unsupported('the bigint option of fs');
  if (options.encoding && options.encoding !== 'buffer' && !Buffer.isEncoding(options.encoding)) {
    throw wrongValue('encoding', options.encoding, 'is invalid encoding');
  }
  return options;
}

function flagsOf(/** @type {any} */ flags) {
  if (typeof flags === 'number') throw host.unsupported('numbers as the flags of a file');
  if (!FLAGS.test(flags)) throw wrongValue('flags', flags);
  return flags;
}

const modeOf = (/** @type {any} */ mode) => (typeof mode === 'string' ? parseInt(mode, 8) : mode);

/** @returns {Uint8Array} */
function bytesOf(
  /** @type {string} */ name,
  /** @type {any} */ data,
  /** @type {string} */ encoding,
) {
  if (typeof data === 'string') return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data?.[Symbol.asyncIterator]) throw host.unsupported('writing a stream to a file');
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

/** @type {(fd: number, bytes: Uint8Array, position?: number) => number} */
function writeBytes(fd, bytes, position) {
  if (fd === 1 || fd === 2) host.write(fd, host.decode(bytes));
  else call('write', fd, bytes, position);
  return bytes.length;
}

/**
 * Opens `file` unless it is a descriptor, and closes it after the steps of `use`.
 * @param {Path | number} file
 * @param {Options} options
 * @param {number} parts How many requests that makes in all.
 * @param {(fd: number) => Steps} use
 * @returns {Steps}
 */
function withFile(file, { flag, mode = 0o666 }, parts, use) {
  if (typeof file === 'number') return use(descriptorOf(file));
  const [path, flags] = [pathOf(file), flagsOf(flag)];
  return (function* () {
    const fd = yield {
      name: 'open',
      part: 1,
      parts,
      run: () => call('open', path, flags, modeOf(mode)),
    };
    try {
      return yield* use(fd);
    } finally {
      yield { name: 'close', part: parts, parts, run: () => call('close', fd) };
    }
  })();
}

/** @returns {Steps} */
function* readAll(/** @type {number} */ fd, /** @type {string | undefined} */ encoding) {
  const stats = yield { name: 'stat', part: 2, parts: 4, run: () => new Stats(call('fstat', fd)) };
  // Where the size says nothing, only an empty read shows that the end has come.
  const size = (stats.isFile() && stats.size) || Infinity;
  const pieces = [];
  for (
    let length = 0;
    length < size && pieces.at(-1)?.length !== 0;
    length += pieces.at(-1).length
  ) {
    if (length > LARGEST_FILE || stats.size > LARGEST_FILE) {
      throw coded(
        RangeError,
        'ERR_FS_FILE_TOO_LARGE',
        `File size (${stats.size}) is greater than 2 GiB`,
      );
    }
    const most = Math.min(PIECE, size - length);
    pieces.push(yield { name: 'read', part: 3, parts: 4, run: () => call('read', fd, most, null) });
  }
  const bytes = pieces.length === 1 ? Buffer.from(pieces[0].buffer) : Buffer.concat(pieces);
  return encoding && encoding !== 'buffer' ? bytes.toString(encoding) : bytes;
}

/** @type {(flag: string) => (file: Path | number, data: unknown, options?: unknown) => Steps} */
const writing = (flag) => (file, data, given) => {
  const options = optionsOf(given);
  const bytes = bytesOf('data', data, options.encoding);
  return withFile(file, { ...options, flag: options.flag ?? flag }, 3, function* (fd) {
    yield { name: 'write', part: 2, parts: 3, run: () => writeBytes(fd, bytes) };
  });
};

/** @type {(syscall: string) => (path: Path, options?: unknown) => Steps} */
const describing = (syscall) => (given, options) => {
  const [path, { throwIfNoEntry = true }] = [pathOf(given), optionsOf(options)];
  return once(() => {
    try {
      return new Stats(call(syscall, path));
    } catch (error) {
      if (throwIfNoEntry || !isMissing(error)) throw error;
      return undefined;
    }
  });
};

/** @type {(syscall: string) => (path: Path) => Steps} */
const onPath = (syscall) => (given) => {
  const path = pathOf(given);
  return once(() => call(syscall, path));
};

/** @type {(path: string, name: string) => string} */
const inside = (path, name) => load('path').join(path, name);

/** Makes a folder and those above it. Gives the first that it made. */
function makeFolders(/** @type {string} */ path, /** @type {number} */ mode) {
  const above = load('path').dirname(path);
  try {
    system.mkdir(path, mode);
    return path;
  } catch (code) {
    if (code === 'EEXIST' && /** @type {any} */ (new Stats(system.stat(path))).isDirectory())
      return undefined;
    if (!isMissing({ code }) || above === path) throw code;
  }
  /** @type {string | undefined} */
  const first = makeFolders(above, mode);
  system.mkdir(path, mode);
  return first ?? path;
}

/** @returns {Steps} Links are removed, and never followed. */
function* remove(/** @type {string} */ path, /** @type {Options} */ { force, recursive }) {
  const stats = yield* describing('lstat')(path, { throwIfNoEntry: !force });
  if (!stats) return;
  if (stats.isDirectory() && !recursive) {
    const message = `Path is a directory: rm returned EISDIR (is a directory) ${path}`;
    throw Object.assign(coded(Error, 'ERR_FS_EISDIR', message), { syscall: 'rm', path });
  }
  yield* stats.isDirectory() ? removeFolder(path) : onPath('unlink')(path);
}

/** @returns {Steps} A folder is emptied only if that is all that keeps it from being removed. */
function* removeFolder(/** @type {string} */ path) {
  try {
    yield* onPath('rmdir')(path);
  } catch (/** @type {any} */ error) {
    if (error.code !== 'ENOTEMPTY') throw error;
    for (const name of yield* onPath('scandir')(path)) {
      yield* remove(`${path}/${name}`, { force: true, recursive: true });
    }
    yield* onPath('rmdir')(path);
  }
}

/** @type {(from: string, to: string, isExclusive: boolean) => void} */
function copy(from, to, isExclusive) {
  const source = system.open(from, 'r', 0);
  try {
    const { mode } = /** @type {any} */ (new Stats(system.fstat(source)));
    // All is read first, so that a file which is copied onto itself survives.
    const bytes = system.read(source, Number.MAX_SAFE_INTEGER, null);
    const target = system.open(to, isExclusive ? 'wx' : 'w', mode & 0o777);
    try {
      system.write(target, bytes, null);
    } finally {
      system.close(target);
    }
  } finally {
    system.close(source);
  }
}

/** The part of `buffer` and the position that the arguments of `read` or `write` name. */
function rangeOf(/** @type {any} */ buffer, /** @type {any[]} */ [first, ...rest]) {
  const bytes = bytesOf('buffer', buffer, 'utf8');
  const { offset, length, position } =
    typeof first === 'object' && first
      ? first
      : { offset: first, length: rest[0], position: rest[1] };
  expectInteger('offset', offset ?? 0, 0, bytes.length);
  const room = bytes.subarray(offset ?? 0);
  expectInteger('length', length ?? 0, 0, room.length);
  return { bytes: room.subarray(0, length ?? room.length), position: positionOf(position) };
}

const positionOf = (/** @type {any} */ position) =>
  (position ?? -1) >= 0 ? Number(position) : undefined;

/** @type {Record<string, (...args: any[]) => Steps>} */
const onPaths = {
  readFile(file, given) {
    const options = optionsOf(given);
    return withFile(file, { flag: options.flag ?? 'r' }, 4, (fd) => readAll(fd, options.encoding));
  },
  writeFile: writing('w'),
  appendFile: writing('a'),
  stat: describing('stat'),
  lstat: describing('lstat'),
  realpath: onPath('realpath'),
  unlink: onPath('unlink'),
  rmdir(path, options) {
    return options?.recursive ? removeFolder(pathOf(path)) : onPath('rmdir')(path);
  },
  rm: (path, options) => remove(pathOf(path), optionsOf(options)),
  access(given, mode = 0) {
    const path = pathOf(given);
    return once(() =>
      attempt('access', [path], () => {
        const stats = /** @type {any} */ (new Stats(system.stat(path)));
        if (mode & 1 && !(stats.mode & 0o111)) throw 'EACCES';
        if (mode & 6 && stats.isFile()) system.close(system.open(path, mode & 2 ? 'r+' : 'r', 0));
      }),
    );
  },
  readdir(given, options) {
    const [path, { withFileTypes, recursive }] = [pathOf(given), optionsOf(options)];
    if (recursive) throw host.unsupported('the recursive option of fs.readdir');
    const entry = (/** @type {string} */ name) =>
      new Dirent(name, path, new Stats(call('lstat', inside(path, name))));
    return once(() => {
      const names = call('scandir', path).sort();
      return withFileTypes ? names.map(entry) : names;
    });
  },
  mkdir(given, options) {
    const path = pathOf(given);
    const { recursive, mode = 0o777 } =
      typeof options === 'object' ? (options ?? {}) : { mode: options };
    const make = recursive ? makeFolders : system.mkdir;
    return once(() => attempt('mkdir', [path], () => make(path, modeOf(mode))));
  },
  mkdtemp(given) {
    const prefix = pathOf(given, 'prefix');
    const ending = Buffer.from(host.randomBytes(6)).toString('base64').slice(0, 6).replace(/\W/g, 'x');
    return once(() => {
      attempt('mkdtemp', [`${prefix}XXXXXX`], () => system.mkdir(prefix + ending, 0o700));
      return prefix + ending;
    });
  },
  rename(oldPath, newPath) {
    const paths = [pathOf(oldPath, 'oldPath'), pathOf(newPath, 'newPath')];
    return once(() => attempt('rename', paths, () => system.rename(...paths)));
  },
  copyFile(src, dest, mode = 0) {
    const [from, to] = [pathOf(src, 'src'), pathOf(dest, 'dest')];
    return once(() => attempt('copyfile', [from, to], () => copy(from, to, (mode & 1) === 1)));
  },
  open(given, flag, mode) {
    const [path, flags] = [pathOf(given), flagsOf(flag ?? 'r')];
    return once(() => call('open', path, flags, modeOf(mode ?? 0o666)));
  },
};

/** @type {Record<string, (...args: any[]) => Steps>} */
const onDescriptors = {
  close(fd) {
    descriptorOf(fd);
    return once(() => call('close', fd));
  },
  fstat(fd) {
    descriptorOf(fd);
    return once(() => new Stats(call('fstat', fd)));
  },
  read(fd, buffer, ...range) {
    descriptorOf(fd);
    if (!ArrayBuffer.isView(buffer)) throw host.unsupported('fs.read without a buffer');
    const { bytes, position } = rangeOf(buffer, range);
    return once(() => {
      const found = call('read', fd, bytes.length, position);
      bytes.set(found);
      return found.length;
    });
  },
  write(fd, data, ...range) {
    descriptorOf(fd);
    const { bytes, position } =
      typeof data === 'string'
        ? { bytes: Buffer.from(data, range[1]), position: positionOf(range[0]) }
        : rangeOf(data, range);
    return once(() => writeBytes(fd, bytes, position));
  },
};

return { onPaths, onDescriptors };
