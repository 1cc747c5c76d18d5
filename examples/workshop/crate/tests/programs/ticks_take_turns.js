setImmediate(() => console.log('immediate'));
queueMicrotask(() => {
  console.log('microtask 1');
  process.nextTick(() => {
    console.log('tick from a microtask');
    queueMicrotask(() => process.nextTick(() => console.log('last tick')));
  });
});
queueMicrotask(() => console.log('microtask 2'));
process.nextTick(() => {
  console.log('tick');
  process.nextTick(() => console.log('tick from a tick'));
});
