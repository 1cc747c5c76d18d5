// A Buffer's methods for reading and writing numbers, such as `readUInt16BE`.

const { expectNumber, outOfRange } = load('errors');

/** @param {() => Error} outOfBounds the error for a buffer that is too short for the number */
function methods(outOfBounds) {
  /** A view of the `size` bytes at `offset`. */
  function viewAt(buffer, offset, size) {
    if (Math.floor(expectNumber('offset', offset)) !== offset) {
      throw outOfRange('offset', 'an integer', offset);
    }
    const last = buffer.length - size;
    if (last < 0) throw outOfBounds();
    if (offset < 0 || offset > last) throw outOfRange('offset', `>= 0 and <= ${last}`, offset);
    return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
  }

  function readInteger(buffer, offset, size, { isSigned, isLittle }) {
    const view = viewAt(buffer, offset, size);
    let value = 0;
    for (let at = 0; at < size; at++)
      value = value * 256 + view.getUint8(isLittle ? size - 1 - at : at);
    return isSigned && value >= 256 ** size / 2 ? value - 256 ** size : value;
  }

  function writeInteger(buffer, given, offset, size, { isSigned, isLittle }) {
    const value = Number(given);
    checkRange(value, size, isSigned);
    const view = viewAt(buffer, offset, size);
    for (let at = 0; at < size; at++) {
      view.setUint8(isLittle ? at : size - 1 - at, Math.floor(Math.trunc(value) / 256 ** at));
    }
    return offset + size;
  }

  const all = {};
  /** Adds `readNAME` and `writeNAME`, with `UInt` spelt both ways. */
  function add(name, read, write) {
    for (const spelling of [name, name.replace('UInt', 'Uint')]) {
      Object.assign(all, { [`read${spelling}`]: read, [`write${spelling}`]: write });
    }
  }

  /** Adds the methods for a type that a DataView has. */
  function addViewed(name, type, size, isLittle) {
    function read(offset = 0) {
      return viewAt(this, offset, size)[`get${type}`](0, isLittle);
    }
    function write(value, offset = 0) {
      if (type.startsWith('Big')) checkRange(value, size, type === 'BigInt64');
      viewAt(this, offset, size)[`set${type}`](0, value, isLittle);
      return offset + size;
    }
    add(name, read, write);
  }

  /** Without a `size`, the caller gives one. */
  function addInteger(name, form, size) {
    const sizeOf = (offset, given) => size ?? expectSize(offset, given);
    const start = size ? 0 : undefined;
    function read(offset = start, length = undefined) {
      return readInteger(this, offset, sizeOf(offset, length), form);
    }
    function write(value, offset = start, length = undefined) {
      return writeInteger(this, value, offset, sizeOf(offset, length), form);
    }
    add(name, read, write);
  }

  for (const end of ['LE', 'BE']) {
    const isLittle = end === 'LE';
    addViewed(`Float${end}`, 'Float32', 4, isLittle);
    addViewed(`Double${end}`, 'Float64', 8, isLittle);
    addViewed(`BigInt64${end}`, 'BigInt64', 8, isLittle);
    addViewed(`BigUInt64${end}`, 'BigUint64', 8, isLittle);
    for (const type of ['Int', 'UInt']) {
      const form = { isSigned: type === 'Int', isLittle };
      addInteger(`${type}8`, form, 1);
      addInteger(`${type}16${end}`, form, 2);
      addInteger(`${type}32${end}`, form, 4);
      addInteger(`${type}${end}`, form);
    }
  }
  return all;
}

/**
 * @param {unknown} offset
 * @param {unknown} size
 */
function expectSize(offset, size) {
  expectNumber('offset', offset);
  if (Math.floor(expectNumber('byteLength', size)) !== size) {
    throw outOfRange('byteLength', 'an integer', size);
  }
  if (size >= 1 && size <= 6) return size;
  throw outOfRange('byteLength', '>= 1 and <= 6', size);
}

/**
 * @param {number | bigint} value
 * @param {number} size
 * @param {boolean} isSigned
 */
function checkRange(value, size, isSigned) {
  const bits = size * 8 - Number(isSigned);
  const [least, most] = [isSigned ? -(2n ** BigInt(bits)) : 0n, 2n ** BigInt(bits) - 1n];
  const [low, high] = size === 8 ? [least, most] : [Number(least), Number(most)];
  if (!(value < low || value > high)) return;
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const inPowers = `>= ${isSigned ? `-(${power})` : `0${n}`} and < ${power}`;
  throw outOfRange('value', size > 4 ? inPowers : `>= ${least} and <= ${most}`, value);
}

return { methods };
