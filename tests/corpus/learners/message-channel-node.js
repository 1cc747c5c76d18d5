// hosts: node esm
// Node delivers a port's messages in the poll phase, port by port, with a drain after each.
setTimeout(() => {
  const { port1, port2 } = new MessageChannel();
  const payload = { n: 1 };
  port1.onmessage = ({ data }) => console.log('port1', data);
  port2.on('message', (data) => {
    console.log('port2', data);
    process.nextTick(() => console.log('tick'));
    queueMicrotask(() => console.log('microtask'));
    if (data.n === 1) port1.postMessage({ n: 3 });
  });
  setImmediate(() => console.log('immediate'));
  port1.postMessage(payload);
  payload.n = 2;
  port1.postMessage(payload);
  port2.postMessage('sent last');
  setTimeout(() => { console.log('closing'); port1.close(); }, 30);
}, 5);
