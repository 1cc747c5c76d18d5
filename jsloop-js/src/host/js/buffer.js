// The `buffer` module. A Buffer is a Uint8Array with more methods; ours never share a pool.

const { hide, lacking } = load('define');
const { bytesOf, codecs, expectCodec, findCodec, isArrayBuffer } = load('encodings');
const { coded, expectInteger, expectNumber, expectString, outOfRange, wrongType, wrongValue } =
  load('errors');

const MAX_LENGTH = Number.MAX_SAFE_INTEGER;
const MAX_STRING_LENGTH = 2 ** 29 - 24;

/** What buffers really are, so that making one does not go through the deprecated constructor. */
class Bytes extends Uint8Array {}

function Buffer(value, encodingOrOffset, length) {
  const message =
    'Buffer() is deprecated due to security and usability issues. Please use the Buffer.alloc(), ' +
    'Buffer.allocUnsafe(), or Buffer.from() methods instead.';
  load('warnings').warnOfDeprecation(message, 'DEP0005');
  if (typeof encodingOrOffset === 'string' && typeof value === 'number')
    expectString('string', value);
  return typeof value === 'number' ? alloc(value) : from(value, encodingOrOffset, length);
}
Buffer.prototype = hide(Bytes.prototype, 'constructor', Buffer);
hide(Object.setPrototypeOf(Buffer, Uint8Array), Symbol.species, Bytes);

/** @param {string} [name] */
function outOfBounds(name) {
  const message = name
    ? `"${name}" is outside of buffer bounds`
    : 'Attempt to access memory outside buffer bounds';
  return coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {Uint8Array}
 */
function expectBytes(name, value) {
  if (host.kindOf(value) === 'Uint8Array') return value;
  throw wrongType(name, 'an instance of Buffer or Uint8Array', value);
}

const expectOffset = (name, value, max = MAX_LENGTH) => expectInteger(name, value, 0, max);
const whole = (value) => Math.trunc(value) || 0;

/** An encoding that is no string, or is empty, means UTF-8. */
const encode = (text, encoding) =>
  expectCodec((typeof encoding === 'string' && encoding) || undefined).encode(text);

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') return new Bytes(encode(value, encodingOrOffset).buffer);
  if (isArrayBuffer(value)) {
    const offset = Number(encodingOrOffset) || 0;
    const room = value.byteLength - offset;
    if (room < 0) throw outOfBounds('offset');
    if (length > room) throw outOfBounds('length');
    return new Bytes(value, offset, length === undefined ? length : Math.max(whole(length), 0));
  }
  if (typeof value === 'object' && value !== null) {
    const inner = value.valueOf?.() ?? value;
    if (inner !== value && ['string', 'object'].includes(typeof inner)) {
      return from(inner, encodingOrOffset, length);
    }
    if (typeof value.length === 'number') return new Bytes(value);
    if (value.length !== undefined || isArrayBuffer(value.buffer)) return new Bytes();
    if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, encodingOrOffset);
  }
  const wanted =
    'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  throw wrongType('first argument', wanted, value);
}

function alloc(size, filling, encoding) {
  if (!(expectNumber('size', size) >= 0 && size <= MAX_LENGTH)) {
    throw outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
  }
  const buffer = new Bytes(size);
  return filling === undefined || size === 0
    ? buffer
    : buffer.fill(filling, 0, undefined, encoding);
}

/**
 * @param {Uint8Array} a
 * @param {Uint8Array} b
 */
function order(a, b) {
  const shared = Math.min(a.length, b.length);
  let at = 0;
  while (at < shared && a[at] === b[at]) at++;
  return Math.sign(at < shared ? a[at] - b[at] : a.length - b.length);
}

