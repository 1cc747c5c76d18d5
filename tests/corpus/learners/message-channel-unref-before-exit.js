// hosts: node esm
// A message to an unref'd port arrives if beforeExit revives the loop.
const { port1, port2 } = new MessageChannel();
port1.onmessage = (m) => console.log(m.data);
setTimeout(() => {
  port2.postMessage('x');
  port1.unref();
}, 5);
process.once('beforeExit', () => {
  console.log('be');
  setImmediate(() => console.log('i'));
});
