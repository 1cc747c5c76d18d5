// `Atomics.wait`, and the whole of `Atomics` for WebAssembly, where the engine has none. With one
// thread every operation is atomic, and nobody can wake a wait, so it is a way to block for a while.

/** `value` as a cell of `cells` would hold it. */
const asCell = (cells, value) => cells.constructor.of(value)[0];

function read(cells, index) {
  if (!/^(Big)?(Int|Uint)\d+Array$/.test(host.kindOf(cells))) {
    throw new TypeError(`${Object.prototype.toString.call(cells)} is not an integer typed array.`);
  }
  const value = cells[Math.trunc(index) || 0];
  if (value === undefined) throw new RangeError('Invalid atomic access index');
  return value;
}

/** An operation that changes a cell, and gives what it held before. */
const changing =
  (change) =>
  (cells, index, ...operands) => {
    const before = read(cells, index);
    cells[Math.trunc(index) || 0] = change(before, ...operands.map((it) => asCell(cells, it)));
    return before;
  };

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
  if (read(cells, index) !== asCell(cells, expected)) return 'not-equal';
  if (!(timeout < Infinity)) throw host.unsupported('Atomics.wait without a timeout');
  host.block(Number(timeout));
  return 'timed-out';
}

const Atomics = {
  load: read,
  store(cells, index, value) {
    Atomics.exchange(cells, index, value);
    return typeof value === 'bigint' ? value : Math.trunc(value) || 0;
  },
  add: changing((cell, value) => cell + value),
  sub: changing((cell, value) => cell - value),
  and: changing((cell, value) => cell & value),
  or: changing((cell, value) => cell | value),
  xor: changing((cell, value) => cell ^ value),
  exchange: changing((_, value) => value),
  compareExchange: changing((cell, expected, value) => (cell === expected ? value : cell)),
  isLockFree: (size) => [1, 2, 4, 8].includes(size),
  notify: () => 0,
  wait,
};

return { Atomics: load('define').lacking(Atomics, 'Atomics', 'waitAsync'), wait };
