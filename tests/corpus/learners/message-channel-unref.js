// hosts: node
// A message to an unref'd port does not keep the loop alive.
const { port1, port2 } = new MessageChannel();
port1.on('message', (m) => console.log(m));
port1.unref();
port2.postMessage('x');
process.on('exit', () => console.log('exit'));
