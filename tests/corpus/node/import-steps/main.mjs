// import() takes a number of microtasks that depends on how deep the imports go.
const asked = ['./leaf.mjs', './leaf.mjs', './deep.mjs', './waits.mjs', './plain.cjs', './throws.mjs'];
for (const name of [...asked, './throws.mjs', './none.mjs', './wants.mjs', 'node:os', 'node:os']) {
  await new Promise((resolve) => setImmediate(resolve));
  globalThis.step = 0;
  const count = () => ++step < 30 && queueMicrotask(count);
  queueMicrotask(count);
  await import(name).then(
    () => console.log(name, 'fulfils at', step),
    () => console.log(name, 'rejects at', step),
  );
}
