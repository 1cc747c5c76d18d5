// The part of `crypto` that programs use to keep the pool or the loop busy.

const { Buffer } = load('buffer');
const { lacking } = load('define');
const { coded, expectFunction, expectInteger, expectString, wrongType } = load('errors');

const LARGEST = 2 ** 31 - 1;
/** OpenSSL has these too. */
const OTHER_HASHES = /^(sha3|sha512\d|shake|blake2|ripemd|rmd|sm3|rsa|ssl3)/;

/** @typedef {string | ArrayBuffer | ArrayBufferView} Data */
/** @typedef {(error: null, bytes: Uint8Array) => void} Callback */

/**
 * @param {string} name
 * @param {Data} data
 * @param {string} [encoding]
 * @returns {Uint8Array}
 */
function bytesOf(name, data, encoding) {
  if (typeof data === 'string') return Buffer.from(data, encoding);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  const wanted = 'of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView';
  throw wrongType(name, wanted, data);
}

/** @param {Uint8Array} bytes */
const asBuffer = (bytes) => Buffer.from(bytes.buffer);

/** @param {Callback} callback */
function answering(callback) {
  expectFunction('callback', callback);
  return (/** @type {Uint8Array} */ bytes) => callback(null, asBuffer(bytes));
}

/** The hash's place in `host.hashes`, or -1 if Node has none of that name. */
function findHash(/** @type {string} */ name) {
  const plain = name.toLowerCase().replace('-', '');
  if (OTHER_HASHES.test(plain) && plain !== 'sha384') throw host.unsupported(`the hash ${name}`);
  return host.hashes.indexOf(plain);
}

/**
 * @param {Data} password
 * @param {Data} salt
 * @param {number} keylen
 */
function keyArguments(password, salt, keylen) {
  const inputs = [bytesOf('password', password), bytesOf('salt', salt), keylen];
  expectInteger('keylen', keylen, 0, LARGEST);
  return inputs;
}

/** @type {(password: Data, salt: Data, iterations: number, keylen: number, digest: string) => unknown[]} */
function pbkdf2Arguments(password, salt, iterations, keylen, digest) {
  expectString('digest', typeof digest === 'function' ? undefined : digest);
  const inputs = keyArguments(password, salt, keylen);
  expectInteger('iterations', iterations, 1, LARGEST);
  const hash = findHash(digest);
  if (hash < 0) throw coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${digest}`);
  return [...inputs, [hash, iterations]];
}

/** @type {(password: Data, salt: Data, keylen: number, options?: Record<string, number>) => unknown[]} */
function scryptArguments(password, salt, keylen, options = {}) {
  const inputs = keyArguments(password, salt, keylen);
  const numbers = {
    N: (options.N ?? options.cost) || 16384,
    r: (options.r ?? options.blockSize) || 8,
    p: (options.p ?? options.parallelization) || 1,
  };
  for (const [name, number] of Object.entries(numbers)) expectInteger(name, number, 0, 2 ** 32 - 1);
  const { N, r, p } = numbers;
  const invalid = (/** @type {string} */ why) =>
    coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${why}`);
  if (N < 2 || (N & (N - 1)) !== 0) throw invalid('');
  const memory = Math.min(options.maxmem || 32 * 2 ** 20, LARGEST);
  if (128 * r * (N + p + 2) > memory || N >= 2 ** (16 * r)) {
    throw invalid(': error:030000AC:digital envelope routines::memory limit exceeded');
  }
  return [...inputs, [N, r, p]];
}

class Hash {
  #hash;
  /** @type {Uint8Array[] | null} */
  #pieces = [];

  /** @param {string} algorithm */
  constructor(algorithm) {
    expectString('algorithm', algorithm);
    this.#hash = findHash(algorithm);
    if (this.#hash < 0) throw new Error('Digest method not supported');
  }

  #unfinished() {
    if (this.#pieces) return this.#pieces;
    throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  }

  /**
   * @param {Data} data
   * @param {string} [encoding]
   */
  update(data, encoding) {
    if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
      const wanted = 'of type string or an instance of Buffer, TypedArray, or DataView';
      throw wrongType('data', wanted, data);
    }
    this.#unfinished().push(new Uint8Array(bytesOf('data', data, encoding)));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const digest = asBuffer(host.digest(this.#hash, Buffer.concat(this.#unfinished())));
    this.#pieces = null;
    return encoding && encoding !== 'buffer' ? digest.toString(encoding) : digest;
  }
}
lacking(Hash.prototype, 'Hash', 'copy end on pipe read write');

/**
 * @param {number} size
 * @param {Callback} [callback]
 */
function randomBytes(size, callback) {
  expectInteger('size', typeof size === 'number' ? Math.trunc(size) : size, 0, LARGEST);
  if (callback === undefined) return asBuffer(host.randomBytes(Math.trunc(size)));
  // With nothing to make, Node calls back at once.
  if (size < 1) answering(callback)(new Uint8Array());
  else host.randomBytes(Math.trunc(size), answering(callback));
  return undefined;
}

function randomUUID() {
  const bytes = host.randomBytes(16);
  // Version 4, variant 1.
  bytes[6] = 0x40 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  return Buffer.from(bytes).toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const crypto = {
  createHash: (/** @type {string} */ algorithm) => new Hash(algorithm),
  /** @type {(password: Data, salt: Data, iterations: number, keylen: number, digest: string, callback: Callback) => void} */
  pbkdf2(password, salt, iterations, keylen, digest, callback) {
    const inputs = pbkdf2Arguments(password, salt, iterations, keylen, digest);
    host.deriveKey(...inputs, answering(callback));
  },
  pbkdf2Sync: (/** @type {Parameters<typeof pbkdf2Arguments>} */ ...args) =>
    asBuffer(host.deriveKey(...pbkdf2Arguments(...args))),
  randomBytes,
  randomUUID,
  /** @type {(password: Data, salt: Data, keylen: number, options: any, callback?: Callback) => void} */
  scrypt(password, salt, keylen, options, callback) {
    const inputs = scryptArguments(password, salt, keylen, callback ? options : undefined);
    host.deriveKey(...inputs, answering(callback ?? options));
  },
  scryptSync: (/** @type {Parameters<typeof scryptArguments>} */ ...args) =>
    asBuffer(host.deriveKey(...scryptArguments(...args))),
};

load('define').unreadable(crypto, 'crypto', 'constants subtle webcrypto');
return lacking(
  crypto,
  'crypto',
  'argon2 argon2Sync checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman ' +
    'createECDH createHmac createPrivateKey createPublicKey createSecretKey createSign createVerify ' +
    'generateKey generateKeyPair generateKeyPairSync generateKeySync generatePrime generatePrimeSync ' +
    'getCiphers getHashes getRandomValues hash hkdf hkdfSync privateDecrypt privateEncrypt ' +
    'publicDecrypt publicEncrypt randomFill randomFillSync randomInt sign timingSafeEqual verify',
);
