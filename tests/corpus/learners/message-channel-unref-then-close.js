// hosts: node esm
// Closing takes a turn, in which an unref'd port is still read.
const { port1, port2 } = new MessageChannel();
port1.on('message', (m) => console.log(m));
port1.unref();
setTimeout(() => {
  port2.postMessage('x');
  port2.close();
}, 5);
