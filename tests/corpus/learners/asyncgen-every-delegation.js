// hosts: node browser
// Each kind of iterator behind an async yield*, asked to go on, return or throw, with the tick of each step.
const inners = {
  sync: (log) =>
    (function* () {
      try {
        yield 1;
        yield 2;
      } finally {
        log('finally');
      }
    })(),
  syncCatch: (log) =>
    (function* () {
      try {
        yield 1;
      } catch (e) {
        log('caught');
        yield 3;
      }
    })(),
  syncSwallow: () =>
    (function* () {
      try {
        yield 1;
      } catch {
        return 'r';
      }
    })(),
  syncYieldsInFinally: () =>
    (function* () {
      try {
        yield 1;
      } finally {
        yield 4;
      }
    })(),
  syncRejects: (log) =>
    (function* () {
      try {
        yield 1;
        yield Promise.reject('y');
      } finally {
        log('finally');
      }
    })(),
  syncReturnsRejection: () =>
    (function* () {
      try {
        yield 1;
      } finally {
        return Promise.reject('z');
      }
    })(),
  array: () => [1, 2],
  async: (log) =>
    (async function* () {
      try {
        yield 1;
        yield 2;
      } finally {
        log('finally');
      }
    })(),
  nested: () =>
    (async function* () {
      yield* [1, 2];
    })(),
  bare: () => ({ [Symbol.asyncIterator]: () => ({ next: async () => ({ value: 1 }) }) }),
  syncNoThrow: (log) => ({
    [Symbol.iterator]: () => ({
      next: () => ({ value: 1 }),
      return: () => (log('return'), { done: true }),
    }),
  }),
  asyncNoThrow: (log) => ({
    [Symbol.asyncIterator]: () => ({
      next: () => ({ value: 1 }),
      return: () => (log('return'), { done: true, value: Promise.resolve(7) }),
    }),
  }),
};
const asks = {
  next: (g) => g.next(),
  return: (g) => g.return(5),
  returnPromise: (g) => g.return(Promise.resolve(5)),
  returnRejected: (g) => g.return(Promise.reject('no')),
  returnThenable: (g) => g.return({ then: (f) => f(6) }),
  throw: (g) => g.throw('t'),
};
(async () => {
  for (const [kind, inner] of Object.entries(inners)) {
    for (const [name, ask] of Object.entries(asks)) {
      let tick = 0;
      const seen = [];
      const log = (x) => seen.push(`${x}@${tick}`);
      const g = (async function* () {
        try {
          log(yield* inner(log));
        } finally {
          log('outer');
        }
      })();
      await g.next();
      for (const p of [ask(g), g.next()]) {
        p.then((r) => log(`${r.value}/${r.done}`), (e) => log('!' + (e.message ?? e)));
      }
      while (tick < 16) {
        await null;
        tick++;
      }
      console.log(kind, name, seen.join(' '));
    }
  }
})();
