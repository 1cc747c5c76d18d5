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

// Stands in for the operand of an async `yield*`, to tell the host when it is asked to return.
function delegate(operand) {
  const isAsync = operand?.[Symbol.asyncIterator] != null;
  const key = isAsync ? Symbol.asyncIterator : Symbol.iterator;
  if (operand?.[key] == null) return operand;
  const inner = operand[key]();
  const { next } = inner;
  const iterator = {
    next: (value) => next.call(inner, value),
    get throw() {
      return inner.throw?.bind(inner);
    },
    get return() {
      if (inner.return == null) {
        // The engine's adapter for a plain iterator answers in its place.
        if (!isAsync) host.delegateReturns(true);
        return undefined;
      }
      return (value) => {
        const result = inner.return(value);
        host.delegateReturns(isAsync);
        return result;
      };
    },
  };
  return { [key]: () => iterator };
}

// `import()`. Node's loader takes these many steps for a built-in module: more the first time.
const imported = new Map();
async function importModule(specifier) {
  const name = String(specifier).replace(/^node:/, '');
  for (let step = imported.has(name) ? 3 : 0; step < 10; step++) await null;
  if (!imported.has(name)) imported.set(name, host.namespace(String(specifier)));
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

return { fromAsync, wait, delegate, importModule };
