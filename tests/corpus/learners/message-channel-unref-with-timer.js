// hosts: node esm
// An unref'd port is read for as long as something else keeps the loop alive.
const { port1, port2 } = new MessageChannel();
port1.on('message', (m) => console.log(m));
port1.unref();
port2.postMessage('x');
setTimeout(() => {
  console.log('t');
  port2.postMessage('late');
}, 20);
process.on('exit', () => console.log('exit'));
