// hosts: node esm
// The first listener undoes an earlier unref().
const { port1, port2 } = new MessageChannel();
port1.unref();
port1.on('message', (m) => {
  console.log(m);
  port1.close();
});
setTimeout(() => port2.postMessage('x'), 5);