Object.assign(Buffer, {
  poolSize: 8192,
  from,
  copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
    if (!ArrayBuffer.isView(view) || view.length === undefined) {
      throw wrongType('view', 'an instance of TypedArray', view);
    }
    const end = expectOffset('offset', offset) + expectOffset('length', length);
    return new Bytes(bytesOf(view.subarray(offset, end)));
  },
  of: (...bytes) => new Bytes(bytes),
  alloc,
  allocUnsafe: (size) => alloc(size),
  allocUnsafeSlow: (size) => alloc(size),
  isBuffer: (value) => value instanceof Buffer,
  compare: (a, b) => order(expectBytes('buf1', a), expectBytes('buf2', b)),
  isEncoding: (name) => typeof name === 'string' && findCodec(name) !== undefined,
  concat(list, length) {
    if (!Array.isArray(list)) throw wrongType('list', 'an instance of Array', list);
    if (list.length === 0) return new Bytes();
    const total = list.reduce((sum, part, at) => sum + expectBytes(`list[${at}]`, part).length, 0);
    const joined = new Bytes(length === undefined ? total : expectOffset('length', length));
    list.reduce((at, part) => at + Buffer.prototype.copy.call(part, joined, at), 0);
    return joined;
  },
  byteLength(source, encoding) {
    if (ArrayBuffer.isView(source) || isArrayBuffer(source)) return source.byteLength;
    if (typeof source !== 'string') {
      throw wrongType('string', 'of type string or an instance of Buffer or ArrayBuffer', source);
    }
    // For these Node reckons from the length, without decoding.
    const codec = findCodec(encoding) ?? codecs.utf8;
    if (codec === codecs.hex) return source.length >>> 1;
    if (codec.name.startsWith('base64')) return (source.replace(/==?$/, '').length * 3) >>> 2;
    return codec.encode(source).length;
  },
});

/**
 * Where `sought` first or last occurs.
 * @param {Uint8Array} buffer
 * @param {'indexOf' | 'lastIndexOf'} method
 * @param {string | number | Uint8Array} sought
 */
function search(buffer, method, sought, start, encoding) {
  if (typeof start === 'string') return search(buffer, method, sought, undefined, start);
  let needle = sought;
  if (typeof sought === 'number') needle = Uint8Array.of(sought);
  else if (typeof sought === 'string') needle = expectCodec(encoding).encode(sought);
  else if (host.kindOf(sought) !== 'Uint8Array') {
    throw wrongType(
      'value',
      'one of type number or string or an instance of Buffer or Uint8Array',
      sought,
    );
  }
  const at = Math.trunc(start < 0 ? Number(start) + buffer.length : start);
  if (at < 0 && method === 'lastIndexOf' && needle.length > 0) return -1;
  // With each byte, or each pair of them, as one character, the engine's own search can be used.
  const isWide = typeof sought !== 'number' && findCodec(encoding) === codecs.ucs2;
  const [{ decode }, size] = isWide ? [codecs.ucs2, 2] : [codecs.latin1, 1];
  if (isWide && needle.length === 1) return -1;
  return Math.max(decode(buffer)[method](decode(needle), at / size) * size, -1);
}

/**
 * Writes as much of `text` as fits in `room`, but no part of a character.
 * @param {Uint8Array} room
 * @param {string} text
 * @param {import('./encodings').Codec} codec
 */
function writeText(room, text, codec) {
  const bytes = codec.encode(text);
  let count = Math.min(bytes.length, room.length);
  if (codec === codecs.ucs2) count -= count % 2;
  if (codec === codecs.utf8) while ((bytes[count] & 0xc0) === 0x80) count--;
  room.set(bytes.subarray(0, count));
  return count;
}

/** @param {number} size the bytes in each group that is reversed */
function swap(buffer, size) {
  if (buffer.length % size !== 0) {
    const message = `Buffer size must be a multiple of ${size * 8}-bits`;
    throw coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', message);
  }
  for (let at = 0; at < buffer.length; at += size) buffer.subarray(at, at + size).reverse();
  return buffer;
}

/**
 * The properties that the program has given `buffer`, as `inspect` writes them.
 * @param {Uint8Array} buffer
 * @param {object} options
 */
function addedTo(buffer, options) {
  // To find them the engine lists every index too, which would make a large file slow to print.
  if (buffer.length > 2 ** 16) return '';
  const entries = host.namedKeys(buffer).map((key) => [key, buffer[key]]);
  const onOneLine = { ...options, breakLength: Infinity, compact: true };
  return host.inspect(Object.fromEntries(entries), onOneLine).slice(2, -2);
}

