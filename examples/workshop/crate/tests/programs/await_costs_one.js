const { promise, resolve } = Promise.withResolvers();
async function wait() {
  await Promise.resolve();
  console.log('after a fulfilled promise');
  console.log(`after a pending one: ${await promise}`);
}
wait();
queueMicrotask(() => console.log('microtask 1'));
setTimeout(() => {
  resolve(7);
  queueMicrotask(() => console.log('microtask 2'));
}, 0);
console.log('script ends');
