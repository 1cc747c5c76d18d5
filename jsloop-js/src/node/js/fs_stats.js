// What `fs` says about a file.

const FIELDS = [
  ...['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'],
  ...['atimeMs', 'mtimeMs', 'ctimeMs', 'birthtimeMs'],
];

/** The bits of a mode that tell its kind, and each kind's value there. */
const KIND = 0o170000;
const KINDS = {
  isFile: 0o100000,
  isDirectory: 0o040000,
  isSymbolicLink: 0o120000,
  isFIFO: 0o010000,
  isSocket: 0o140000,
  isBlockDevice: 0o060000,
  isCharacterDevice: 0o020000,
};

class Stats {
  /** @param {number[]} numbers */
  constructor(numbers) {
    for (let at = 0; at < FIELDS.length; at++) this[FIELDS[at]] = numbers[at];
  }
}

/** @type {(entry: Dirent) => any} */
let statsOf;

/** A name in a folder. */
class Dirent {
  #stats;
  static {
    statsOf = (entry) => entry.#stats;
  }

  /**
   * @param {string} name
   * @param {string} parentPath
   * @param {Stats} stats
   */
  constructor(name, parentPath, stats) {
    this.name = name;
    this.parentPath = parentPath;
    this.#stats = stats;
  }
}

const { hide } = load('define');
for (const [name, kind] of Object.entries(KINDS)) {
  hide(
    Stats.prototype,
    name,
    /** @this {{ mode: number }} */ function () {
      return (this.mode & KIND) === kind;
    },
  );
  hide(
    Dirent.prototype,
    name,
    /** @this {Dirent} */ function () {
      return statsOf(this)[name]();
    },
  );
}
for (const name of ['atime', 'mtime', 'ctime', 'birthtime']) {
  Object.defineProperty(Stats.prototype, name, {
    get() {
      return new Date(Math.round(this[`${name}Ms`]));
    },
    configurable: true,
  });
}

return { Stats, Dirent };
