// `Atomics.wait`. With one thread nobody can wake it, so it is a way to block for a while.

/**
 * @param {Int32Array | BigInt64Array} cells
 * @param {number} index
 * @param {number | bigint} expected
 */
function wait(cells, index, expected, timeout = Infinity) {
  if (host.kindOf(cells?.buffer) !== 'SharedArrayBuffer') {
    throw new TypeError(`${Object.prototype.toString.call(cells)} is not a shared typed array.`);
  }
  if (host.isBrowser) throw new TypeError('Atomics.wait cannot be called in this context');
  if (Atomics.load(cells, index) !== cells.constructor.of(expected)[0]) return 'not-equal';
  if (!(timeout < Infinity)) throw host.unsupported('Atomics.wait without a timeout');
  host.block(Number(timeout));
  return 'timed-out';
}

return { wait };