const methods = {
  copy(target, targetStart = 0, start = 0, end = this.length) {
    const room = bytesOf(ArrayBuffer.isView(target) ? target : expectBytes('target', target));
    const [to, first, last] = [targetStart, start, end].map((it) => Math.floor(it) || 0);
    if (to < 0) throw outOfRange('targetStart', '>= 0', to);
    if (first < 0 || first > this.length) {
      throw outOfRange('sourceStart', `>= 0 && <= ${this.length}`, first);
    }
    if (last < 0) throw outOfRange('sourceEnd', '>= 0', last);
    if (to >= room.length) return 0;
    const part = bytesOf(this).subarray(first, Math.min(last, first + room.length - to));
    room.set(part, to);
    return part.length;
  },
  toString(encoding, start, end) {
    const last = end === undefined ? this.length : Math.max(whole(end), 0);
    const part = bytesOf(this).subarray(Math.max(whole(start), 0), last);
    return part.length === 0 ? '' : expectCodec(encoding).decode(part);
  },
  equals(other) {
    return order(this, expectBytes('otherBuffer', other)) === 0;
  },
  compare(target, targetStart = 0, targetEnd = target?.length, start = 0, end = this.length) {
    const other = expectBytes('target', target).subarray(
      expectOffset('targetStart', targetStart),
      expectOffset('targetEnd', targetEnd, target.length),
    );
    expectOffset('sourceStart', start);
    return order(this.subarray(start, expectOffset('sourceEnd', end, this.length)), other);
  },
  indexOf(sought, start, encoding) {
    return search(this, 'indexOf', sought, start, encoding);
  },
  lastIndexOf(sought, start, encoding) {
    return search(this, 'lastIndexOf', sought, start, encoding);
  },
  includes(sought, start, encoding) {
    return search(this, 'indexOf', sought, start, encoding) >= 0;
  },
  fill(value, offset, end, encoding) {
    const isText = typeof value === 'string';
    if (isText && typeof offset === 'string') return this.fill(value, 0, undefined, offset);
    if (isText && typeof end === 'string') return this.fill(value, offset, undefined, end);
    if (isText && encoding != null) expectString('encoding', encoding);
    const pattern = isText ? encode(value, encoding) : ArrayBuffer.isView(value) && bytesOf(value);
    const last = offset === undefined || end === undefined ? this.length : end;
    const room = bytesOf(this).subarray(
      expectOffset('offset', offset === undefined ? 0 : offset),
      expectOffset('end', last, this.length),
    );
    if (!pattern || value === '') room.fill(value);
    else if (pattern.length === 0 && room.length > 0) throw wrongValue('value', value);
    else for (let at = 0; at < room.length; at++) room[at] = pattern[at % pattern.length];
    return this;
  },
  write(text, offset = 0, length = this.length, encoding = undefined) {
    if (typeof offset === 'string' && arguments[2] === undefined) {
      return this.write(text, 0, undefined, offset);
    }
    if (typeof length === 'string') return this.write(text, offset, undefined, length);
    const end =
      expectOffset('offset', offset, this.length) + expectOffset('length', length, this.length);
    if (typeof text !== 'string') {
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    }
    return writeText(this.subarray(offset, end), text, expectCodec(encoding || undefined));
  },
  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },
  slice(start, end) {
    return this.subarray(start, end);
  },
  swap16() {
    return swap(this, 2);
  },
  swap32() {
    return swap(this, 4);
  },
  swap64() {
    return swap(this, 8);
  },
  inspect(_depth, options) {
    const most = exported.INSPECT_MAX_BYTES;
    const more = this.length - most;
    const rest = more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : '';
    const bytes = this.hexSlice(0, most).replace(/..(?!$)/g, '$& ') + rest;
    const added = options ? addedTo(this, options) : '';
    return `<Buffer ${[bytes, added].filter(Boolean).join(', ')}>`;
  },
};
Object.assign(Buffer.prototype, load('buffer_numbers').methods(outOfBounds), methods, {
  toLocaleString: methods.toString,
  [host.custom]: methods.inspect,
});
// Older names for two of a typed array's own.
for (const [old, name] of Object.entries({ parent: 'buffer', offset: 'byteOffset' })) {
  Object.defineProperty(Buffer.prototype, old, {
    get() {
      return this instanceof Buffer ? this[name] : undefined;
    },
  });
}
for (const name of Object.keys(codecs)) {
  Buffer.prototype[`${name}Slice`] = function (start, end) {
    return methods.toString.call(this, name, start, end);
  };
  Buffer.prototype[`${name}Write`] = function (text, offset, length) {
    return methods.write.call(this, text, offset, length, name);
  };
}

/** @param {unknown} input */
function bytesToTest(input) {
  if (isArrayBuffer(input) || (ArrayBuffer.isView(input) && 'length' in input))
    return bytesOf(input);
  throw wrongType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

const exported = {
  Buffer,
  isUtf8: (input) => host.isUtf8(bytesToTest(input)),
  isAscii: (input) => bytesToTest(input).every((byte) => byte < 0x80),
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  INSPECT_MAX_BYTES: 50,
};
load('define').lazy(exported, {
  atob: () => load('text').atob,
  btoa: () => load('text').btoa,
  Blob: () => globalThis.Blob,
  File: () => globalThis.File,
});
return lacking(exported, 'buffer', 'SlowBuffer resolveObjectURL transcode');
