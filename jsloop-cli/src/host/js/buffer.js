// Bytes and text: as much of Buffer as reading a file needs, and the web's encoders.

const latin1 = {
  encode: (text) => Array.from(text, (letter) => letter.charCodeAt(0)),
  decode: (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''),
};
const utf8 = { encode: host.encode, decode: host.decode };
const hex = {
  encode: (text) => (text.match(/../g) ?? []).map((pair) => parseInt(pair, 16)),
  decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
};
const base64 = { encode: host.fromBase64, decode: host.toBase64 };
const codecs = { utf8, 'utf-8': utf8, latin1, binary: latin1, ascii: latin1, hex, base64 };

function codec(encoding) {
  const found = codecs[String(encoding ?? 'utf8').toLowerCase()];
  if (!found) throw host.unsupported(`the encoding '${encoding}'`);
  return found;
}

class Buffer extends Uint8Array {
  static from(source, encoding) {
    return new Buffer(typeof source === 'string' ? codec(encoding).encode(source) : source);
  }
  static alloc(size, fill = 0) {
    return new Buffer(size).fill(typeof fill === 'string' ? fill.charCodeAt(0) : fill);
  }
  static concat(parts) {
    return new Buffer(parts.flatMap((part) => [...part]));
  }
  static isBuffer(value) {
    return value instanceof Buffer;
  }
  static byteLength(source, encoding) {
    return Buffer.from(source, encoding).length;
  }
  toString(encoding, start, end) {
    return codec(encoding).decode(this.subarray(start, end));
  }
  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }
  slice(start, end) {
    return this.subarray(start, end);
  }
  equals(other) {
    return this.length === other.length && this.every((byte, index) => byte === other[index]);
  }
  indexOf(sought, from) {
    if (typeof sought === 'number') return super.indexOf(sought, from);
    return latin1.decode(this).indexOf(latin1.decode(Buffer.from(sought)), from);
  }
  includes(sought, from) {
    return this.indexOf(sought, from) >= 0;
  }
  [host.custom]() {
    const more = this.length - 50;
    const rest = more > 0 ? ` ... ${more} more byte${more > 1 ? 's' : ''}` : '';
    return `<Buffer ${hex.decode(this.subarray(0, 50)).replace(/..(?!$)/g, '$& ')}${rest}>`;
  }
}

class TextEncoder {
  encode(text = '') {
    return utf8.encode(String(text));
  }
}

class TextDecoder {
  #codec;
  constructor(encoding) {
    this.#codec = codec(encoding);
  }
  decode(bytes = []) {
    return this.#codec.decode(new Uint8Array(bytes)).replace(/^\uFEFF/, '');
  }
}

const btoa = (text) => base64.decode(new Uint8Array(latin1.encode(String(text))));
const atob = (text) => latin1.decode(base64.encode(String(text)));

return { Buffer, TextEncoder, TextDecoder, atob, btoa };
