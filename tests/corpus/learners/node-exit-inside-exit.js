// hosts: node esm
// An exit listener can change the code, and schedule nothing.
process.on('exit', (c) => {
  console.log(c);
  setTimeout(() => console.log('no'));
  Promise.resolve().then(() => console.log('micro'));
  process.nextTick(() => console.log('tick'));
  process.exitCode = 4;
});
process.on('exit', (c) => {
  console.log(c);
  process.exit(5);
});
process.on('exit', () => console.log('third'));
