// hosts: node
const { port1, port2 } = new MessageChannel();
const bytes = Uint8Array.of(1, 2);
port2.once('message', (value) => console.log('once', value, port2.hasRef()));
port1.postMessage('first');
port1.postMessage(bytes, [bytes.buffer]);
console.log(bytes.length, port2.hasRef(), port2.eventNames().includes('message'));
setTimeout(() => {
  console.log('listening again');
  port2.onmessage = ({ data, target }) => { console.log(data, target === port2); port2.onmessage = null; };
}, 20);
