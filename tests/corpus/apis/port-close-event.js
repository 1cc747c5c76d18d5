// hosts: node
const { port1, port2 } = new MessageChannel();
port2.on('message', (value) => console.log('message', value));
port2.on('close', () => { console.log('the other end closed'); setImmediate(() => console.log('immediate after that')); });
port1.addEventListener('close', (event) => { console.log('closed', event.type); process.nextTick(() => console.log('tick')); });
port1.postMessage(1);
port1.close(() => console.log('callback'));
port1.postMessage('too late');
setImmediate(() => { console.log('immediate 1'); setImmediate(() => console.log('immediate 2')); });
console.log('script');
