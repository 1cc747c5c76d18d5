// Reading files, in three styles. `host.fs` does the work at once; `host.request` is the trip through
// the poll phase that each of Node's system calls would make.

const { Buffer } = load('buffer');

class Stats {
  constructor(fields) {
    Object.assign(this, fields);
  }
  get atime() {
    return new Date(this.atimeMs);
  }
  get mtime() {
    return new Date(this.mtimeMs);
  }
  get ctime() {
    return new Date(this.ctimeMs);
  }
  get birthtime() {
    return new Date(this.birthtimeMs);
  }
}

const KINDS = {
  isFile: 0o100000,
  isDirectory: 0o040000,
  isSymbolicLink: 0o120000,
  isFIFO: 0o010000,
  isSocket: 0o140000,
  isBlockDevice: 0o060000,
  isCharacterDevice: 0o020000,
};
for (const [name, kind] of Object.entries(KINDS)) {
  host.hide(Stats.prototype, name, function () {
    return (this.mode & 0o170000) === kind;
  });
}

function pathOf(path) {
  if (typeof path === 'string' || path instanceof Buffer) return String(path);
  if (typeof path?.href === 'string') return load('url').fileURLToPath(path);
  if (typeof path === 'number') throw host.unsupported('file descriptors');
  throw host.wrongType('path', 'of type string or an instance of Buffer or URL', path);
}

const operations = {
  readFile(path, options) {
    const bytes = new Buffer(host.fs('read', path).buffer);
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding ? bytes.toString(encoding) : bytes;
  },
  stat: (path) => new Stats(host.fs('stat', path)),
  lstat: (path) => new Stats(host.fs('lstat', path)),
  access: (path) => void host.fs('access', path),
  readdir(path, options) {
    if (options?.withFileTypes || options?.recursive)
      throw host.unsupported('the options of fs.readdir');
    return host.fs('scandir', path);
  },
};

function attempt(name, path, options) {
  try {
    return { value: operations[name](path, options) };
  } catch (error) {
    return { error: host.caught(error) };
  }
}

// A read is four requests (open, stat, read, close), unless the first one fails.
function request(name, path, options, done) {
  if (options?.signal?.aborted) {
    done({ error: load('errors').aborted(options.signal) });
    return;
  }
  const outcome = attempt(name, path, options);
  const turns = name === 'readFile' && outcome.error?.syscall !== 'open' ? 4 : 1;
  host.request(`fs.${name}`, turns, () => {
    done(options?.signal?.aborted ? { error: load('errors').aborted(options.signal) } : outcome);
  });
}

const fs = { Stats, constants: { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 }, promises: {} };

for (const name of Object.keys(operations)) {
  const styles = {
    [`${name}Sync`](path, options) {
      const { error, value } = attempt(name, pathOf(path), options);
      if (error && !(error.code === 'ENOENT' && options?.throwIfNoEntry === false)) throw error;
      return value;
    },
    [name](path, options, callback = options) {
      host.expectFunction('cb', callback);
      request(name, pathOf(path), options, ({ error, value }) => {
        if (!error) return callback(null, value);
        // Node makes this error outside JavaScript, so it has no frames.
        if (error.syscall) host.hide(error, 'stack', `Error: ${error.message}`);
        return callback(error);
      });
    },
  };
  Object.assign(fs, styles);
  fs.promises[name] = async (path, options) => {
    if (options?.signal?.aborted) throw load('errors').aborted(options.signal);
    const { error, value } = await new Promise((resolve) =>
      request(name, pathOf(path), options, resolve),
    );
    if (error) throw error;
    return value;
  };
}

fs.existsSync = (path) => !attempt('access', pathOf(path)).error;
fs.promises.constants = fs.constants;

const others =
  'appendFile chmod copyFile cp mkdir mkdtemp open opendir readlink realpath rename rm rmdir unlink writeFile';
host.lacking(fs.promises, 'fs.promises', `${others} watch`);
const descriptors = `${others} close fstat read write`;
return host.lacking(
  fs,
  'fs',
  `${descriptors} ${descriptors.replace(/\w+/g, '$&Sync')} createReadStream createWriteStream exists watch watchFile`,
);
