// The web's ways between text and bytes: TextEncoder, TextDecoder, atob and btoa.

const { expose, shownAs } = load('define');
const { bytesOf, codecs, isArrayBuffer } = load('encodings');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }
  encode(text = '') {
    return host.encode(`${text}`);
  }
  encodeInto(text, target) {
    load('errors').expectString('src', text);
    if (host.kindOf(target) !== 'Uint8Array') {
      throw load('errors').wrongType('dest', 'an instance of Uint8Array', target);
    }
    const bytes = host.encode(text);
    let written = Math.min(bytes.length, target.length);
    while (isContinuation(bytes[written])) written--;
    target.set(bytes.subarray(0, written));
    return { read: host.decode(bytes.subarray(0, written)).length, written };
  }
  [host.custom]() {
    return { encoding: 'utf-8' };
  }
}

/** Whether `byte` is a later byte of a character in UTF-8. */
const isContinuation = (byte) => (byte & 0xc0) === 0x80;

/** The characters of the bytes from 0x80, where Windows-1252 differs from Latin-1. */
const WINDOWS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/**
 * `unfinished` counts the bytes at the end that belong to a character still to come.
 * @type {{ labels: string, unfinished(bytes: Uint8Array): number, isValid(bytes: Uint8Array): boolean, decode(bytes: Uint8Array): string }[]}
 */
const DECODERS = [
  {
    labels: 'utf-8 utf8 unicode-1-1-utf-8',
    unfinished(bytes) {
      const count = 1 + [1, 2].findIndex((back) => !isContinuation(bytes.at(-back))) || 3;
      const lead = bytes.at(-count);
      // A first byte has one leading 1 for each byte of its character.
      return lead >= 0xc2 && lead <= 0xf4 && Math.clz32(~(lead << 24)) > count ? count : 0;
    },
    isValid: host.isUtf8,
    decode: host.decode,
  },
  {
    labels: 'utf-16le utf-16 ucs-2 unicode',
    unfinished(bytes) {
      const odd = bytes.length % 2;
      return (bytes.at(-1 - odd) & 0xfc) === 0xd8 ? odd + 2 : odd;
    },
    isValid: (bytes) => bytes.length % 2 === 0 && codecs.ucs2.decode(bytes).isWellFormed(),
    decode: (bytes) => codecs.ucs2.decode(bytes).toWellFormed() + '\ufffd'.repeat(bytes.length % 2),
  },
  {
    labels: 'windows-1252 cp1252 latin1 l1 iso-8859-1 iso8859-1 ascii us-ascii',
    unfinished: () => 0,
    isValid: () => true,
    decode: (bytes) =>
      codecs.latin1.decode(bytes).replace(/[\x80-\x9f]/g, (it) => WINDOWS[it.charCodeAt(0) - 0x80]),
  },
];

class TextDecoder {
  #decoder;
  #options;
  /** What the last piece of a stream left over. */
  #held = [];
  #isAtStart = true;
  constructor(label = 'utf-8', options = undefined) {
    const name = `${label}`.trim().toLowerCase();
    this.#decoder = DECODERS.find(({ labels }) => labels.split(' ').includes(name));
    if (!this.#decoder) throw host.unsupported(`the encoding '${label}'`);
    this.#options = { fatal: Boolean(options?.fatal), ignoreBOM: Boolean(options?.ignoreBOM) };
  }
  get encoding() {
    return this.#decoder.labels.split(' ')[0];
  }
  get fatal() {
    return this.#options.fatal;
  }
  get ignoreBOM() {
    return this.#options.ignoreBOM;
  }
  decode(input = new Uint8Array(), options = undefined) {
    const errors = load('errors');
    if (!ArrayBuffer.isView(input) && !isArrayBuffer(input)) {
      const wanted = 'an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw errors.coded(
        TypeError,
        'ERR_INVALID_ARG_TYPE',
        `The "list" argument must be ${wanted}`,
      );
    }
    const all = new Uint8Array(this.#held.length + input.byteLength);
    all.set(this.#held);
    all.set(bytesOf(input), this.#held.length);
    const end = all.length - (options?.stream ? this.#decoder.unfinished(all) : 0);
    const bytes = all.subarray(0, end);
    const dropsMark = this.#isAtStart && !this.ignoreBOM;
    this.#held = all.slice(end);
    this.#isAtStart = !options?.stream || (this.#isAtStart && end === 0);
    if (this.fatal && !this.#decoder.isValid(bytes)) {
      const message = `The encoded data was not valid for encoding ${this.encoding}`;
      throw errors.coded(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
    }
    const text = this.#decoder.decode(bytes);
    return dropsMark && text.startsWith('\ufeff') ? text.slice(1) : text;
  }
  [host.custom]() {
    return shownAs(this, ['encoding', 'fatal', 'ignoreBOM']);
  }
}
expose(TextEncoder, TextDecoder);

/** @param {string} message */
const badCharacter = (message) =>
  new (load('dom_exception').DOMException)(message, 'InvalidCharacterError');

function btoa(input) {
  if (arguments.length === 0) throw load('errors').missingArguments('input');
  const text = `${input}`;
  if (/[\u0100-\uffff]/.test(text)) throw badCharacter('Invalid character');
  return codecs.base64.decode(codecs.latin1.encode(text));
}

function atob(input) {
  if (arguments.length === 0) throw load('errors').missingArguments('input');
  const text = `${input}`.replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (/[^A-Za-z0-9+/]/.test(digits)) throw badCharacter('Invalid character');
  if (digits.length % 4 === 1)
    throw badCharacter('The string to be decoded is not correctly encoded.');
  return codecs.latin1.decode(codecs.base64.encode(digits));
}

return { TextEncoder, TextDecoder, atob, btoa };
