// Parts of the language that the engine lacks or gets wrong.

async function fromAsync(items, map, receiver) {
  if (map !== undefined && typeof map !== 'function')
    throw new TypeError(`${host.inspect(map)} is not a function`);
  const result = [];
  const isAsync = Boolean(items[Symbol.asyncIterator]);
  const key = isAsync ? Symbol.asyncIterator : Symbol.iterator;
  if (items[key]) {
    const iterator = items[key]();
    let isMapping = false;
    try {
      for await (const item of { [key]: () => iterator }) {
        isMapping = true;
        result.push(map ? await map.call(receiver, item, result.length) : item);
        isMapping = false;
      }
    } catch (error) {
      // V8 also closes an iterator that has itself failed, which takes a step or two.
      if (!isMapping && !isAsync) await null;
      if (!isMapping && iterator.return) await iterator.return();
      throw error;
    }
  } else {
    for (let index = 0; index < items.length; index++) {
      const item = await items[index];
      result.push(map ? await map.call(receiver, item, index) : item);
    }
  }
  return result;
}

// `import()`. Node's loader takes these many steps for a built-in module: more the first time.
const imported = new Map();
async function importModule(specifier) {
  const name = String(specifier).replace(/^node:/, '');
  for (let step = imported.has(name) ? 3 : 0; step < 10; step++) await null;
  try {
    if (!imported.has(name)) imported.set(name, host.namespace(String(specifier)));
  } catch (error) {
    if (error.code === 'MODULE_NOT_FOUND') error.code = 'ERR_MODULE_NOT_FOUND';
    throw error;
  }
  return imported.get(name);
}

// With one thread nobody can wake it, so Atomics.wait is a way to block for a while.
function wait(cells, index, expected, timeout = Infinity) {
  if (host.isBrowser) throw new TypeError('Atomics.wait cannot be called in this context');
  if (Atomics.load(cells, index) !== expected) return 'not-equal';
  if (timeout === Infinity) throw host.unsupported('Atomics.wait without a timeout');
  host.block(timeout);
  return 'timed-out';
}

// `RegExp.$1` and its kin. Every method that matches goes through `exec`.
function rememberMatches() {
  const original = RegExp.prototype.exec;
  let last = [];
  RegExp.prototype.exec = function exec(text) {
    const match = original.call(this, text);
    if (match) last = [...match];
    return match;
  };
  for (const [group, name] of '$& $1 $2 $3 $4 $5 $6 $7 $8 $9'.split(' ').entries()) {
    Object.defineProperty(RegExp, name, { get: () => last[group] ?? '', configurable: true });
  }
}

return { fromAsync, wait, importModule, rememberMatches };
