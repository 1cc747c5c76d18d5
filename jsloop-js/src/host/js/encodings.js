// The ways between text and bytes, under the names that Node gives them.

/** @typedef {{ name: string, encode(text: string): Uint8Array, decode(bytes: Uint8Array): string }} Codec */

const newer = host.newerMethods;

/** @param {Uint8Array | Uint16Array} units */
function fromUnits(units) {
  // A call takes only so many arguments.
  const CHUNK = 8192;
  let text = '';
  for (let at = 0; at < units.length; at += CHUNK) {
    text += String.fromCharCode.apply(null, units.subarray(at, at + CHUNK));
  }
  return text;
}

/**
 * @param {string} text
 * @param {Uint8ArrayConstructor | Uint16ArrayConstructor} Units
 */
function toUnits(text, Units) {
  const units = new Units(text.length);
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return units;
}

/** Node takes either alphabet, skips any other character, and stops at the padding. */
function fromBase64(text) {
  const standard = text.replace(/=.*/s, '').replaceAll('-', '+').replaceAll('_', '/');
  const digits = standard.replace(/[^A-Za-z0-9+/]/g, '');
  return newer.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** Node stops at the first pair that is not hexadecimal. */
function fromHex(text) {
  const end = `${text}.`.search(/[^0-9a-fA-F]/);
  return newer.fromHex(text.slice(0, end - (end % 2)));
}

const oneByte = (text) => toUnits(text, Uint8Array);

/** @type {Record<string, Codec>} */
const codecs = {
  __proto__: null,
  utf8: { encode: host.encode, decode: host.decode },
  latin1: { encode: oneByte, decode: fromUnits },
  ascii: { encode: oneByte, decode: (bytes) => fromUnits(bytes.map((byte) => byte & 0x7f)) },
  ucs2: {
    encode: (text) => new Uint8Array(toUnits(text, Uint16Array).buffer),
    decode: (bytes) =>
      fromUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
  },
  hex: { encode: fromHex, decode: (bytes) => newer.toHex.call(bytes) },
  base64: { encode: fromBase64, decode: (bytes) => newer.toBase64.call(bytes) },
  base64url: {
    encode: fromBase64,
    decode: (bytes) => newer.toBase64.call(bytes, { alphabet: 'base64url', omitPadding: true }),
  },
};
for (const [name, codec] of Object.entries(codecs)) codec.name = name;

const { utf8, latin1, ucs2 } = codecs;
const aliases = { 'utf-8': utf8, binary: latin1, 'ucs-2': ucs2, utf16le: ucs2, 'utf-16le': ucs2 };
const byName = new Map(Object.entries({ ...codecs, ...aliases }));

/** @param {unknown} name */
const findCodec = (name = 'utf8') => byName.get(String(name).toLowerCase());

/** @param {unknown} name */
function expectCodec(name) {
  const codec = findCodec(name);
  if (codec) return codec;
  throw load('errors').coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
}

/** @param {unknown} value */
const isArrayBuffer = (value) => host.kindOf(value)?.endsWith('ArrayBuffer') ?? false;

/**
 * The bytes that a buffer or a view of one holds, without a copy.
 * @param {ArrayBufferLike | ArrayBufferView} source
 */
function bytesOf(source) {
  if (!ArrayBuffer.isView(source)) return new Uint8Array(source);
  return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
}

return { codecs, findCodec, expectCodec, isArrayBuffer, bytesOf };
